//! `flock`. A lock belongs to an open file, so descriptors that share one share its lock.

use super::Outcome;
use crate::guest::{Errno, FileLock, Reply};
use crate::limits::Limit;
use crate::os::process_table::ProcessTable;
use crate::os::{Caller, Target};
use crate::{Kernel, ProcessIndex};

impl ProcessTable {
    /// The other open files whose locks keep this one from being taken.
    pub fn rival_locks(&self, process: ProcessIndex, descriptor: u32, wanted: Option<FileLock>) -> Vec<Target> {
        let (Ok(Target::File(own)), Some(wanted)) = (self.target(process, descriptor), wanted) else {
            return Vec::new();
        };
        let others = self.open_files.iter().filter(|it| it.0 != own && it.1.inode == self.open_files[own].inode);
        let rivals = others.filter(|it| it.1.lock.is_some_and(|held| [held, wanted].contains(&FileLock::Exclusive)));
        rivals.map(|it| Target::File(it.0)).collect()
    }
}

impl Kernel {
    /// Only a caller that gives up gets here while there is a rival. As on Linux, it loses the lock that it had.
    pub(in crate::os) fn flock(&mut self, caller: &mut Caller, descriptor: u32, wanted: Option<FileLock>) -> Outcome {
        let Target::File(number) = self.target(caller, descriptor)? else {
            return Err(Reply::Refused(Limit::LockOfNoFile));
        };
        let is_free =
            self.process_table(caller.state).rival_locks(caller.context.process, descriptor, wanted).is_empty();
        self.edit_processes(caller, |table| table.open_files[number].lock = wanted.filter(|_| is_free));
        if is_free { Ok(Reply::Nothing) } else { Err(Errno::TryAgain.into()) }
    }
}

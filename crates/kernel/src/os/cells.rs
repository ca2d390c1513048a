//! Cells: each holds a value that a guest has saved, for any process to load. Shared memory and queues are made of them.

use super::{Caller, Object};
use crate::guest::{Handle, NumbersId, Reply};
use crate::reduction::Resource;
use crate::{Kernel, ProcessIndex, State};

impl Kernel {
    fn content(&self, state: State, cell: Handle) -> Option<NumbersId> {
        if let Some(Object::Cell(content)) = self.object(state, (ProcessIndex::ALL, cell)) {
            Some(content)
        } else {
            None
        }
    }

    pub(super) fn handles_in_cell(&self, state: State, cell: Handle) -> &[u32] {
        self.content(state, cell).map_or(&[], |content| &self.tables.numbers.get(content)[1..])
    }

    pub(super) fn load(&mut self, caller: &mut Caller, cell: Handle) -> Reply {
        self.note_read(caller, Resource::Cell((ProcessIndex::ALL, cell)));
        // The caller may take these out of the cell, and the kernel sees that it holds them only once it is saved.
        if !self.handles_in_cell(caller.state, cell).is_empty() {
            self.reserve_handles(caller);
        }
        self.content(caller.state, cell).map_or(Reply::Nothing, Reply::Numbers)
    }

    pub(super) fn store(&mut self, caller: &mut Caller, cell: Handle, content: NumbersId) -> Reply {
        self.note_update(caller, Resource::Cell((ProcessIndex::ALL, cell)));
        self.set_object(caller, cell, Some(Object::Cell(content)));
        Reply::Nothing
    }
}

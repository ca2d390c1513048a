//! Shared pages. The kernel has their bytes, which are brought in for one op, and written back if that changes them.

use tessera_kernel::guest::{Answer, Call, FailureKind, Os, Reply};

use crate::C;
use crate::machine::{Contents, Flow, Pages, Pointer, Stop};
use crate::program::Manner;

impl C {
    fn reply_to(&mut self, call: Call, os: &mut dyn Os) -> Result<Reply, Answer> {
        match self.ask(call, os) {
            Answer::Resume(resumption) => Ok(resumption.reply),
            answer => Err(answer),
        }
    }

    fn pages_of(&self, object: u32) -> Pages {
        self.machine.objects[object as usize].pages.expect("shared pages")
    }

    /// Runs the op that has stopped at these. Its switch point has been passed, so the calls are to have none.
    pub(crate) fn run_on_pages(&mut self, object: u32, os: &mut dyn Os) -> Result<Flow<()>, Answer> {
        self.reply_to(Call::Mask { enters: true }, os)?;
        let flow = self.run_masked(object, os);
        self.machine.present.clear();
        self.machine.touches = None;
        let flow = flow?;
        self.reply_to(Call::Mask { enters: false }, os)?;
        Ok(flow)
    }

    fn run_masked(&mut self, first: u32, os: &mut dyn Os) -> Result<Flow<()>, Answer> {
        let mut stop = Stop::Fault(first);
        while let Stop::Fault(object) = stop {
            let (Pages { mapping, offset, .. }, length) =
                (self.pages_of(object), self.machine.objects[object as usize].size() as u32);
            let bytes = match self.reply_to(Call::LoadPages { mapping, offset, length }, os)? {
                Reply::Bytes(bytes) => os.tables().bytes.get(bytes),
                Reply::Refused(limit) => return Ok(Err(Stop::failed(FailureKind::Unsupported, limit.message()))),
                _ => unreachable!("a mapping stays open"),
            };
            self.machine.objects[object as usize].contents = Contents::of(bytes).into();
            self.machine.present.push(object);
            (self.machine.touches, self.machine.has_switched) = (Some(Vec::new()), true);
            stop = self.machine.run(&mut 1);
        }
        if !matches!(stop, Stop::OutOfFuel) {
            return Ok(Err(stop));
        }
        for touch in self.machine.touches.take().unwrap_or_default() {
            if touch.is_write && self.machine.present.contains(&touch.object) {
                let (Pages { mapping, offset, .. }, start) = (self.pages_of(touch.object), touch.bytes.start);
                let place = Pointer { object: touch.object, offset: start as i32 };
                let bytes = self
                    .machine
                    .bytes(place.into(), touch.bytes.len(), Manner::Quiet)
                    .ok()
                    .expect("it has been checked");
                let data = os.tables().bytes.intern(&bytes);
                self.reply_to(Call::StorePages { mapping, offset: offset + start as u32, data }, os)?;
            }
        }
        Ok(Ok(()))
    }
}

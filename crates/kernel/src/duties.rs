//! When choices in different states are the same one, which strong fairness takes in the end.

use tessera_search::State as _;
use tessera_search::model::DutyId;
use tessera_store::Interner;

use crate::{Choice, Label, State, System};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Duty {
    Run {
        thread: usize,
    },
    /// A wait with a timeout can end in two ways, and neither stands in for the other.
    GiveUp {
        thread: usize,
        line: u32,
    },
    Alternative {
        thread: usize,
        line: u32,
        label: Label,
    },
}

pub type Duties = Interner<Duty, DutyId>;

impl System {
    /// Nobody can count on a power loss, nor on a store that leaves its buffer before a fence would drain it.
    pub(crate) fn duty_of(&mut self, state: State, choice: usize) -> Option<DutyId> {
        let duty = match self.choice(state, choice) {
            Choice::Run(thread) if self.kernel.would_give_up(state, thread) => {
                Duty::GiveUp { thread, line: self.place(state, thread).1 }
            }
            Choice::Run(thread) => Duty::Run { thread },
            Choice::Call(_) | Choice::Interrupt(_) => {
                let thread = state.running();
                Duty::Alternative { thread, line: self.place(state, thread).1, label: self.label_of(state, choice) }
            }
            Choice::Flush(..) | Choice::PowerLoss(_) => return None,
        };
        Some(self.memos.duties.intern(&duty))
    }
}

//! All that a state holds of one thread.

use tessera_store::ids;

use crate::guest::{Call, Handle, NumbersId, SignalSet, ThreadKind};

ids! {
    pub ContextId;
    /// A thread as its guest saved it: frames and private objects.
    pub StackId;
    /// A process's memory as its guest saved it.
    pub MemoryId;
}

impl ContextId {
    /// The one context that all finished threads share.
    pub const FINISHED: Self = Self(0);
}

/// Processes are numbered from 0 in order of creation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProcessIndex(pub u16);

impl ProcessIndex {
    pub const FIRST: Self = Self(0);
    /// Stands for the owner of what common handles name.
    pub const ALL: Self = Self(u16::MAX);

    pub fn get(self) -> usize {
        self.0.into()
    }
}

/// The default is that of a finished thread.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Context {
    pub stack: StackId,
    /// See `Part::imports`.
    pub imports: NumbersId,
    /// See `Saved::flushable`.
    pub flushable: u8,

    pub process: ProcessIndex,
    pub kind: ThreadKind,
    /// It is never called stuck.
    pub is_daemon: bool,
    /// How many atomic blocks it is in.
    pub masks: u8,
    /// It has spun with no thread to switch to, and from then on has switch points as if there were one.
    pub has_spun: bool,
    /// The wait queue that it is in.
    pub asleep_on: Option<Handle>,
    pub blocked_signals: SignalSet,
    /// It has set one, which is yet to spring.
    pub has_trap: bool,
    /// How many blocks it is in that keep traps off.
    pub traps_off: u8,

    /// What it waits in.
    pub call: Call,
    pub phase: Phase,
}

/// A call can end a step twice: where threads switch before it, and where it is a step of its own.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[expect(clippy::enum_variant_names, reason = "a thread is at a switch or at a step")]
pub enum Phase {
    /// Any thread may be next. This one is a choice unless its call is blocked.
    #[default]
    AtSwitch,
    /// The same, at a point that traces may pass over in silence: see `step/implied.rs`.
    AtFineSwitch,
    /// It is the running thread, and the choices are its call's alternatives.
    AtStep,
    /// It is the running thread, and the choices are what may interrupt its call: see `Kernel::interruptions`.
    AtInterruption { is_overdue: bool },
}

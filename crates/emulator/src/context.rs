//! A paused thread, and the call that it waits in.

use tessera_interpreter::interrupt::{Result, refuse};
use tessera_interpreter::machine::Host;
use tessera_interpreter::value::Value;

use crate::{System, limits};

/// The number of the one context that all finished threads share.
pub const FINISHED: u32 = 0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Context {
    /// Its packed frames and private objects.
    pub(crate) stack: u32,
    pub process: u16,
    pub is_daemon: bool,
    pub call: Call,
}

/// The numbers are those of interned parts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Call {
    /// The first thread, before the first step.
    Main,
    /// Spawned, and yet to run.
    Start,
    /// A child that is yet to return from `sys_fork`.
    Forked,
    Sched,
    Spawn,
    Fork,
    Choose {
        offer: u32,
    },
    Write {
        piece: u32,
    },
    BlockRead {
        key: u32,
    },
    BlockWrite {
        key: u32,
        block: u32,
    },
    Sync,
    Crash,
    Exit,
    Finished,
    Failed {
        failure: u32,
    },
    /// Within a step, about to run this line. Such a state is only for looking at.
    Midway {
        line: u32,
    },
}

impl Context {
    pub(crate) fn finished() -> Self {
        Self { stack: 0, process: 0, is_daemon: false, call: Call::Finished }
    }
}

pub const HOST: Host = Host {
    calls: &[
        "sys_sched",
        "sys_fork",
        "sys_sync",
        "sys_crash",
        "_spawn",
        "_choose",
        "_write",
        "_bread",
        "_bwrite",
        "_exit",
        "_declare",
        "_too_many_choices",
    ],
    library: ("mosaic", include_str!("system.py")),
    entry: Some("main"),
};

impl System {
    /// The name and arguments of the host call that the running thread has just made.
    pub(crate) fn host_call(&self) -> (&'static str, Vec<Value>) {
        let (call, arguments) = self.machine.thread.host_call().expect("a thread that waits for its host");
        (HOST.calls[call], arguments.to_vec())
    }

    /// Interns what that call needs. No other thread runs before it is carried out, so its arguments cannot change.
    pub(crate) fn accept_call(&mut self) -> Result<Call> {
        let (name, arguments) = self.host_call();
        let call = match (name, arguments.as_slice()) {
            ("sys_sched", []) => Call::Sched,
            ("sys_fork", []) => Call::Fork,
            ("sys_sync", []) => Call::Sync,
            ("sys_crash", []) => Call::Crash,
            ("_exit", []) => Call::Exit,
            ("_spawn", _) => return Ok(Call::Spawn),
            ("_choose", [items, labels]) => {
                return Ok(Call::Choose { offer: self.offers.add(&mut self.machine, items, labels)? });
            }
            ("_write", [text]) => {
                Call::Write { piece: self.console.piece(self.machine.plain(text).as_str().unwrap_or_default()) }
            }
            ("_bread", [key]) => Call::BlockRead { key: self.disk.key(&mut self.machine, key)? },
            ("_bwrite", [key, value]) => Call::BlockWrite {
                key: self.disk.key(&mut self.machine, key)?,
                block: self.disk.block(&mut self.machine, value)?,
            },
            ("_declare", _) => {
                return Err(refuse("RuntimeError", "a property must be declared at the top level of the model"));
            }
            ("_too_many_choices", _) => {
                return Err(refuse(
                    "ValueError",
                    format!("sys_choose() has more than the limit of {} choices", limits::CHOICES),
                ));
            }
            _ => {
                let message = format!("{name}() takes no arguments ({} given)", arguments.len());
                return Err(tessera_interpreter::interrupt::type_error(message));
            }
        };
        self.machine.thread.forget_host_arguments();
        Ok(call)
    }
}

//! Which system a program runs on. Its guest works that out from the code, its `tessera:` lines and the caller's wishes.

use std::rc::Rc;

use num_bigint::BigInt;
use serde::Serialize;
use tessera_source::{Lines, Problem, ProblemCode};

use crate::Shrink;
use crate::guest::SignalSet;

const MOST_CRASHES: u32 = 100;

/// A fenced block in lecture notes sets these on the same line.
const WIDGET_ATTRIBUTES: &str =
    "src define view trace step stop loop readonly lang theme playground task goal hint solution edit expect";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    Python,
    C,
}

/// What standard output is taken to be, which decides how a program buffers it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Stdout {
    Tty,
    Pipe,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Memory {
    /// Each store reaches memory at once.
    #[default]
    Sc,
    /// A thread's stores wait in a buffer, and leave it in order.
    Tso,
    /// Only those to one location leave in order.
    Pso,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Fairness {
    /// A thread that stays unblocked runs in the end.
    #[default]
    Weak,
    /// So does one that is a choice again and again, and the same goes for each alternative of a call.
    Strong,
}

/// The options that are in force.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub language: Language,
    pub preempt: bool,
    pub memory: Memory,
    pub fairness: Fairness,
    pub crashes: u32,
    /// It has atomics with orders weaker than `seq_cst`, which allow more than any `Memory` does.
    pub has_weak_orders: bool,
    /// There is a `recover()` that nothing calls, and no power loss to start it.
    pub ignores_recover: bool,
    /// It is a script, with a `main()` that nothing calls.
    pub ignores_main: bool,
    /// The globals that `recover()` reads, although only code from before the power loss assigns them.
    pub forgotten_globals: Vec<String>,
    /// Absent where it is unbuffered.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub stdout: Option<Stdout>,
    pub spurious: bool,
    pub racy: Vec<String>,
    /// Values for symbolic inputs, by name.
    #[serde(serialize_with = "as_texts")]
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, string>"))]
    pub inputs: Vec<(String, BigInt)>,
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub shrink: Shrink,
    /// See `Invocation::submission`.
    #[serde(skip)]
    pub submission: Lines,
    /// See `System::forget_console`.
    #[serde(skip)]
    pub forgets_console: bool,
    /// It has symbolic inputs.
    pub is_symbolic: bool,
    /// It may read standard input.
    pub reads_input: bool,
    /// It may read the words of its command line.
    pub reads_arguments: bool,
    /// The top level is the first thread's body.
    pub is_script: bool,
    /// Some loop has no plain way out, so a run is unlikely to end.
    #[serde(skip)]
    pub has_endless_loop: bool,
    /// Threads can switch before each system call, as real processes can.
    #[serde(skip)]
    pub switches_at_calls: bool,
    /// The program can wait for a process or a thread, or ask about one. Otherwise zombies, parents and exit statuses
    /// are no part of a state.
    #[serde(skip)]
    pub keeps_processes: bool,
    /// It can ask whether a thread has ended, without waiting for that.
    #[serde(skip)]
    pub sees_thread_ends: bool,
    /// It can ask that, or wait for it, in a thread other than the first.
    #[serde(skip)]
    pub sees_last_end: bool,
    /// It can tell that a child has exited other than by waiting for that.
    #[serde(skip)]
    pub sees_slow_exits: bool,
    /// It uses its language's own threads, which keep their identity across a fork.
    #[serde(skip)]
    pub has_library_threads: bool,
    /// It can make objects that all processes have in common.
    #[serde(skip)]
    pub has_common_objects: bool,
    /// It can open files, or change their names.
    #[serde(skip)]
    pub has_files: bool,
    /// It can have buffers to flush when a process ends.
    #[serde(skip)]
    pub has_buffers: bool,
    /// It can send or handle signals, or set traps.
    #[serde(skip)]
    pub has_interrupts: bool,
    /// Those that its language handles and ignores from the start.
    #[serde(skip)]
    pub handled_signals: SignalSet,
    #[serde(skip)]
    pub ignored_signals: SignalSet,
    /// Those that nothing can send.
    #[serde(skip)]
    pub unsent_signals: SignalSet,
    /// Standard input, if any is given.
    #[serde(skip)]
    pub input: Option<Rc<str>>,
    /// The paths and texts of the files in its directory.
    #[serde(skip)]
    pub files: Vec<(String, Rc<str>)>,
}

fn as_texts<S: serde::Serializer>(inputs: &[(String, BigInt)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(inputs.iter().map(|(name, value)| (name, value.to_string())))
}

impl Options {
    #[inline]
    pub fn buffers_stores(&self) -> bool {
        self.memory != Memory::Sc
    }

    #[inline]
    pub fn is_graded(&self) -> bool {
        !self.submission.is_empty()
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Problem> {
        let problem = |message: String| Problem::new(ProblemCode::Option, message).naming(name);
        let wrong = |allowed: &str| problem(format!("The option {name} takes {allowed}, not '{value}'."));
        let switch = || match value.to_ascii_lowercase().as_str() {
            "" | "on" | "true" => Ok(true),
            "off" | "false" => Ok(false),
            _ => Err(wrong("on or off")),
        };
        match (name, value) {
            ("preempt", _) => self.preempt = switch()?,
            ("spurious", _) => self.spurious = switch()?,
            ("stdout", "tty") => self.stdout = Some(Stdout::Tty),
            ("stdout", "pipe") => self.stdout = Some(Stdout::Pipe),
            ("stdout", "unbuffered") => self.stdout = None,
            ("stdout", _) => return Err(wrong("tty, pipe or unbuffered")),
            ("memory", "sc") => self.memory = Memory::Sc,
            ("memory", "tso") => self.memory = Memory::Tso,
            ("memory", "pso") => self.memory = Memory::Pso,
            ("memory", _) => return Err(wrong("sc, tso or pso")),
            ("fairness", "weak") => self.fairness = Fairness::Weak,
            ("fairness", "strong") => self.fairness = Fairness::Strong,
            ("fairness", _) => return Err(wrong("weak or strong")),
            ("crashes", _) => {
                let count = value.parse().ok().filter(|&count| count <= MOST_CRASHES);
                self.crashes = count.ok_or_else(|| wrong(&format!("a whole number up to {MOST_CRASHES}")))?;
            }
            ("shrink", _) => {
                self.shrink =
                    Shrink::parse(value).ok_or_else(|| wrong("a size, and others for lines, such as 3,6:2"))?
            }
            ("racy", _) => {
                self.racy.extend(value.split(',').filter_map(|it| it.trim().rsplit('.').next()).map(Into::into))
            }
            ("inputs", _) => {
                let input = |pair: &str| {
                    pair.split_once('=').and_then(|it| Some((it.0.trim().into(), it.1.trim().parse().ok()?)))
                };
                let inputs: Option<_> = value.split(',').map(input).collect();
                self.inputs = inputs.ok_or_else(|| wrong("names and whole numbers, such as x=5,y=-1"))?;
            }
            _ => {
                return Err(problem(format!(
                    "There is no option '{name}'. There are preempt, memory, fairness, crashes, stdout, spurious, racy, inputs and shrink."
                )));
            }
        }
        Ok(())
    }
}

/// The names and values in a comment's text, such as `tessera: preempt memory=tso racy="a, b"`.
pub fn settings_in(comment: &str) -> Vec<(&str, &str)> {
    let marked = comment.trim_start().strip_prefix("tessera");
    let Some(mut rest) = marked.and_then(|rest| rest.trim_start().strip_prefix([':', '：'])) else {
        return Vec::new();
    };
    let mut settings = Vec::new();
    let is_gap = |letter: char| letter.is_whitespace() || letter == ',';
    loop {
        rest = rest.trim_start_matches(is_gap);
        let (name, after) = rest.split_at(rest.find(|letter| is_gap(letter) || letter == '=').unwrap_or(rest.len()));
        if rest.is_empty() {
            return settings;
        }
        let value;
        (value, rest) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
            None => ("", after),
            Some(text) if text.starts_with(['"', '\'']) => text[1..].split_once(&text[..1]).unwrap_or((&text[1..], "")),
            Some(text) => text.split_once(char::is_whitespace).unwrap_or((text, "")),
        };
        if !WIDGET_ATTRIBUTES.split(' ').any(|attribute| attribute == name) {
            settings.push((name, value.trim_end_matches(',')));
        }
    }
}

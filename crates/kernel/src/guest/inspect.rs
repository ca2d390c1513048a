//! What a guest tells of a state for people, and how it answers their questions. Nothing here changes a state.

use serde::Serialize;
use tessera_source::Problem;

use super::{Failure, Handle, Labels, ObjectView, Os, Resumption, ThreadImage};
use crate::{Property, Question};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Variable {
    pub name: String,
    /// Its `repr`, cut short with `…` when long.
    pub text: String,
    /// The same with objects by their labels, where that differs.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub brief: Option<String>,
    /// The label of the object that it is or refers to.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub target: Option<String>,
}

impl Variable {
    pub fn new(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), text, brief: None, target: None }
    }

    pub fn shown(&self) -> &str {
        self.brief.as_ref().unwrap_or(&self.text)
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FrameView {
    pub function: String,
    pub line: u32,
    /// Absent for the main file.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub file: Option<String>,
    pub locals: Vec<Variable>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum TaskStatus {
    Running,
    Ready,
    Waiting,
}

/// A coroutine that a thread takes turns at running, such as a task of `asyncio`.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TaskView {
    pub name: String,
    pub status: TaskStatus,
    /// Outermost first. Empty while it runs, when they are the thread's.
    pub frames: Vec<FrameView>,
}

#[derive(Default)]
pub struct ThreadContents {
    pub frames: Vec<FrameView>,
    pub tasks: Vec<TaskView>,
    pub stores: Vec<Variable>,
}

pub struct ProcessContents {
    pub heap: Vec<Variable>,
    pub globals: Vec<Variable>,
    pub threads: Vec<ThreadContents>,
    /// What those lead to, nearest first.
    pub objects: Vec<ObjectView>,
    /// What it has written and not yet handed to the kernel, by stream.
    pub buffers: Vec<Variable>,
    /// The program's own names for its threads, by id. The first for each counts.
    pub thread_names: Vec<(u32, String)>,
}

/// What a preempted thread is about to do to one location.
#[derive(Clone, Copy)]
pub struct Access {
    /// The same for all threads of one memory, and so are its parts.
    pub object: u32,
    /// The first and the last of the fields, items or bytes.
    pub parts: [u32; 2],
    /// The object is the same in every process.
    pub is_common: bool,
    pub is_write: bool,
    /// It does not race with its like.
    pub is_atomic: bool,
}

pub struct BlockImage<'a> {
    pub key: &'a [u8],
    pub block: &'a [u8],
    /// A stand-in for each handle in the block, and what it stood for.
    pub objects: Descriptions,
}

/// What `Call::Describe` would reply for each handle.
pub type Descriptions = Vec<(Handle, Vec<u32>)>;

/// Each method is about the open memory and thread.
pub trait Inspect {
    /// With `\n` line ends, no byte-order mark and no common indentation.
    fn source_text(&self) -> &str;
    fn cuts(&self) -> &[crate::Cut];
    /// Where the variable with this name, as `shared_texts` or `local_texts` gives it, is most likely changed.
    fn line_of_variable(&self, name: &str) -> Option<u32>;
    /// The name of the file that has this line, unless that is the main one: see `tessera_source::LINES_PER_FILE`.
    fn file_of(&self, line: u32) -> Option<String>;
    /// Lets values that hold handles show what they stand for.
    fn describe_handles(&mut self, descriptions: &Descriptions);

    /// Opens these threads itself.
    fn contents(&mut self, threads: &[ThreadImage]) -> ProcessContents;
    /// Gives each object that `contents` would show a label, unless it has one. Saving keeps it, and so does every step.
    fn label_objects(&mut self, labels: &mut Labels);
    /// Lets values show what is in the shared pages, by mapping.
    fn describe_pages(&mut self, _pages: &[(u16, &[u8])]) {}
    /// False for a thread in a loop that it has no way out of.
    fn can_end(&self) -> bool;
    /// The function and the line, in the user's file.
    fn place(&mut self) -> (String, u32);
    /// The names and whole texts of the shared variables, and those of the thread's own.
    fn shared_texts(&mut self) -> Vec<(String, String)>;
    fn local_texts(&mut self) -> Vec<(String, String)>;
    /// `are_sorted` asks for an order that depends on the keys alone.
    fn blocks(&mut self, blocks: &[BlockImage], are_sorted: bool) -> Vec<Variable>;

    /// These three give objects as MOSAIC's JSON has them, at this level of indentation.
    fn heap_json(&mut self, level: usize) -> String;
    fn locals_json(&mut self, level: usize) -> String;
    fn blocks_json(&mut self, blocks: &[BlockImage], are_sorted: bool, level: usize) -> String;

    /// This may run the thread, which must then be opened again.
    fn accesses(&mut self) -> Vec<Access>;
    /// What the source would call the one at this place in the latest `accesses`.
    fn name_of_access(&mut self, place: usize) -> String;
    /// What the program calls the shared pages that the thread is about to touch.
    fn name_of_mapping(&mut self) -> String;
    fn name_of_handle(&mut self, handle: Handle) -> Option<String>;
}

/// The instruction that a thread runs next.
#[derive(Clone, Copy, PartialEq)]
pub struct Position {
    /// How many frames the thread has.
    pub depth: usize,
    /// Tells functions apart.
    pub function: u32,
    pub is_function_start: bool,
    /// `None` outside the user's file, and for what stands for no line of it.
    pub line: Option<u32>,
    pub is_loop_end: bool,
    /// It returns or yields.
    pub is_return: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CallMark {
    /// Such as `push('a')`.
    pub call: String,
    /// Absent where the call begins.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub result: Option<String>,
    /// The result is an exception's name.
    pub raises: bool,
}

/// Runs the open thread one instruction at a time, for whoever wants to see inside a step.
pub trait Rehearse {
    /// This and `advance` say whether the step goes on.
    fn begin(&mut self, resumption: Resumption, os: &mut dyn Os) -> bool;
    fn advance(&mut self, os: &mut dyn Os) -> bool;
    /// Saves the thread as it is. It can go on afterwards.
    fn save_midway(&mut self, os: &mut dyn Os);

    fn position(&self) -> Option<Position>;
    /// The function and line of the frame at this depth, from 0 at the outermost, if it is the user's.
    fn frame(&self, depth: usize) -> Option<(String, u32)>;
    /// Those of the innermost frame, as text.
    fn arguments(&mut self) -> Vec<String>;
    /// What the next instruction returns, if it does.
    fn next_result(&mut self) -> Option<String>;
    /// The data outside the thread's own frames that the next instruction reads.
    fn next_read(&mut self) -> Option<Variable>;
    /// The shared variable or part of an object that the next instruction uses, by the name that a `Change` would give it,
    /// and its value if that is a read. Constants do not count.
    fn next_use(&mut self) -> Option<(String, Option<String>)>;
    /// Takes the beginnings and ends of the calls of `linearizable` objects since `begin`.
    fn call_marks(&mut self) -> Vec<CallMark> {
        Vec::new()
    }
    /// The user's lines that have code which a thread could run, in order.
    fn lines_of_functions(&self) -> Vec<u32>;
}

pub struct ProcessImage<'a> {
    pub memory: &'a [u8],
    pub descriptions: Descriptions,
}

pub struct SceneThread<'a> {
    pub id: u32,
    pub process: usize,
    pub image: ThreadImage<'a>,
    pub is_blocked: bool,
}

/// What a question gets to see. Only what it wants is filled in.
pub struct Scene<'a> {
    pub processes: Vec<ProcessImage<'a>>,
    /// The one whose heap and globals it sees.
    pub process: usize,
    pub threads: Vec<SceneThread<'a>>,
    /// For a watch expression, the thread whose locals it sees.
    pub watched: Option<SceneThread<'a>>,
    pub console: String,
    pub persisted: Vec<BlockImage<'a>>,
}

/// Code that looks at a state: properties, and the expressions that a user types. It runs on a scratch copy.
pub trait Ask {
    /// Once it has booted.
    fn properties(&self) -> Vec<Property>;
    /// `locals` are the names that it may take from a watched thread.
    fn compile(&mut self, expression: &str, locals: &[String]) -> Result<Question, Problem>;
    /// The names of the open thread's innermost variables.
    fn local_names(&mut self) -> Vec<String>;
    /// Opens the scene, with a thread that is about to work the answer out.
    fn begin_question(&mut self, question: Question, scene: &Scene) -> Result<(), Failure>;
    /// Whether the answer is true. `None` if a call was abandoned.
    fn finish_question(&mut self, os: &mut dyn Os) -> Option<Result<bool, Failure>>;
    /// The latest answer, as text.
    fn show_answer(&mut self) -> String;
}

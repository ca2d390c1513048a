//! The open memory and thread, as people see them.

use tessera_interpreter::machine::FrameInfo;
use tessera_interpreter::value::{Str, Value};
use tessera_kernel::guest::{
    Access, BlockImage, Descriptions, FrameView, Guest, Handle, Inspect, Labels, ProcessContents, TaskView,
    ThreadContents, ThreadImage, Variable,
};

use crate::Python;
use crate::json::object_of_values;
use crate::picture::Walk;
use crate::tasks::Task;

/// A deep recursion shows its innermost frames only.
const MOST_FRAMES: usize = 100;
const MOST_TASKS: usize = 100;

/// Names or keys, and their values.
type Group = Vec<(Value, Value)>;

/// As opposed to functions, classes and modules.
pub fn is_data(value: &Value) -> bool {
    use Value::*;
    !matches!(value, Function(_) | Class(_) | Type(_) | Module(_) | Native(_) | Host(_) | Missing(_))
}

fn group(variables: Vec<(Str, Value)>) -> Group {
    variables.into_iter().map(|(name, value)| (Value::Str(name), value)).collect()
}

/// Their locals go to `groups`, to be filled in once all threads have been opened.
fn frame_views(python: &Python, frames: Vec<FrameInfo>, groups: &mut Vec<Group>) -> Vec<FrameView> {
    let hidden = frames.len().saturating_sub(MOST_FRAMES);
    let view = |FrameInfo { code, line, locals }| {
        groups.push(group(locals));
        FrameView { function: code.name.to_string(), line, file: python.file_of(line), locals: Vec::new() }
    };
    frames.into_iter().skip(hidden).map(view).collect()
}

impl Python {
    /// The user's frames of the open thread, outermost first.
    /// A thread with none, such as one that was spawned on `sys_write`, shows as its outermost frame, at `main`'s line.
    fn frames(&self) -> Vec<FrameInfo> {
        let thread = &self.machine.thread;
        let depths = thread.codes().enumerate().filter(|(_, code)| code.is_user);
        let mut frames: Vec<_> = depths.map(|(depth, _)| self.machine.frame_info(thread, depth)).collect();
        match frames.last_mut() {
            Some(innermost) => innermost.line = self.open.line.unwrap_or(innermost.line),
            None => frames.push(FrameInfo {
                line: self.main_line,
                locals: Vec::new(),
                ..self.machine.frame_info(thread, 0)
            }),
        }
        frames
    }

    pub(crate) fn innermost_frame(&self) -> FrameInfo {
        self.place_between_tasks().or_else(|| self.frames().pop()).expect("a live thread has a frame")
    }

    fn heap_attributes(&self) -> Group {
        let heap = self.machine.heap().and_then(|heap| heap.reference()).expect("the library defines it");
        self.machine.arena.table(heap).entries().iter().map(|entry| (entry.key.clone(), entry.value.clone())).collect()
    }

    fn data_globals(&self) -> Group {
        group(self.machine.user_globals().into_iter().filter(|(_, value)| is_data(value)).collect())
    }

    /// A name that is a string shows as it is.
    fn variable(&mut self, (name, value): &(Value, Value)) -> Variable {
        let name = name.as_str().map_or_else(|| self.machine.show(name), str::to_owned);
        Variable::new(&name, self.machine.show(value))
    }

    fn texts(&mut self, prefix: &str, group: Group) -> Vec<(String, String)> {
        group.iter().map(|entry| self.variable(entry)).map(|it| (format!("{prefix}{}", it.name), it.text)).collect()
    }

    fn buffered_stores(&mut self) -> Vec<Variable> {
        let stores = self.machine.thread.buffered_stores().to_vec();
        let store = |[object, key, value]: &[Value; 3]| {
            Variable::new(&self.machine.name_of(object, Some(key)), self.machine.show(value))
        };
        stores.iter().map(store).collect()
    }
}

impl Inspect for Python {
    fn source_text(&self) -> &str {
        self.source.text()
    }

    fn cuts(&self) -> &[tessera_kernel::Cut] {
        &self.cuts
    }

    fn line_of_variable(&self, name: &str) -> Option<u32> {
        let (function, name) = name.split_once("(): ").map_or((None, name), |it| (Some(it.0), it.1));
        self.machine.line_of_store(self.program.module, function, name.trim_start_matches("heap."))
    }

    fn file_of(&self, line: u32) -> Option<String> {
        self.module_with(line).map(|module| module.path.clone())
    }

    fn describe_handles(&mut self, descriptions: &Descriptions) {
        for (handle, numbers) in descriptions {
            let numbers: Vec<_> = numbers.iter().map(|&number| Value::Int(number.into())).collect();
            self.machine.handle_notes.insert(handle.0, Value::tuple(numbers).unwrap_or(Value::None));
        }
    }

    fn contents(&mut self, images: &[ThreadImage]) -> ProcessContents {
        let (mut groups, mut threads) = (vec![self.heap_attributes(), self.data_globals()], Vec::new());
        // An object that is on its way from a call to a variable keeps its box.
        let mut in_hand = Group::new();
        for &image in images {
            self.open_thread(image);
            let operands = self.machine.thread.operands().iter().filter(|it| self.label_of(it).is_some());
            in_hand.extend(operands.map(|it| (Value::None, it.clone())));
            let frames = frame_views(self, self.frames(), &mut groups);
            let view = |Task { name, status, frames }| TaskView {
                name,
                status,
                frames: frame_views(self, frames, &mut groups),
            };
            let tasks = self.tasks().into_iter().take(MOST_TASKS).map(view).collect();
            threads.push(ThreadContents { frames, tasks, stores: self.buffered_stores() });
        }
        let stdout = self.machine.provided("_stdout", false).and_then(|stream| self.unwritten(&stream));
        let labels = &mut Labels::default();
        let mut walk = Walk::new(self, labels);
        let (heap, globals) = (walk.variables(&groups[0], Some("heap.")), walk.variables(&groups[1], Some("")));
        let mut locals = groups[2..].iter();
        for ThreadContents { frames, tasks, .. } in &mut threads {
            let frames = frames.iter_mut().chain(tasks.iter_mut().flat_map(|task| &mut task.frames));
            frames.zip(&mut locals).for_each(|(frame, group)| frame.locals = walk.variables(group, None));
        }
        walk.variables(&in_hand, None);
        let (objects, thread_names) = (walk.objects(), walk.thread_names());
        let buffers = stdout.map(|text| Variable::new("stdout", text)).into_iter().chain(walk.buffers).collect();
        ProcessContents { heap, globals, threads, objects, buffers, thread_names }
    }

    fn label_objects(&mut self, labels: &mut Labels) {
        let (heap, globals) = (self.heap_attributes(), self.data_globals());
        let frames =
            self.frames().into_iter().chain(self.tasks().into_iter().take(MOST_TASKS).flat_map(|task| task.frames));
        let locals: Vec<_> = frames.map(|frame| group(frame.locals)).collect();
        let mut walk = Walk::new(self, labels);
        walk.variables(&heap, Some("heap."));
        walk.variables(&globals, Some(""));
        // A lock is better called `account.lock` than after a local that holds it for a moment.
        walk.objects();
        locals.iter().rev().take(MOST_FRAMES).for_each(|group| _ = walk.variables(group, None));
        walk.objects();
        walk.mark();
    }

    fn can_end(&self) -> bool {
        self.machine.can_return()
    }

    fn place(&mut self) -> (String, u32) {
        let frame = self.innermost_frame();
        (frame.code.name.to_string(), frame.line)
    }

    fn shared_texts(&mut self) -> Vec<(String, String)> {
        [self.texts("heap.", self.heap_attributes()), self.texts("", self.data_globals())].concat()
    }

    fn local_texts(&mut self) -> Vec<(String, String)> {
        let frames = self.frames().into_iter();
        frames.flat_map(|frame| self.texts(&format!("{}(): ", frame.code.name), group(frame.locals))).collect()
    }

    fn blocks(&mut self, blocks: &[BlockImage], are_sorted: bool) -> Vec<Variable> {
        self.block_values(blocks, are_sorted).iter().map(|block| self.variable(block)).collect()
    }

    fn heap_json(&mut self, level: usize) -> String {
        let attributes = self.heap_attributes();
        object_of_values(&mut self.machine, attributes, level)
    }

    fn locals_json(&mut self, level: usize) -> String {
        let locals = group(self.innermost_frame().locals);
        object_of_values(&mut self.machine, locals, level)
    }

    fn blocks_json(&mut self, blocks: &[BlockImage], are_sorted: bool, level: usize) -> String {
        let blocks = self.block_values(blocks, are_sorted);
        object_of_values(&mut self.machine, blocks, level)
    }

    fn accesses(&mut self) -> Vec<Access> {
        // It may stand before a system call instead.
        self.open.touched = if self.pending().is_none() { self.machine.accesses_ahead() } else { Vec::new() };
        let access = |touched: &tessera_interpreter::machine::Touched| Access {
            object: touched.object.reference().map_or(u32::MAX, |at| at.index() as u32),
            parts: touched.key.as_ref().map_or([0, u32::MAX], |key| [self.machine.key_number(key); 2]),
            is_common: false,
            is_write: touched.is_write,
            is_atomic: touched.is_thread_safe,
        };
        self.open.touched.iter().map(access).collect()
    }

    fn name_of_access(&mut self, place: usize) -> String {
        let touched = &self.open.touched[place];
        self.machine.name_of(&touched.object, touched.key.as_ref())
    }

    fn name_of_mapping(&mut self) -> String {
        let mapping = self.pending().and_then(|(_, arguments)| arguments.first().cloned()).unwrap_or_default();
        self.machine.name_of(&mapping, None)
    }

    fn name_of_handle(&mut self, handle: Handle) -> Option<String> {
        self.name_of_idle_loop(handle).or_else(|| self.machine.name_of_holder(handle.0))
    }
}

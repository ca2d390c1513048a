//! The open memory and thread, as people see them.

use tessera_kernel::Cut;
use tessera_kernel::guest::{
    Access, BlockImage, Descriptions, FrameView, Guest, Handle, Inspect, Labels, ProcessContents, ThreadContents,
    ThreadImage, Variable,
};
use tessera_kernel::view::{block, quote, quote_bytes};

use crate::C;
use crate::compile::can_return;
use crate::machine::{Frame, Pointer, Stop, Store, Touch, Value};
use crate::picture::Walk;
use crate::program::{Manner, Scalar, Site, Storage};
use crate::show::Typed;
use crate::system::number_in;

/// A deep recursion shows its innermost frames only.
const MOST_FRAMES: usize = 100;

/// `None` is a value that cannot be read.
pub type Group = Vec<(String, Option<Typed>)>;

/// A number stays one, and all else is a string.
fn json(variables: Vec<Variable>, level: usize) -> String {
    let member = |Variable { name, text, .. }: &Variable| {
        let is_literal = text.parse::<f64>().is_ok_and(f64::is_finite) || text.parse::<bool>().is_ok();
        format!("{}: {}", quote(name), if is_literal { text.clone() } else { quote(text) })
    };
    block(['{', '}'], level, variables.iter().map(member))
}

impl C {
    fn variable_at(&self, site: &Site, object: Value) -> Option<(String, Option<Typed>)> {
        let (ty, at) = (site.ty.filter(|_| site.is_user)?, object.pointer()?);
        Some((site.name.clone(), self.peek(at, ty)))
    }

    /// In the order of their declarations.
    pub(crate) fn globals(&self) -> Group {
        let program = &self.machine.program;
        let sites = program.statics.iter().map(|it| &program.sites[it.site as usize]).zip(0..);
        let mut statics: Vec<_> = sites.filter(|it| it.0.is_user && it.0.storage != Storage::ThreadLocal).collect();
        statics.sort_by_key(|it| (it.0.line, it.0.order));
        statics.into_iter().filter_map(|(site, number)| self.variable_at(site, Value::start_of(number))).collect()
    }

    pub(crate) fn locals(&self, frame: &Frame) -> Group {
        let slots = self.machine.function(frame).slots.iter().zip(&self.machine.thread.values[frame.base as usize..]);
        let variables = slots.filter(|it| *it.1 != Value::EMPTY).filter_map(|(slot, &value)| {
            let site = &self.machine.program.sites[slot.site? as usize];
            match site.ty.filter(|_| site.is_user)? {
                _ if slot.is_in_memory && frame.pc > 0 => self.variable_at(site, value),
                ty => Some((site.name.clone(), Some(Typed { value, ty }))),
            }
        });
        variables.collect()
    }

    /// Those of the innermost frame that is the user's, and the thread's own statics.
    pub(crate) fn visible_locals(&self) -> Group {
        let mut locals = self.thread_locals();
        locals.extend(self.machine.user_frames().next_back().map(|frame| self.locals(frame)).unwrap_or_default());
        locals
    }

    fn thread_locals(&self) -> Group {
        let program = &self.machine.program;
        let site = |number: u32| &program.sites[program.statics[number as usize].site as usize];
        self.machine.thread.locals.iter().filter_map(|&(number, value)| self.variable_at(site(number), value)).collect()
    }

    pub(crate) fn shown(&self, group: Group) -> Vec<Variable> {
        group.into_iter().map(|(name, value)| Variable::new(&name, self.show(value))).collect()
    }

    /// Outermost first, each with its variables. A thread that is in none of the user's functions shows as in the one that it
    /// is for.
    fn frames(&self) -> Vec<(FrameView, Group)> {
        let view = |function: u32, line: u32| {
            let function = self.name_of_function(function);
            FrameView { function, line, file: self.file_of(line), locals: Vec::new() }
        };
        let frames = self.machine.user_frames().rev().take(MOST_FRAMES).enumerate().map(|(outer, frame)| {
            let line = self.open.line.filter(|_| outer == 0).unwrap_or_else(|| self.machine.line_of(frame));
            (view(frame.function, line), if outer == 0 { self.visible_locals() } else { self.locals(frame) })
        });
        let mut frames: Vec<_> = frames.collect();
        frames.reverse();
        if frames.is_empty() {
            frames.push((view(self.machine.thread.home.0, self.machine.thread.home.1), Vec::new()));
        }
        frames
    }

    /// The tools that an exec starts are the library's, whose names have a prefix.
    fn name_of_function(&self, function: u32) -> String {
        let function = &self.machine.program.functions[function as usize];
        if function.is_user { &*function.name } else { function.name.trim_start_matches('_') }.into()
    }

    /// For a place that the source does not spell out.
    pub(crate) fn name_of_place(&self, at: Pointer, size: usize) -> String {
        let origin = self.machine.objects[at.object as usize].origin;
        match self.machine.site_of(origin) {
            Site { ty: Some(ty), name, .. } => {
                format!("{name}{}", self.path_within(*ty, at.offset.into(), Some(size as u64)))
            }
            _ => self.machine.describe(origin),
        }
    }

    fn buffered(&self, &Store { place, scalar, value }: &Store) -> Variable {
        let text = match (value.pointer(), scalar) {
            (Some(at), _) => format!("&{}", self.name_of_place(at, usize::MAX)),
            _ if value.is_unset() => "?".into(),
            (_, Scalar::F32 | Scalar::F64) => format!("{:?}", f64::from_bits(value.bits)),
            _ if scalar.is_signed() => (value.bits as i64).to_string(),
            _ => value.bits.to_string(),
        };
        Variable::new(&self.name_of_place(place, scalar.size()), text)
    }
}

impl Inspect for C {
    fn source_text(&self) -> &str {
        &self.machine.program.files[0].1
    }

    fn cuts(&self) -> &[Cut] {
        &self.machine.cuts
    }

    fn line_of_variable(&self, name: &str) -> Option<u32> {
        let (function, name) = name.split_once("(): ").map_or((None, name), |it| (Some(it.0), it.1));
        let program = &self.machine.program;
        let owner = program.functions.iter().find(|it| it.is_user && Some(&*it.name) == function);
        let sites = program.sites.iter().filter(|site| site.is_user && site.name == name);
        let is_own = |site: &&Site| {
            owner.map_or(site.storage != Storage::Stack, |it| site.storage == Storage::Stack && site.line >= it.line)
        };
        sites.filter(is_own).map(|site| site.line).min()
    }

    fn file_of(&self, line: u32) -> Option<String> {
        self.machine.program.file_of(line)
    }

    fn describe_handles(&mut self, descriptions: &Descriptions) {
        self.open.descriptions.clone_from(descriptions);
    }

    fn describe_pages(&mut self, pages: &[(u16, &[u8])]) {
        self.open.pages = pages.iter().map(|&(mapping, bytes)| (mapping, bytes.into())).collect();
        self.fill_pages();
    }

    fn contents(&mut self, images: &[ThreadImage]) -> ProcessContents {
        let open = |&image: &ThreadImage| {
            self.open_thread(image);
            (self.frames(), self.machine.thread.stores.iter().map(|store| self.buffered(store)).collect())
        };
        let (opened, labels): (Vec<_>, _) = (images.iter().map(open).collect(), &mut Labels::default());
        let mut walk = Walk::new(self, labels);
        let globals = walk.variables(self.globals(), true);
        let thread = |(frames, stores): (Vec<(FrameView, Group)>, _)| {
            let frames =
                frames.into_iter().map(|(frame, group)| FrameView { locals: walk.variables(group, false), ..frame });
            ThreadContents { frames: frames.collect(), tasks: Vec::new(), stores }
        };
        let (threads, objects) = (opened.into_iter().map(thread).collect(), walk.objects());
        let buffers = self.unwritten().map(|bytes| Variable::new("stdout", quote_bytes(&bytes))).into_iter().collect();
        ProcessContents { threads, heap: Vec::new(), globals, objects, buffers, thread_names: walk.thread_names }
    }

    fn label_objects(&mut self, labels: &mut Labels) {
        let mut walk = Walk::new(self, labels);
        walk.variables(self.globals(), true);
        self.frames().into_iter().for_each(|frame| _ = walk.variables(frame.1, false));
        walk.objects();
        for (object, label) in walk.labelled() {
            self.machine.objects[object as usize].label = self.labels.insert_full(label).0 as u32 + 1;
        }
    }

    fn can_end(&self) -> bool {
        self.machine.user_frames().all(|frame| can_return(self.machine.function(frame), frame.pc))
    }

    fn place(&mut self) -> (String, u32) {
        let function =
            self.machine.user_frames().next_back().map_or(self.machine.thread.home.0, |frame| frame.function);
        (self.name_of_function(function), self.open.line.unwrap_or_else(|| self.machine.line()))
    }

    fn shared_texts(&mut self) -> Vec<(String, String)> {
        self.shown(self.globals()).into_iter().map(|it| (it.name, it.text)).collect()
    }

    fn local_texts(&mut self) -> Vec<(String, String)> {
        let texts = |(FrameView { function, .. }, group)| {
            self.shown(group).into_iter().map(move |it| (format!("{function}(): {}", it.name), it.text))
        };
        self.frames().into_iter().flat_map(texts).collect()
    }

    fn blocks(&mut self, blocks: &[BlockImage], are_sorted: bool) -> Vec<Variable> {
        let mut numbers: Vec<_> = blocks.iter().map(|it| [it.key, it.block].map(number_in)).collect();
        if are_sorted {
            numbers.sort();
        }
        numbers.into_iter().map(|[key, block]| Variable::new(&key.to_string(), block.to_string())).collect()
    }

    fn heap_json(&mut self, level: usize) -> String {
        json(self.shown(self.globals()), level)
    }

    fn locals_json(&mut self, level: usize) -> String {
        let mut locals = self.shown(self.visible_locals());
        // An inner variable hides an outer one of its name.
        let all = locals.clone();
        let mut place = 0..;
        locals
            .retain(|it| place.next().is_some_and(|place| all[place + 1..].iter().all(|later| later.name != it.name)));
        json(locals, level)
    }

    fn blocks_json(&mut self, blocks: &[BlockImage], are_sorted: bool, level: usize) -> String {
        json(self.blocks(blocks, are_sorted), level)
    }

    fn accesses(&mut self) -> Vec<Access> {
        let spelt =
            self.machine.function(&self.machine.thread.top).name_at(self.machine.thread.top.pc).map(str::to_owned);
        self.machine.touches = Some(Vec::new());
        // Shared pages count as zeros here, which only shortens a string in them.
        while let Stop::Fault(object) = self.machine.run(&mut 1) {
            self.machine.present.push(object);
        }
        self.machine.present.clear();
        let mut touches = self.machine.touches.take().unwrap_or_default();
        touches
            .retain(|it| it.manner != Manner::Quiet && it.bytes.end <= self.machine.objects[it.object as usize].size());
        let name = |it: &Touch| {
            self.name_of_place(Pointer { object: it.object, offset: it.bytes.start as i32 }, it.bytes.len())
        };
        self.access_names = touches.iter().map(|touch| spelt.clone().unwrap_or_else(|| name(touch))).collect();
        let access = |Touch { object, bytes, is_write, manner }| {
            let pages = self.machine.objects[object as usize].pages;
            let (object, start) = pages.map_or((object, 0), |pages| (pages.inode, pages.offset));
            let parts = [start + bytes.start as u32, start + bytes.end as u32 - 1];
            Access { object, parts, is_common: pages.is_some(), is_write, is_atomic: manner != Manner::Plain }
        };
        touches.into_iter().map(access).collect()
    }

    fn name_of_access(&mut self, place: usize) -> String {
        self.access_names[place].clone()
    }

    fn name_of_mapping(&mut self) -> String {
        unreachable!("a thread never waits in a call on pages")
    }

    fn name_of_handle(&mut self, handle: Handle) -> Option<String> {
        let mut variables = self.globals();
        variables.extend(self.machine.user_frames().rev().flat_map(|frame| self.locals(frame)));
        let has_it = |at: Pointer, size: u64| {
            (0..size as i64).step_by(8).any(|it| self.machine.handle_at(at.plus(it)) == Some(handle))
        };
        Some(self.search(variables, &has_it).unwrap_or_else(|| "a lock or semaphore with no name".into()))
    }
}

//! Runs a thread one instruction at a time, and says what each is about to do.

use tessera_interpreter::bytecode::Code;
use tessera_interpreter::machine::{Access, PartAccess, Variable as Place};
use tessera_interpreter::value::Value;
use tessera_kernel::guest::{CallMark, Os, Position, Rehearse, Resumption, Variable};

use crate::Python;
use crate::inspect::is_data;
use crate::run::Stop;

const SEARCHED_KEYS: usize = 100;

impl Python {
    fn part_of(&self, object: &Value, key: &Value) -> Option<Value> {
        match (object, key) {
            (Value::List(at), &Value::Int(index)) => {
                let items = self.machine.arena.list(*at);
                items.get(if index < 0 { index + items.len() as i64 } else { index } as usize).cloned()
            }
            (Value::Dict(at), _) => {
                let is_key =
                    |other: &Value| other.is(key) || other.as_str().is_some_and(|text| Some(text) == key.as_str());
                self.machine
                    .arena
                    .table(*at)
                    .entries()
                    .iter()
                    .take(SEARCHED_KEYS)
                    .find(|it| is_key(&it.key))
                    .map(|it| it.value.clone())
            }
            _ => self.attribute(object, key.as_str()?).cloned(),
        }
    }

    fn is_worth_showing(&self, place: &Place, value: &Value) -> bool {
        match (place, value) {
            (Place::Attribute(class, _), _) if class == "_Thread" => false,
            // An object without a `repr` says nothing: the attributes that are read from it follow.
            (_, Value::Instance(_)) => {
                self.machine.special(value, "__repr__").is_some() || !self.machine.plain(value).is(value)
            }
            _ => is_data(value),
        }
    }
}

impl Rehearse for Python {
    fn begin(&mut self, resumption: Resumption, os: &mut dyn Os) -> bool {
        self.open.call_marks = Some(Vec::new());
        self.begin_waiting_calls();
        self.deliver(resumption, os).and_then(|pause| self.absorb(pause, os)).is_none()
    }

    fn advance(&mut self, os: &mut dyn Os) -> bool {
        let pause = self.machine.run(&mut 1);
        matches!(self.absorb(pause, os), None | Some(Stop::OutOfFuel))
    }

    fn save_midway(&mut self, os: &mut dyn Os) {
        self.save_or_fail(true, os);
    }

    fn position(&self) -> Option<Position> {
        let at = self.machine.thread.position()?;
        let (depth, line, is_loop_end) = (at.depth, at.line, at.is_loop_end);
        let is_return = self.machine.thread.next_result().is_some();
        Some(Position { depth, function: at.code, is_function_start: at.pc == 0, line, is_loop_end, is_return })
    }

    fn frame(&self, depth: usize) -> Option<(String, u32)> {
        let thread = &self.machine.thread;
        let frame = thread.codes().nth(depth)?.is_user.then(|| self.machine.frame_info(thread, depth))?;
        Some((frame.code.name.to_string(), frame.line))
    }

    fn arguments(&mut self) -> Vec<String> {
        let frame = self.innermost_frame();
        let parameters = &frame.code.locals[..frame.code.signature.slots()];
        frame.locals.iter().filter(|local| parameters.contains(&local.0)).map(|it| self.machine.show(&it.1)).collect()
    }

    fn next_result(&mut self) -> Option<String> {
        let result = self.machine.thread.next_result()?.clone();
        Some(self.machine.show(&result))
    }

    fn next_read(&mut self) -> Option<Variable> {
        let Access::Read(place, value) = self.machine.next_access()? else { return None };
        let name = match &place {
            _ if !self.is_worth_showing(&place, &value) => return None,
            Place::Heap(name) => format!("heap.{name}"),
            Place::Global(name) | Place::Free(name) => name.to_string(),
            Place::Attribute(class, name) => format!("{class}.{name}"),
        };
        Some(Variable::new(&name, self.machine.show(&value)))
    }

    fn next_use(&mut self) -> Option<(String, Option<String>)> {
        let (name, value) = match self.machine.next_access() {
            Some(Access::Write(Place::Heap(name))) => return Some((format!("heap.{name}"), None)),
            Some(Access::Write(Place::Global(name))) => return Some((name.to_string(), None)),
            Some(Access::Read(Place::Heap(name), value)) => (format!("heap.{name}"), value),
            Some(Access::Read(Place::Global(name), value))
                if is_data(&value) && self.machine.stores_to(&name)[1] > 0 =>
            {
                (name.to_string(), value)
            }
            _ => {
                let PartAccess { object, key, is_write, is_shared } = self.machine.next_part_access()?;
                let label = self.label_of(&object)?.to_owned();
                let part = match (&object, &key) {
                    (Value::Instance(_), Value::Str(name)) => format!(".{name}"),
                    _ => format!("[{}]", self.machine.show(&key)),
                };
                if is_write {
                    return Some((label + &part, None));
                }
                (label + &part, self.part_of(&object, &key).filter(|_| is_shared)?)
            }
        };
        // What a name has always stood for is no news.
        let is_news = is_data(&value) && !self.is_lock(&value) && self.label_of(self.unwrapped(&value)) != Some(&name);
        is_news.then(|| (name, Some(self.brief_text(&value))))
    }

    fn call_marks(&mut self) -> Vec<CallMark> {
        self.open.call_marks.take().unwrap_or_default()
    }

    fn lines_of_functions(&self) -> Vec<u32> {
        let is_run_by_threads = |code: &Code| {
            let is_class_body = code.locals.first().is_some_and(|name| &**name == ".namespace");
            !is_class_body && !code.name.starts_with('<') && self.properties.iter().all(|it| it.line != code.line)
        };
        let codes = self
            .machine
            .user_modules()
            .flat_map(|module| self.machine.codes_of(module))
            .filter(|code| is_run_by_threads(code));
        let mut lines: Vec<u32> =
            codes.flat_map(|code| (0..code.ops.len() as u32).filter_map(|pc| code.source_line(pc))).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }
}

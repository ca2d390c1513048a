//! What people would call an object or a place in it, such as `heap.forks[1]`.

use rustc_hash::FxHashSet;

use crate::machine::Machine;
use crate::value::{Object, Ref, Value};

const OBJECTS_SEARCHED: usize = 2_000;
/// To its users, a deque is the list that it keeps here.
const DEQUE_ITEMS: &str = "_deque__items";

impl Machine {
    /// The shortest way to it from the heap, the user's globals, or else the running thread's variables.
    pub fn name_of(&mut self, object: &Value, key: Option<&Value>) -> String {
        let at = object.reference();
        if let (Some(module), Some(&Value::Int(slot))) =
            (self.modules.iter().position(|it| Some(it.globals) == at), key)
        {
            return self.qualified(module as u32, &self.global_name(module as u32, slot as u32)).to_string();
        }
        let is_it = |machine: &Self, value: &Value| {
            at.is_some() && [value.reference(), machine.arena.plain(value).reference()].contains(&at)
        };
        let path = self.shortest_path(&is_it).unwrap_or_else(|| format!("<{}>", self.type_name(object)));
        match (object, key) {
            (Value::Cell(_), _) | (_, None | Some(Value::Ellipsis)) => path,
            (Value::Instance(_), Some(key)) if key.as_str() == Some(DEQUE_ITEMS) => path,
            (Value::List(_) | Value::Dict(_), Some(key)) => format!("{path}[{}]", self.show(key)),
            (_, Some(key)) => format!("{path}.{}", key.as_str().unwrap_or_default()),
        }
    }

    /// The same for the instance that has this handle as an attribute.
    pub fn name_of_holder(&mut self, handle: u32) -> Option<String> {
        let holds_it = |machine: &Self, at: Ref| {
            let Object::Instance(instance) = machine.arena.get(at) else { return false };
            instance.attributes.entries().iter().any(|entry| entry.value.is(&Value::Handle(handle)))
        };
        let holder = (0..self.arena.places() as u32).map(Ref).rfind(|&at| holds_it(self, at))?;
        Some(self.name_of(&Value::Instance(holder), None))
    }

    fn shortest_path(&mut self, is_it: &dyn Fn(&Self, &Value) -> bool) -> Option<String> {
        let globals = self.user_globals().into_iter().map(|(name, value)| (name.to_string(), value));
        let shared: Vec<_> = self.heap().map(|heap| ("heap".to_owned(), heap)).into_iter().chain(globals).collect();
        self.path_to(is_it, shared).or_else(|| self.path_to(is_it, self.own_variables()))
    }

    /// Innermost first, with cells as they are.
    fn own_variables(&self) -> Vec<(String, Value)> {
        let frames = self.thread.frames.iter().rev().filter(|frame| frame.code.is_user);
        let slots = frames.flat_map(|frame| frame.code.locals.iter().zip(&self.thread.stack[frame.base as usize..]));
        slots.map(|(name, value)| (name.to_string(), value.clone())).collect()
    }

    fn path_to(&mut self, is_it: &dyn Fn(&Self, &Value) -> bool, roots: Vec<(String, Value)>) -> Option<String> {
        let (mut pending, mut seen) = (std::collections::VecDeque::from(roots), FxHashSet::default());
        for _ in 0..OBJECTS_SEARCHED {
            let (path, value) = pending.pop_front()?;
            if is_it(self, &value) {
                return Some(path);
            } else if value.reference().is_some_and(|at| !seen.insert(at.index())) {
                continue;
            }
            let indexed =
                |items: &[Value]| items.iter().cloned().zip(0..).map(|(item, at)| (Value::Int(at), item)).collect();
            let parts: Vec<(Value, Value)> = match &value {
                Value::Cell(at) => {
                    pending.push_back((path, self.arena.cell(*at).clone()));
                    continue;
                }
                Value::List(at) => indexed(self.arena.list(*at)),
                Value::Tuple(items) => indexed(items),
                Value::Dict(at) | Value::Instance(at) => {
                    self.arena.table(*at).entries().iter().map(|it| (it.key.clone(), it.value.clone())).collect()
                }
                _ => continue,
            };
            for (key, part) in parts.into_iter().filter(|part| part.1.holds_objects()).take(OBJECTS_SEARCHED) {
                let step = match (&value, key.as_str()) {
                    (Value::Instance(_), Some(DEQUE_ITEMS | "_bytearray__items" | "__wrapped__")) => String::new(),
                    (Value::Instance(_), Some(name)) => format!(".{name}"),
                    _ => format!("[{}]", self.show(&key)),
                };
                pending.push_back((format!("{path}{step}"), part));
            }
        }
        None
    }
}

//! The objects that variables lead to, each with a label.

use rustc_hash::FxHashMap;
use tessera_interpreter::value::{Object, Ref, Value};
use tessera_kernel::guest::{Handle, Labels, ObjectView, SHOWN_FIELDS, SHOWN_OBJECTS, Shape, Variable};
use tessera_kernel::view::quote_bytes;

use crate::Python;
use crate::inspect::is_data;

/// How deep collections are spelt out within a text, and for how many items.
const DEPTH: usize = 3;
const MOST_ITEMS: usize = 60;
/// Where the library's classes keep their items.
const ITEMS: [&str; 2] = ["queue", "_deque__items"];
const OF_THREADS: [&str; 6] = ["_initialized", "_daemonic", "_target", "_args", "_kwargs", "ident"];

/// What a value is to a reader.
enum Look {
    /// Its `repr` says all.
    Plain,
    Record(Ref),
    /// The object, and the list, dict or set that has its items.
    Collection(Ref, Value),
    Lock(Ref, Vec<Handle>),
    Tuple,
}

/// One walk through a process's objects.
pub struct Walk<'a> {
    python: &'a mut Python,
    labels: &'a mut Labels,
    /// In the order in which they were met.
    met: Vec<(Ref, Value, String)>,
    places: FxHashMap<Ref, usize>,
    /// Those from lists come before those of variables, which a loop often leaves behind.
    thread_names: [Vec<(u32, String)>; 3],
    pub buffers: Vec<Variable>,
}

impl Python {
    fn is_own_class(&self, class: &Value) -> bool {
        let Value::Class(at) = *class else { return false };
        let (arena, class) = (&self.machine.arena, self.machine.arena.class(at));
        let functions = class.attributes.entries().iter().filter_map(|entry| match entry.value {
            Value::Function(at) => Some((entry.key.as_str()?, arena.function(at).code.is_user)),
            _ => None,
        });
        // The library may have added special methods, as to a dataclass.
        let mut telling = functions.filter(|&(name, is_user)| is_user || !name.starts_with("__"));
        let mut codes = self.machine.user_modules().flat_map(|module| self.machine.codes_of(module));
        telling.next().map_or_else(|| codes.any(|code| code.name == class.name), |function| function.1)
    }

    /// Those that it holds, and that the library's objects in it do.
    fn handles_in(&self, at: Ref, depth: usize) -> Vec<Handle> {
        let within = |value: &Value| match *value {
            Value::Handle(handle) => vec![Handle(handle)],
            Value::Instance(at) if depth > 0 => self.handles_in(at, depth - 1),
            _ => Vec::new(),
        };
        self.machine.arena.table(at).entries().iter().flat_map(|entry| within(&entry.value)).collect()
    }

    fn look(&self, value: &Value) -> Look {
        let at = match *value {
            Value::Tuple(_) => return Look::Tuple,
            Value::Instance(at) if !self.machine.heap().is_some_and(|heap| heap.is(value)) => at,
            Value::List(at) | Value::Set(at) => return Look::Collection(at, value.clone()),
            Value::Dict(at) if matches!(self.machine.arena.get(at), Object::Dict(_)) => {
                return Look::Collection(at, value.clone());
            }
            _ => return Look::Plain,
        };
        let instance = self.machine.arena.instance(at);
        let has = |name: &str| instance.attributes.get_text(name);
        let is_own = self.is_own_class(&instance.class);
        let inner = ITEMS.into_iter().find_map(has).filter(|_| !is_own).unwrap_or(&instance.payload);
        match self.look(inner) {
            Look::Collection(_, items) => Look::Collection(at, items),
            // An enum's member, a named tuple and an exception are values.
            _ if !instance.payload.is_unbound()
                || has("_name_").is_some()
                || self.machine.special(value, "with_traceback").is_some() =>
            {
                Look::Plain
            }
            _ if is_own => Look::Record(at),
            _ if has("_initialized").is_some() || self.machine.special(value, "__repr__").is_none() => Look::Plain,
            _ => Some(self.handles_in(at, 2))
                .filter(|it| !it.is_empty())
                .map_or(Look::Plain, |handles| Look::Lock(at, handles)),
        }
    }

    pub(crate) fn label_of(&self, object: &Value) -> Option<&str> {
        Some(&self.labels[self.machine.mark_of(object.reference()?)?])
    }

    pub(crate) fn is_lock(&self, value: &Value) -> bool {
        matches!(self.look(value), Look::Lock(..))
    }

    /// A set's members have no keys.
    fn items(&self, items: &Value) -> Vec<(Option<Value>, Value)> {
        let arena = &self.machine.arena;
        let indexed = |all: &[Value]| {
            all.iter().zip(0..).map(|(item, at)| (Some(Value::Int(at)), item.clone())).take(MOST_ITEMS + 1).collect()
        };
        let entries = |at: Ref| arena.table(at).entries().iter().take(MOST_ITEMS + 1);
        match items {
            Value::List(at) => indexed(arena.list(*at)),
            Value::Tuple(all) => indexed(all),
            Value::Dict(at) => entries(*at).map(|it| (Some(it.key.clone()), it.value.clone())).collect(),
            _ => items.reference().into_iter().flat_map(entries).map(|it| (None, it.key.clone())).collect(),
        }
    }

    /// What a stream has not yet passed on, from all its layers.
    pub(crate) fn unwritten(&self, stream: &Value) -> Option<String> {
        let layers = std::iter::successors(Some(stream), |layer| self.attribute(layer, "_below")).take(DEPTH);
        let mut pending: Vec<_> = layers
            .filter_map(
                |it| if let Value::Bytes(bytes) = self.attribute(it, "_pending")? { Some(&**bytes) } else { None },
            )
            .collect();
        pending.reverse();
        Some(pending.concat()).filter(|bytes| !bytes.is_empty()).map(|bytes| quote_bytes(&bytes))
    }
}

impl<'a> Walk<'a> {
    pub fn new(python: &'a mut Python, labels: &'a mut Labels) -> Self {
        let (met, places, thread_names, buffers) = Default::default();
        Self { python, labels, met, places, thread_names, buffers }
    }

    /// `path` is how the program gets to it, and `is_lasting` says that it will always do so.
    fn label(&mut self, at: Ref, value: &Value, path: &str, is_lasting: bool) -> String {
        if let Some(&place) = self.places.get(&at) {
            return self.met[place].2.clone();
        }
        let is_record = matches!(self.python.look(value), Look::Record(_));
        let label = match self.python.label_of(value) {
            Some(label) => label.into(),
            None if !path.is_empty() && (!is_record || (is_lasting && !self.labels.is_taken(path))) => {
                self.labels.after(path)
            }
            None => self.labels.numbered(self.python.machine.type_name(value)),
        };
        self.places.insert(at, self.met.len());
        self.met.push((at, value.clone(), label.clone()));
        label
    }

    fn note_library_object(&mut self, value: &Value, path: &str) {
        let python = &*self.python;
        if let (Some(&Value::Int(id)), Some(name)) =
            (python.attribute(value, "ident"), python.attribute(value, "name").and_then(Value::as_str))
        {
            let is_given = !name.starts_with("Thread-");
            let rank = if is_given { 0 } else { 2 - usize::from(path.ends_with(']')) };
            self.thread_names[rank].push((id as u32, if is_given { name } else { path }.into()));
        }
        let pending = python.unwritten(value).filter(|_| self.buffers.iter().all(|it| it.name != path));
        self.buffers.extend(pending.map(|text| Variable::new(path, text)));
    }

    /// `None` where it has no object in it, so that its `repr` will do.
    fn brief(&mut self, value: &Value, path: &str, is_lasting: bool, depth: usize) -> Option<String> {
        let value = &self.python.unwrapped(value).clone();
        if matches!(value, Value::Instance(_)) {
            self.note_library_object(value, path);
        }
        let (items, path) = match self.python.look(value) {
            Look::Plain => return None,
            Look::Record(at) => return Some(self.label(at, value, path, is_lasting)),
            Look::Lock(at, _) => {
                self.label(at, value, path, true);
                return None;
            }
            Look::Tuple => (value.clone(), path.into()),
            Look::Collection(at, items) => (items, self.label(at, value, path, true)),
        };
        let members = self.python.items(&items);
        let mut spell = |(key, item): &(Option<Value>, Value)| {
            let key = key.as_ref().map(|key| self.text(key, "", DEPTH));
            let inner = key.as_ref().map_or(String::new(), |key| format!("{path}[{key}]"));
            let brief = (depth < DEPTH && self.met.len() < SHOWN_OBJECTS)
                .then(|| self.brief(item, &inner, false, depth + 1))
                .flatten();
            (key.filter(|_| matches!(items, Value::Dict(_))), brief)
        };
        let spelt: Vec<_> = members.iter().take(MOST_ITEMS).map(&mut spell).collect();
        spelt.iter().find(|it| it.1.is_some())?;
        let text = |((key, brief), (_, item)): ((Option<String>, Option<String>), &(_, Value))| {
            key.map_or(String::new(), |key| key + ": ") + &brief.unwrap_or_else(|| self.python.machine.show(item))
        };
        let texts: Vec<_> =
            spelt.into_iter().zip(&members).map(text).chain((members.len() > MOST_ITEMS).then(|| "…".into())).collect();
        let [open, close] = match items {
            Value::List(_) => ["[", "]"],
            Value::Tuple(_) => ["(", if texts.len() == 1 { ",)" } else { ")" }],
            _ => ["{", "}"],
        };
        Some([open, &texts.join(", "), close].concat())
    }

    pub fn text(&mut self, value: &Value, path: &str, depth: usize) -> String {
        self.brief(value, path, false, depth).unwrap_or_else(|| self.python.machine.show(value))
    }

    pub fn variable(&mut self, name: &str, value: &Value, path: &str, is_lasting: bool) -> Variable {
        let value = &self.python.unwrapped(value).clone();
        let brief = self.brief(value, path, is_lasting, 0);
        let target = value.reference().and_then(|at| self.places.get(&at)).map(|&place| self.met[place].2.clone());
        Variable { brief, target, ..Variable::new(name, self.python.machine.show(value)) }
    }

    /// `prefix` is `heap.` or nothing for shared ones, and `None` for locals.
    pub fn variables(&mut self, group: &[(Value, Value)], prefix: Option<&str>) -> Vec<Variable> {
        let variable = |(name, value): &(Value, Value)| {
            let name = name.as_str().map_or_else(|| self.python.machine.show(name), str::to_owned);
            let path = format!("{}{name}", prefix.unwrap_or_default());
            let is_new =
                matches!(value, Value::Instance(_)) && self.python.label_of(self.python.unwrapped(value)).is_none();
            let is_lasting = prefix.is_some() && is_new && self.python.machine.stores_to(&path)[0] <= 1;
            self.variable(&name, value, &path, is_lasting)
        };
        group.iter().map(variable).collect()
    }

    fn object(&mut self, value: &Value, label: String) -> ObjectView {
        let (mut handles, mut size) = (Vec::new(), 0);
        let (shape, parts): (_, Vec<_>) = match self.python.look(value) {
            Look::Lock(_, found) => {
                handles = found;
                (Shape::Lock, Vec::new())
            }
            Look::Collection(at, items) => {
                handles.extend(
                    matches!(value, Value::Instance(_)).then(|| self.python.handles_in(at, 2)).into_iter().flatten(),
                );
                size = match self.python.machine.arena.get(items.reference().expect("a collection")) {
                    Object::List(all) => all.len(),
                    other => other.table().map_or(0, |table| table.entries().len()),
                };
                let members = self.python.items(&items).into_iter().zip(0..).take(SHOWN_FIELDS);
                let keyed = members.map(|((key, item), place)| (key.unwrap_or(Value::Int(place)), item));
                (
                    Shape::Collection,
                    keyed.map(|(key, item)| (format!("[{}]", self.text(&key, "", DEPTH)), item)).collect(),
                )
            }
            _ => {
                let entries = self.python.machine.arena.table(value.reference().expect("an instance")).entries();
                let is_thread = self.python.attribute(value, "_initialized").is_some()
                    && self.python.attribute(value, "_daemonic").is_some();
                let attributes = entries.iter().filter_map(|it| Some((it.key.as_str()?, &it.value)));
                let own = attributes.filter(|it| is_data(it.1) && !(is_thread && OF_THREADS.contains(&it.0)));
                (Shape::Record, own.map(|(name, value)| (format!(".{name}"), value.clone())).collect())
            }
        };
        let field = |(name, value): &(String, Value)| self.variable(name, value, &format!("{label}{name}"), false);
        let fields: Vec<_> = parts.iter().take(SHOWN_FIELDS).map(field).collect();
        let (kind, text) = (self.python.machine.type_name(value).into(), self.text(value, "", 0));
        ObjectView {
            more: size.max(parts.len()) - fields.len(),
            label,
            kind,
            shape,
            text,
            fields,
            handles,
            ..ObjectView::default()
        }
    }

    /// Those met so far, and all that they lead to.
    pub fn objects(&mut self) -> Vec<ObjectView> {
        let mut objects = Vec::new();
        while let Some((_, value, label)) =
            self.met.get(objects.len()).filter(|_| objects.len() < SHOWN_OBJECTS).cloned()
        {
            objects.push(self.object(&value, label));
        }
        objects
    }

    pub fn thread_names(&self) -> Vec<(u32, String)> {
        self.thread_names.concat()
    }

    /// Makes the labels part of the objects.
    pub fn mark(self) {
        for (at, _, label) in self.met {
            let mark = self.python.labels.insert_full(label).0;
            self.python.machine.mark(at, mark);
        }
    }
}

//! Where mutable objects live.
//!
//! Once the top level has run, its functions and classes are *pinned*: they keep their place for good, and a packed
//! state mentions one only where it has changed. Everything else is rebuilt above them whenever a state is unpacked.

use std::cell::RefCell;

use super::{Class, Function, Generator, Instance, Object, Table, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ref(pub(crate) u32);

impl Ref {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where in its memory's bytes an object was read from. The next memory often has the same, and the next packing too.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub start: u32,
    pub end: u32,
    /// It refers to no object that has a number, and holds no handle. So it packs the same wherever it is.
    pub is_leaf: bool,
}

pub type ObjectName = std::num::NonZeroU32;

#[derive(Clone, Default)]
pub struct Arena {
    objects: Vec<Object>,
    free: Vec<Ref>,
    /// Says which of the lowest places are pinned. The rest of those are never used again.
    pinned: Vec<bool>,
    /// Pinned objects that may have changed, in order of place, each with its original.
    patched: Vec<(Ref, Object)>,
    /// Each use of an object below this place goes into `log`, with whether it may be a write.
    logged_below: usize,
    log: RefCell<Vec<(Ref, bool)>>,
    /// By place, for the objects that have one: see `Machine::pack_naming`.
    names: Vec<Option<ObjectName>>,
    /// For the objects of the unpacked memory, which follow the pinned ones. `None` once one may have changed.
    origins: Vec<Option<Origin>>,
}

/// A value's variant says what kind of object it refers to, so a mismatch is a bug in the interpreter.
macro_rules! accessors {
    ($($get:ident $get_mut:ident $variant:ident $kind:ty;)*) => {$(
        #[inline]
        pub fn $get(&self, at: Ref) -> &$kind {
            let Object::$variant(it) = self.get(at) else { unreachable!("an object of another kind") };
            it
        }

        #[inline]
        pub fn $get_mut(&mut self, at: Ref) -> &mut $kind {
            let Object::$variant(it) = self.get_mut(at) else { unreachable!("an object of another kind") };
            it
        }
    )*};
}

impl Arena {
    accessors! {
        list list_mut List Vec<Value>;
        cell cell_mut Cell Value;
        instance instance_mut Instance Instance;
        function function_mut Function Function;
        class class_mut Class Class;
        generator generator_mut Generator Generator;
    }

    #[inline]
    pub fn table(&self, at: Ref) -> &Table {
        self.get(at).table().expect("an object with a table")
    }

    #[inline]
    pub fn table_mut(&mut self, at: Ref) -> &mut Table {
        self.get_mut(at).table_mut().expect("an object with a table")
    }

    #[inline]
    pub fn get(&self, at: Ref) -> &Object {
        if at.index() < self.logged_below {
            self.log(at, false);
        }
        self.unlogged(at)
    }

    /// For what never changes in an object.
    #[inline]
    pub(crate) fn unlogged(&self, at: Ref) -> &Object {
        &self.objects[at.index()]
    }

    /// An instance's class and payload, which never change.
    #[inline]
    pub(crate) fn essence(&self, at: Ref) -> (&Value, &Value) {
        let Object::Instance(it) = self.unlogged(at) else { unreachable!("an object of another kind") };
        (&it.class, &it.payload)
    }

    #[cold]
    pub(crate) fn log(&self, at: Ref, is_write: bool) {
        let mut log = self.log.borrow_mut();
        if at.index() < self.logged_below && !log.iter().rev().take(4).any(|&entry| entry == (at, is_write)) {
            log.push((at, is_write));
        }
    }

    pub(crate) fn begin_log(&mut self) {
        self.logged_below = self.objects.len();
        self.clear_log();
    }

    pub(crate) fn clear_log(&mut self) {
        self.log.get_mut().clear();
    }

    pub(crate) fn pop_log(&mut self) -> Option<(Ref, bool)> {
        self.log.get_mut().pop()
    }

    #[inline]
    pub(crate) fn name(&self, at: Ref) -> Option<ObjectName> {
        *self.names.get(at.index())?
    }

    pub(crate) fn set_name(&mut self, at: Ref, name: Option<ObjectName>) {
        self.names.resize(self.names.len().max(at.index() + 1), None);
        self.names[at.index()] = name;
    }

    #[inline]
    pub fn get_mut(&mut self, at: Ref) -> &mut Object {
        if at.index() < self.logged_below {
            self.log(at, true);
        }
        if self.is_pinned(at) {
            self.keep_original(at);
        } else if let Some(origin) = self.origins.get_mut(at.index().wrapping_sub(self.pinned.len())) {
            *origin = None;
        }
        &mut self.objects[at.index()]
    }

    fn keep_original(&mut self, at: Ref) {
        if let Err(place) = self.patched.binary_search_by_key(&at, |patch| patch.0) {
            self.patched.insert(place, (at, self.objects[at.index()].clone()));
        }
    }

    /// The built-in value behind an instance of a subclass of `list`, `int` or the like; otherwise the value itself.
    #[inline]
    pub fn plain<'a>(&'a self, value: &'a Value) -> &'a Value {
        match value {
            Value::Instance(at) if !self.essence(*at).1.is_unbound() => self.essence(*at).1,
            other => other,
        }
    }

    /// The members of a set in the order in which it iterates.
    pub fn ordered_set(&mut self, at: Ref) -> &Table {
        if !self.table(at).is_ordered() {
            let mut members = std::mem::take(self.table_mut(at));
            members.order_members(self);
            *self.table_mut(at) = members;
        }
        self.table(at)
    }

    pub(crate) fn add(&mut self, object: Object) -> Ref {
        if let Some(at) = self.free.pop() {
            self.objects[at.index()] = object;
            return at;
        }
        self.append(object)
    }

    #[inline]
    pub(crate) fn append(&mut self, object: Object) -> Ref {
        self.objects.push(object);
        Ref(self.objects.len() as u32 - 1)
    }

    /// For an object that was unpacked in order. It does not count as a change.
    pub(crate) fn assume_ordered(&mut self, at: Ref) {
        self.objects[at.index()].table_mut().into_iter().for_each(Table::assume_ordered);
    }

    pub(crate) fn places(&self) -> usize {
        self.objects.len()
    }

    #[inline]
    pub fn is_pinned(&self, at: Ref) -> bool {
        self.pinned.get(at.index()) == Some(&true)
    }

    pub(crate) fn patched(&self) -> &[(Ref, Object)] {
        &self.patched
    }

    /// Frees every unpinned object that is not marked.
    pub(crate) fn sweep(&mut self, marked: &[bool]) {
        self.free.clear();
        for at in (self.pinned.len()..self.objects.len()).filter(|&at| !marked[at]) {
            self.objects[at] = Object::Free;
            self.names.get_mut(at).map(Option::take);
            self.free.push(Ref(at as u32));
        }
    }

    pub(crate) fn pin(&mut self, chosen: Vec<bool>) {
        self.free.clear();
        self.pinned = chosen;
        for at in (0..self.pinned.len()).filter(|&at| self.pinned[at]) {
            let mut self_contained = true;
            self.objects[at]
                .each_value(&mut |value| value.each_reference(&mut |to| self_contained &= self.is_pinned(to)));
            // One that refers to unpinned objects has no original to go back to, so every state carries it.
            if !self_contained {
                self.patched.push((Ref(at as u32), Object::Free));
            }
        }
    }

    /// Puts an unpacked object in its place. Pinned ones must come in order of place, just after a reset.
    #[inline]
    pub(crate) fn install(&mut self, at: Ref, object: Object) {
        let original = std::mem::replace(&mut self.objects[at.index()], object);
        if self.is_pinned(at) {
            self.patched.push((at, original));
        }
    }

    pub(crate) fn first_unpinned(&self) -> Ref {
        Ref(self.pinned.len() as u32)
    }

    #[inline]
    pub(crate) fn origin(&self, at: Ref) -> Option<Origin> {
        *self.origins.get(at.index().wrapping_sub(self.pinned.len()))?
    }

    /// Puts the memory's next object in its place. Without one, the object that is there stays.
    #[inline]
    pub(crate) fn refill(&mut self, at: Ref, object: Option<Object>, origin: Origin) {
        match (self.origins.get_mut(at.index() - self.pinned.len()), object) {
            (Some(known), object) => {
                *known = Some(origin);
                object
                    .into_iter()
                    .for_each(|object| std::mem::replace(&mut self.objects[at.index()], object).discard());
            }
            (None, object) => {
                self.origins.push(Some(origin));
                self.objects.extend(object);
            }
        }
    }

    /// Drops what is left of the memory before, from this place on.
    pub(crate) fn end_refill(&mut self, end: Ref) {
        self.objects.truncate(end.index());
        self.origins.truncate(end.index() - self.pinned.len());
    }

    /// Restores what is pinned, and drops all else but the last memory's objects, for `refill`.
    pub(crate) fn reset(&mut self) {
        self.objects.drain(self.pinned.len() + self.origins.len()..).for_each(Object::discard);
        self.logged_below = 0;
        self.clear_log();
        self.names.clear();
        self.free.clear();
        for (at, original) in self.patched.drain(..) {
            std::mem::replace(&mut self.objects[at.index()], original).discard();
        }
    }
}

//! The objects that variables lead to, each with a label.

use cinrs_core::ir::Ty;
use tessera_kernel::FIRST_THREAD_ID;
use tessera_kernel::guest::{Labels, ObjectView, SHOWN_FIELDS, SHOWN_OBJECTS, Shape, Variable};

use crate::C;
use crate::compile::size_of;
use crate::inspect::Group;
use crate::machine::{Pointer, Value};
use crate::program::{Storage, Type};
use crate::show::{Typed, kind_of};

/// A box: a whole object, or a lock within one.
#[derive(Clone)]
struct Met {
    at: Pointer,
    is_lock: bool,
    label: String,
    /// Of a variable, or of each item of a block.
    ty: Option<Type>,
}

/// One walk through a process's objects.
pub struct Walk<'a> {
    c: &'a C,
    labels: &'a mut Labels,
    met: Vec<Met>,
    pub thread_names: Vec<(u32, String)>,
}

impl C {
    fn name_of_type(&self, ty: Type) -> String {
        let name = self.types(ty).name(ty.1);
        let name = name.trim_start_matches("struct ").trim_start_matches("union ").trim_start_matches("__tessera_");
        if name.contains(['<', '(']) { "struct".into() } else { name.into() }
    }

    fn is_lock(&self, ty: Type) -> bool {
        matches!(ty.1, Ty::Record(id) if kind_of(self.types(ty).record(id)).is_some_and(|kind| kind != "stream"))
    }

    /// How many of this type a block holds.
    fn count_in(&self, object: u32, ty: Type) -> i64 {
        self.machine.objects[object as usize].size() as i64 / size_of(self.types(ty), ty.1).max(1) as i64
    }

    fn is_block(&self, object: u32) -> bool {
        matches!(
            self.machine.site_of(self.machine.objects[object as usize].origin).storage,
            Storage::Heap | Storage::Pages
        )
    }

    /// Its label and type, if it is a global or has been shown before.
    pub(crate) fn known(&self, object: u32) -> Option<(String, Option<Type>)> {
        let found = &self.machine.objects[object as usize];
        let site =
            Some(self.machine.site_of(found.origin)).filter(|site| site.is_user && self.machine.is_static(object));
        site.map(|site| (site.name.clone(), site.ty))
            .or_else(|| self.labels.get_index(found.label.checked_sub(1)? as usize).cloned())
    }

    /// What follows an object's label in the name of a part of it, such as `[2].next`.
    pub(crate) fn part_at(&self, at: Pointer, ty: Option<Type>, size: Option<u64>) -> String {
        let Some(ty) = ty else { return if at.offset == 0 { String::new() } else { format!("[{}]", at.offset) } };
        if !self.is_block(at.object) || self.count_in(at.object, ty) <= 1 {
            return self.path_within(ty, at.offset.into(), size);
        }
        let (offset, stride) = (i64::from(at.offset), size_of(self.types(ty), ty.1).max(1) as i64);
        format!("[{}]{}", offset.div_euclid(stride), self.path_within(ty, offset.rem_euclid(stride), size))
    }
}

impl<'a> Walk<'a> {
    pub fn new(c: &'a C, labels: &'a mut Labels) -> Self {
        Self { c, labels, met: Vec::new(), thread_names: Vec::new() }
    }

    /// `None` for what is the library's own, or a literal. `alias` is a global that will always point to it.
    fn meet(&mut self, object: u32, pointee: Option<Type>, alias: Option<&str>) -> Option<Met> {
        let (c, at) = (self.c, Pointer { object, offset: 0 });
        if let Some(met) = self.met.iter().find(|it| it.at == at && !it.is_lock) {
            return Some(met.clone());
        }
        let site = c.machine.site_of(c.machine.objects[object as usize].origin);
        let pointee = pointee.filter(|&it| c.types(it).is_complete(it.1) && !it.1.is_void());
        let (label, ty) = match (c.known(object), alias) {
            (Some((label, ty)), _) => (label, ty.or(pointee)),
            _ if site.is_user => (self.labels.after(&site.name), site.ty),
            _ if !c.is_block(object) => return None,
            (_, Some(alias)) if !self.labels.is_taken(alias) => (self.labels.after(alias), pointee),
            _ => (self.labels.numbered(&pointee.map_or("block".into(), |it| c.name_of_type(it))), pointee),
        };
        self.met.push(Met { at, is_lock: false, label, ty });
        self.met.last().cloned()
    }

    fn meet_lock(&mut self, at: Pointer, ty: Type) -> Option<String> {
        let whole = self.meet(at.object, Some(ty), None)?;
        let label = whole.label + &self.c.part_at(at, whole.ty, Some(size_of(self.c.types(ty), ty.1)));
        if self.met.iter().all(|it| it.at != at || !it.is_lock) {
            self.met.push(Met { at, is_lock: true, label: label.clone(), ty: Some(ty) });
        }
        Some(label)
    }

    /// The text for a pointer, and the label of its box.
    fn pointer(&mut self, at: Pointer, pointee: Type, alias: Option<&str>) -> Option<(String, Option<String>)> {
        let (c, object) = (self.c, &self.c.machine.objects[at.object as usize]);
        if c.is_lock(pointee) && object.end.is_none() {
            return self.meet_lock(at, pointee).map(|label| (format!("&{label}"), Some(label)));
        } else if matches!(pointee.1, Ty::Record(id) if kind_of(c.types(pointee).record(id)).is_some())
            && object.end.is_none()
        {
            return None;
        }
        let Met { label, ty, .. } = self.meet(at.object, Some(pointee), alias)?;
        let part = c.part_at(at, ty, Some(size_of(c.types(pointee), pointee.1)).filter(|_| !pointee.1.is_void()));
        let text = if c.is_block(at.object) && at.offset == 0 { label.clone() } else { format!("&{label}{part}") };
        Some((text, Some(label)))
    }

    fn variable(&mut self, name: &str, it: Option<Typed>, path: &str, alias: Option<&str>) -> Variable {
        let plain = Variable::new(name, self.c.show(it));
        let Some(Typed { value, ty }) = it else { return plain };
        let (types, id) = (self.c.types(ty), value.bits.wrapping_sub(FIRST_THREAD_ID as u64 + 1));
        let (brief, target) = match (value.pointer(), types.pointee(types.unatomic(ty.1))) {
            (Some(at), Some(pointee)) => {
                self.pointer(at, Type(ty.0, pointee), alias).map_or((None, None), |it| (Some(it.0), it.1))
            }
            (Some(at), _) if self.c.is_lock(ty) => (None, self.meet_lock(at, ty)),
            (Some(at), _) if ty.1.is_record() || ty.1.is_array() => {
                let is_text = plain.text.starts_with('"');
                (None, (!is_text).then(|| self.meet(at.object, None, None)).flatten().map(|met| met.label))
            }
            _ => {
                // A `pthread_t` is no type of its own.
                self.thread_names.extend((ty.1 == Ty::ULong && id < 1_000).then(|| (value.bits as u32, path.into())));
                (None, None)
            }
        };
        Variable { brief, target, ..plain }
    }

    pub fn variables(&mut self, group: Group, are_global: bool) -> Vec<Variable> {
        let program = &self.c.machine.program;
        let is_set_once = |name: &str| {
            program.statics.iter().any(|it| it.changed_on.len() == 1 && program.sites[it.site as usize].name == name)
        };
        let variable = |(name, it): (String, _)| {
            self.variable(&name, it, &name, Some(&*name).filter(|it| are_global && is_set_once(it)))
        };
        group.into_iter().map(variable).collect()
    }

    /// Adds the scalars, strings and locks in it, by their paths. Gives how many there was no room for.
    fn flatten(&self, path: String, it: Option<Typed>, parts: &mut Vec<(String, Option<Typed>)>) -> usize {
        let (c, whole) = (self.c, it.and_then(|it| Some((it.value.pointer()?, it.ty))));
        match whole.map(|(at, ty)| (at, ty, ty.1)) {
            _ if parts.len() == SHOWN_FIELDS => 1,
            Some((at, ty, Ty::Record(id))) if !c.is_lock(ty) => {
                let fields = c.types(ty).record(id).fields.iter();
                fields
                    .map(|field| self.flatten(format!("{path}.{}", field.name), c.field(at, ty.0, field), parts))
                    .sum()
            }
            Some((at, ty, Ty::Array(id))) => {
                let array = c.types(ty).array_type(id);
                self.flatten_items(path, at, Type(ty.0, array.elem), array.len, parts)
            }
            _ => {
                parts.push((path, it));
                0
            }
        }
    }

    fn flatten_items(
        &self,
        path: String,
        at: Pointer,
        item: Type,
        count: u64,
        parts: &mut Vec<(String, Option<Typed>)>,
    ) -> usize {
        if item.1 == Ty::Char && self.c.string_at(at, if count == 0 { usize::MAX } else { count as usize }).is_some() {
            parts.push((path, Some(Typed { value: at.into(), ty: item })));
            return 0;
        }
        let items = self.c.items(at, item, count);
        let beyond = items.size_hint().0.saturating_sub(SHOWN_FIELDS);
        beyond
            + items
                .take(SHOWN_FIELDS)
                .zip(0..)
                .map(|(it, place)| self.flatten(format!("{path}[{place}]"), it.1, parts))
                .sum::<usize>()
    }

    fn object(&mut self, Met { at, is_lock, label, ty }: Met) -> Option<ObjectView> {
        let (c, mut parts) = (self.c, Vec::new());
        let (object, kind) =
            (&c.machine.objects[at.object as usize], ty.map_or("void".into(), |it| c.name_of_type(it)));
        let view = ObjectView { label: label.clone(), kind, ..ObjectView::default() };
        if let Some(end) = object.end {
            return Some(ObjectView { shape: Shape::Freed, text: c.machine.program.describe_line(end), ..view });
        }
        let Some(ty) = ty else { return Some(ObjectView { text: format!("{} bytes", object.size()), ..view }) };
        if is_lock {
            let words = (0..size_of(c.types(ty), ty.1) as i64).step_by(8);
            let handles = words.filter_map(|offset| c.machine.handle_at(at.plus(offset))).collect();
            return Some(ObjectView { shape: Shape::Lock, text: c.show(c.peek(at, ty)), handles, ..view });
        }
        let more = match c.is_block(at.object) && c.count_in(at.object, ty) > 1 {
            true => self.flatten_items(String::new(), at, ty, 0, &mut parts),
            false => self.flatten(String::new(), c.peek(at, ty), &mut parts),
        };
        let field = |(name, it): (String, Option<Typed>)| match it
            .filter(|it| it.ty.1 == Ty::Char)
            .and_then(|it| it.value.pointer())
        {
            Some(text) => Variable::new(&name, c.string_at(text, usize::MAX).unwrap_or_default()),
            None => self.variable(&name, it, &format!("{label}{name}"), None),
        };
        let fields: Vec<_> = parts.into_iter().map(field).collect();
        // A lock has a box of its own, and a global scalar is among the globals.
        let is_elsewhere =
            matches!(&fields[..], [only] if only.name.is_empty() && (c.is_lock(ty) || c.machine.is_static(at.object)));
        (!is_elsewhere).then_some(ObjectView { fields, more, ..view })
    }

    /// Those met so far, and all that they lead to.
    pub fn objects(&mut self) -> Vec<ObjectView> {
        let places = (0..SHOWN_OBJECTS).map_while(|place| self.met.get(place).cloned().map(|met| self.object(met)));
        places.flatten().collect()
    }

    /// The objects that are no statics, each with its label and type.
    pub fn labelled(self) -> Vec<(u32, (String, Option<Type>))> {
        let own = self.met.into_iter().filter(|it| !it.is_lock && !self.c.machine.is_static(it.at.object));
        own.map(|it| (it.at.object, (it.label, it.ty))).collect()
    }
}

impl C {
    /// What the program has printed and `stdout` still holds.
    pub(crate) fn unwritten(&self) -> Option<Vec<u8>> {
        let sites = self.machine.program.statics.iter().map(|it| &self.machine.program.sites[it.site as usize]);
        let (site, number) = sites.zip(0..).find(|(site, _)| !site.is_user && site.name == "__output")?;
        let stream = Typed { value: Value::start_of(number), ty: site.ty? };
        let (at, size) =
            (self.member(stream, "pending")?.value.pointer()?, self.member(stream, "pending_size")?.value.bits);
        self.machine.objects[at.object as usize]
            .contents
            .bytes
            .get(..size as usize)
            .filter(|it| !it.is_empty())
            .map(Vec::from)
    }
}

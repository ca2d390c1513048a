//! Values as text, by their C types.

use cinrs_core::ir::{EnumId, Field, RecordDef, Ty, Types};
use tessera_kernel::FIRST_THREAD_ID;
use tessera_kernel::guest::Handle;

use crate::C;
use crate::compile::{position_of, scalar_of, size_of};
use crate::machine::{Mark, Pages, Pointer, Value};
use crate::program::{Scalar, Storage, Type};

/// How many pointers to blocks are followed, and how much text is enough.
const DEPTH: usize = 4;
const ENOUGH: usize = 1_000;
const MOST_SEARCHED: usize = 20_000;

/// A variable or a part of one. The value of one that is no scalar is a pointer to it.
#[derive(Clone, Copy)]
pub struct Typed {
    pub value: Value,
    pub ty: Type,
}

fn quoted(bytes: &[u8]) -> String {
    format!("{:?}", String::from_utf8_lossy(bytes)).replace("\\'", "'")
}

/// The library's own, such as `mutex`.
pub fn kind_of(record: &RecordDef) -> Option<&str> {
    record.tag.as_deref()?.strip_prefix("__tessera_")
}

impl C {
    pub(crate) fn types(&self, Type(unit, _): Type) -> &Types {
        &self.machine.program.units[unit].ir.types
    }

    fn is_at_hand(&self, object: u32) -> bool {
        self.machine.objects[object as usize]
            .pages
            .is_none_or(|pages| self.open.pages.iter().any(|it| it.0 == pages.mapping))
    }

    /// Puts the bytes that the kernel has described into the objects for shared pages, which saving leaves out again.
    pub(crate) fn fill_pages(&mut self) {
        for object in &mut self.machine.objects {
            let Some(Pages { mapping, offset, .. }) = object.pages else { continue };
            let bytes = self
                .open
                .pages
                .iter()
                .find(|it| it.0 == mapping)
                .and_then(|it| it.1.get(offset as usize..))
                .unwrap_or_default();
            object.edit().bytes.iter_mut().zip(bytes).for_each(|(own, byte)| *own = *byte);
        }
    }

    /// What lies at a place, with no check and no trace. `None` beyond its object.
    pub(crate) fn peek(&self, at: Pointer, ty: Type) -> Option<Typed> {
        let (object, start) = (&self.machine.objects[at.object as usize], usize::try_from(at.offset).ok()?);
        let Some(scalar) = scalar_of(self.types(ty), ty.1) else {
            return (start <= object.size() && object.end.is_none()).then_some(Typed { value: at.into(), ty });
        };
        let marks = object.contents.marks.get(start..start + scalar.size()).filter(|_| self.is_at_hand(at.object))?;
        let value = match marks[0] {
            Mark::PointerStart if scalar == Scalar::Pointer => object.contents.pointer_at(start).into(),
            _ if marks.iter().any(|mark| !matches!(mark, Mark::Plain | Mark::Time)) => Value::EMPTY,
            _ => Value::plain(scalar.decode(object.contents.number_at(start..start + scalar.size()))),
        };
        Some(Typed { value, ty })
    }

    pub(crate) fn field(&self, record: Pointer, unit: usize, field: &Field) -> Option<Typed> {
        let ((offset, bits), ty) = (position_of(field), Type(unit, field.ty));
        let at = record.plus(offset.into());
        let Some(bits) = bits else { return self.peek(at, ty) };
        let bytes =
            self.machine.objects[at.object as usize].contents.bytes.get(at.offset as usize..)?.get(..bits.size())?;
        Some(Typed { value: Value::plain(bits.read(bytes)), ty })
    }

    /// As many as there are, if the type does not say.
    pub(crate) fn items(&self, at: Pointer, item: Type, count: u64) -> impl Iterator<Item = (Pointer, Option<Typed>)> {
        let size = size_of(self.types(item), self.types(item).vm_step_ty(item.1)).max(1) as i64;
        let room = (self.machine.objects[at.object as usize].size() as i64 - i64::from(at.offset)) / size;
        let item = Type(item.0, self.types(item).vm_step_ty(item.1));
        (0..if count == 0 { room } else { room.min(count as i64) })
            .map(move |place| at.plus(place * size))
            .map(move |it| (it, self.peek(it, item)))
    }

    pub(crate) fn show(&self, shown: Option<Typed>) -> String {
        self.show_within(shown, &mut Vec::new())
    }

    /// `open` are the blocks on the way here.
    fn show_within(&self, shown: Option<Typed>, open: &mut Vec<u32>) -> String {
        let Some(Typed { value, ty: Type(unit, ty) }) = shown.filter(|it| !it.value.is_unset()) else {
            return "?".into();
        };
        let types = self.types(Type(unit, ty));
        match (types.unatomic(ty), value.pointer()) {
            (Ty::Record(id), Some(at)) => self.show_record(at, unit, types.record(id), open),
            (Ty::Array(id), Some(at)) => {
                self.show_items(at, Type(unit, types.array_type(id).elem), types.array_type(id).len, open)
            }
            (ty, Some(at)) => self.show_pointer(at, Type(unit, types.pointee(ty).unwrap_or(Ty::Void)), open),
            (Ty::Pointer(_) | Ty::VaList, _) => match (value.bits, self.machine.program.function_at(value.bits)) {
                (0, _) => "NULL".into(),
                (_, Some(function)) => self.machine.program.functions[function as usize].name.clone(),
                (address, _) => format!("{address:#x}"),
            },
            (Ty::Bool, _) => (value.bits != 0).to_string(),
            (Ty::Char, _) if matches!(value.bits, 9 | 10 | 32..127) => format!("{:?}", value.bits as u8 as char),
            (Ty::Float, _) => format!("{:?}", f64::from_bits(value.bits) as f32),
            (Ty::Double, _) => format!("{:?}", f64::from_bits(value.bits)),
            (Ty::Enum(id), _) if let Some(name) = self.enumerator(unit, id, value) => name.into(),
            (ty, _) if scalar_of(types, ty).is_some_and(Scalar::is_signed) => (value.bits as i64).to_string(),
            _ => value.bits.to_string(),
        }
    }

    fn enumerator(&self, unit: usize, id: EnumId, value: Value) -> Option<&str> {
        let ir = &self.machine.program.units[unit].ir;
        let definition = ir.types.enum_def(id).range;
        let mut own =
            ir.enum_constants.iter().filter(|it| (definition.start..definition.end).contains(&it.range.start));
        own.find(|it| it.value == i128::from(value.bits as i64)).map(|it| &*it.name)
    }

    fn list(members: impl Iterator<Item = String>) -> String {
        let mut text = String::from("{");
        for member in members {
            if text.len() > ENOUGH {
                return text + ", …}";
            }
            text.extend([if text.len() > 1 { ", " } else { "" }, &member]);
        }
        text + "}"
    }

    pub(crate) fn string_at(&self, at: Pointer, most: usize) -> Option<String> {
        let (object, start) = (&self.machine.objects[at.object as usize], usize::try_from(at.offset).ok()?);
        let bytes = object.contents.bytes.get(start..).filter(|_| self.is_at_hand(at.object))?;
        let length = bytes.iter().take(most).position(|&byte| byte == 0)?;
        let is_set = object.contents.marks[start..=start + length].iter().all(|&mark| mark == Mark::Plain);
        let is_text = str::from_utf8(&bytes[..length])
            .is_ok_and(|it| !it.contains(|it: char| it.is_control() && !it.is_whitespace()));
        (is_set && is_text).then(|| quoted(&bytes[..length]))
    }

    fn show_items(&self, at: Pointer, item: Type, count: u64, open: &mut Vec<u32>) -> String {
        let text =
            (item.1 == Ty::Char).then(|| self.string_at(at, if count == 0 { usize::MAX } else { count as usize }));
        text.flatten().unwrap_or_else(|| Self::list(self.items(at, item, count).map(|it| self.show_within(it.1, open))))
    }

    fn show_record(&self, at: Pointer, unit: usize, record: &RecordDef, open: &mut Vec<u32>) -> String {
        let Some(kind) = kind_of(record) else {
            let show = |field: &Field| match self.show_within(self.field(at, unit, field), open) {
                text if field.anonymous => text,
                text => format!("{} = {text}", field.name),
            };
            return Self::list(record.fields.iter().map(show));
        };
        let described = |handle: Handle| self.open.descriptions.iter().find(|it| it.0 == handle).map(|it| &it.1[..]);
        let numbers = self.machine.handle_at(at).and_then(described).unwrap_or(&[0, 0]);
        match (kind, numbers) {
            ("mutex", [0, ..]) | ("rwlock", [0, ..]) => "<free>".into(),
            ("mutex", &[_, holder, ..]) => format!("<held by t{}>", holder as usize + 1 - FIRST_THREAD_ID),
            ("rwlock", [count, ..]) => format!("<held by {count}>"),
            ("semaphore", [count, ..]) => format!("<semaphore {count}>"),
            _ => format!("<{kind}>"),
        }
    }

    fn show_pointer(&self, at: Pointer, pointee: Type, open: &mut Vec<u32>) -> String {
        let object = &self.machine.objects[at.object as usize];
        let site = self.machine.site_of(object.origin);
        if object.end.is_some() {
            return if site.storage == Storage::Heap { "<freed>".into() } else { format!("<dangling &{}>", site.name) };
        } else if let Some(text) = self
            .string_at(at, usize::MAX)
            .filter(|_| pointee.1 == Ty::Char || site.ty.is_none() && site.storage == Storage::ReadOnly)
        {
            return text;
        } else if let Some(ty) = site.ty.filter(|_| site.is_user) {
            let size = Some(size_of(self.types(pointee), pointee.1)).filter(|_| !pointee.1.is_void());
            return format!("&{}{}", site.name, self.path_within(ty, at.offset.into(), size));
        }
        let is_opaque = !self.types(pointee).is_complete(pointee.1) || !self.is_at_hand(at.object);
        if is_opaque || open.len() >= DEPTH || open.contains(&at.object) {
            return if object.pages.is_some() { "→ <shared pages>" } else { "→ …" }.into();
        }
        open.push(at.object);
        let is_one = at.offset > 0 || self.items(at, pointee, 0).nth(1).is_none();
        let text =
            if is_one { self.show_within(self.peek(at, pointee), open) } else { self.show_items(at, pointee, 0, open) };
        open.pop();
        format!("→ {text}")
    }

    /// Such as `.items[2]`: the outermost part at this offset that is no larger than `size`.
    pub(crate) fn path_within(&self, Type(unit, ty): Type, offset: i64, size: Option<u64>) -> String {
        let types = self.types(Type(unit, ty));
        let inner = |name: String, ty: Ty, offset: i64| name + &self.path_within(Type(unit, ty), offset, size);
        match ty {
            _ if offset == 0 && !types.is_vm(ty) && size.is_none_or(|size| size_of(types, ty) <= size) => String::new(),
            Ty::Array(id) => {
                let item = types.vm_step_ty(types.array_type(id).elem);
                let stride = size_of(types, item).max(1) as i64;
                inner(format!("[{}]", offset.div_euclid(stride)), item, offset.rem_euclid(stride))
            }
            Ty::Record(id) if kind_of(types.record(id)).is_none() => {
                let field = types.record(id).fields.iter().rfind(|field| field.offset as i64 <= offset);
                field.map_or(String::new(), |it| inner(format!(".{}", it.name), it.ty, offset - it.offset as i64))
            }
            _ => String::new(),
        }
    }

    /// The shortest way from one of these variables to a part for which the test holds, such as `queue->lock`.
    pub(crate) fn search(
        &self,
        variables: Vec<(String, Option<Typed>)>,
        is_it: &dyn Fn(Pointer, u64) -> bool,
    ) -> Option<String> {
        let mut found: Vec<_> = variables.into_iter().filter_map(|(name, it)| Some((name, it?, false))).collect();
        let mut next = 0;
        while let Some((name, Typed { value, ty: Type(unit, ty) }, is_pointee)) =
            found.get(next).filter(|_| next < MOST_SEARCHED).cloned()
        {
            next += 1;
            let (Some(at), types) = (value.pointer(), self.types(Type(unit, ty))) else { continue };
            let items = |item: Ty, count: u64| {
                let items =
                    self.items(at, Type(unit, item), count).take(MOST_SEARCHED - found.len().min(MOST_SEARCHED));
                items.enumerate().filter_map(|(place, it)| Some((format!("{name}[{place}]"), it.1?, false))).collect()
            };
            let parts: Vec<_> = match ty {
                Ty::Record(id) if kind_of(types.record(id)).is_some() && is_it(at, size_of(types, ty)) => {
                    return Some(if is_pointee { format!("*{name}") } else { name });
                }
                Ty::Record(id) => {
                    let joint = if is_pointee { "->" } else { "." };
                    let part =
                        |it: &Field| Some((format!("{name}{joint}{}", it.name), self.field(at, unit, it)?, false));
                    types.record(id).fields.iter().filter_map(part).collect()
                }
                Ty::Array(id) => items(types.array_type(id).elem, types.array_type(id).len),
                _ => match types.pointee(ty).filter(|&it| !it.is_arithmetic() && types.is_complete(it)) {
                    Some(item) if at.offset == 0 && self.items(at, Type(unit, item), 0).nth(1).is_some() => {
                        items(item, 0)
                    }
                    Some(item) => {
                        self.peek(at, Type(unit, item)).map(|it| (name.clone(), it, true)).into_iter().collect()
                    }
                    None => Vec::new(),
                },
            };
            found.extend(parts);
        }
        None
    }
}

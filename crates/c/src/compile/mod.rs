//! From typed trees to one program. It links as it goes, and compiles only what can be reached.

mod atomics;
mod builder;
mod calls;
mod expressions;
mod liveness;
mod names;
mod places;
mod shrink;
mod statements;
mod symbols;

use std::rc::Rc;

use builder::Builder;
use cinrs_core::ir::{self, ExprKind, FuncId, InitKind, ObjectId, StrId, Ty};
pub use liveness::{can_return, live_slots};
pub use places::position_of;
use rustc_hash::FxHashMap;
pub use shrink::loop_bounds;
use symbols::Symbols;
use tessera_kernel::{Options, Shrink};
use tessera_source::{Problem, ProblemCode};

use crate::front::{TARGET, Unit};
use crate::program::{Function, Op, Program, Scalar, Site, Static, Storage, Type};
use crate::{library, limits};

const DATA_ADDRESS: u64 = 0x60_0000;

/// `None` for what is no scalar, and for the wide and the complex ones.
pub fn scalar_of(types: &ir::Types, ty: Ty) -> Option<Scalar> {
    Some(match types.unatomic(ty) {
        Ty::Bool | Ty::UChar => Scalar::U8,
        Ty::Char | Ty::SChar => Scalar::I8,
        Ty::Short => Scalar::I16,
        Ty::UShort => Scalar::U16,
        Ty::Int | Ty::Enum(_) => Scalar::I32,
        Ty::UInt => Scalar::U32,
        Ty::Long | Ty::LongLong => Scalar::I64,
        Ty::ULong | Ty::ULongLong => Scalar::U64,
        Ty::Float => Scalar::F32,
        Ty::Double => Scalar::F64,
        Ty::Pointer(_) | Ty::VaList => Scalar::Pointer,
        _ => return None,
    })
}

/// As in gcc, that of `void` or a function is 1.
pub fn size_of(types: &ir::Types, ty: Ty) -> u64 {
    types.size_of(ty, TARGET).unwrap_or(if ty == Ty::VaList { 8 } else { 1 })
}

/// Something that a unit defines.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    Function(FuncId),
    Object(ObjectId),
    Text(StrId),
}

struct Linker<'a> {
    program: Program,
    symbols: Symbols,
    shrink: &'a Shrink,
    /// Places among the program's functions or statics, by unit and item.
    numbers: FxHashMap<(usize, Item), u32>,
    /// Those whose code or first value is yet to be compiled.
    pending: Vec<(usize, Item, u32)>,
    sites: FxHashMap<(usize, ObjectId), u32>,
    instructions: usize,
}

/// The main file comes first among the units, and the library last. Each has its path.
pub fn link(units: Vec<(String, Rc<Unit>)>, options: &Options) -> Result<Program, Problem> {
    let (paths, units): (Vec<_>, Vec<_>) = units.into_iter().unzip();
    let site = |storage, name: &str| Site { storage, name: name.into(), line: 0, order: 0, ty: None, is_user: false };
    let sites = vec![
        site(Storage::Temporary, "a temporary"),
        site(Storage::Heap, "a block"),
        site(Storage::Pages, "a mapping"),
    ];
    let (symbols, shrink) = (Symbols::of(&units, &options.submission)?, &options.shrink);
    let program = Program { units: units.clone(), sites, submission: options.submission.clone(), ..Program::default() };
    let (numbers, pending, sites, instructions) = Default::default();
    let mut linker = Linker { program, symbols, shrink, numbers, pending, sites, instructions };
    for (unit, path) in paths.iter().enumerate().take(units.len() - 1) {
        linker.add_roots(unit, path.strip_suffix(".c").unwrap_or(path));
    }
    if linker.program.mains.is_empty() {
        return Err(Problem {
            line: Some(1),
            ..Problem::new(ProblemCode::NoMain, "The program has no function main().")
        });
    }
    for name in ["__start", "__recover", "__idle"] {
        linker.require(name);
    }
    linker.compile_pending()?;
    for (users, name) in library::ENTRIES {
        if linker.program.uses_any(users) {
            linker.require(name);
            linker.compile_pending()?;
        }
    }
    Ok(linker.program)
}

impl Linker<'_> {
    fn library(&self) -> usize {
        self.program.units.len() - 1
    }

    fn add_roots(&mut self, unit: usize, name: &str) {
        let Unit { ir, source, .. } = &*self.program.units[unit].clone();
        for (function, id) in ir.functions.iter().zip(0..).filter(|it| it.0.body.is_some()) {
            let is_trusted = !self.program.submission.contains(source.line_at(function.range));
            let mark = function.section.as_deref().and_then(|it| it.strip_prefix("tessera."));
            let mark = mark.filter(|&it| it != "daemon" && is_trusted);
            let is_entry = function.name == "recover" || (function.name == "main" && is_trusted);
            if function.init_kind.is_none() && mark.is_none() && !is_entry {
                continue;
            }
            let number = self.function(unit, FuncId(id));
            let program = &mut self.program;
            match (function.init_kind, mark) {
                (Some(InitKind::Constructor), _) => program.constructors.push(number),
                (Some(InitKind::Destructor), _) => program.destructors.insert(0, number),
                (_, Some(mark)) => program.marked.push((mark.into(), number)),
                _ if function.name == "main" => program.mains.push((name.into(), number)),
                _ => program.recover = program.recover.or(Some(number)),
            }
        }
    }

    fn require(&mut self, name: &str) {
        let Some((unit, Item::Function(id))) = self.symbols.find(self.library(), name) else { unreachable!("{name}") };
        self.function(unit, id);
    }

    /// One that nothing defines is refused when it is called.
    fn function(&mut self, unit: usize, id: FuncId) -> u32 {
        let declared = self.program.units[unit].ir.function(id);
        let defined = declared.body.is_none().then(|| self.symbols.find(unit, &declared.name)).flatten();
        let key = defined.filter(|it| matches!(it.1, Item::Function(_))).unwrap_or((unit, Item::Function(id)));
        *self.numbers.entry(key).or_insert_with(|| {
            self.pending.push((key.0, key.1, self.program.functions.len() as u32));
            self.program.functions.push(Function::default());
            self.program.functions.len() as u32 - 1
        })
    }

    fn site(&mut self, unit: usize, id: ObjectId) -> u32 {
        let (is_user, Program { units, sites, .. }) = (unit != self.library(), &mut self.program);
        *self.sites.entry((unit, id)).or_insert_with(|| {
            let (ir, object) = (&units[unit].ir, units[unit].ir.object(id));
            let has_constant_items = matches!(object.ty, Ty::Array(array) if ir.types.array_type(array).elem_const);
            let storage = match object.storage {
                ir::Storage::Automatic => Storage::Stack,
                ir::Storage::ThreadLocal { .. } => Storage::ThreadLocal,
                _ if object.is_const || has_constant_items => Storage::ReadOnly,
                _ => Storage::Static,
            };
            let is_hidden = object.name.starts_with("__cinrs") || object.name.is_empty();
            let name = if is_hidden { "a compound literal".into() } else { object.name.clone() };
            let line = units[unit].source.line_at(object.range);
            sites.push(Site {
                storage,
                name,
                line,
                order: id.0,
                ty: Some(Type(unit, object.ty)),
                is_user: is_user && !is_hidden,
            });
            sites.len() as u32 - 1
        })
    }

    /// `None` for a variable that nothing defines.
    fn static_object(&mut self, unit: usize, id: ObjectId) -> Option<u32> {
        let object = self.program.units[unit].ir.object(id);
        let is_shared = matches!(object.storage, ir::Storage::Extern { .. }) || Symbols::is_external(object);
        let (unit, item) = if is_shared { self.symbols.find(unit, &object.name)? } else { (unit, Item::Object(id)) };
        let Item::Object(id) = item else { return None };
        let (site, ir) = (self.site(unit, id), &self.program.units[unit].ir);
        let object = ir.object(id);
        let last_field = if let Ty::Record(record) = object.ty { ir.types.record(record).fields.last() } else { None };
        let item_size = last_field.and_then(|field| ir.types.elem(field.ty)).map_or(0, |it| size_of(&ir.types, it));
        let size = size_of(&ir.types, object.ty).saturating_add(object.flexible_len.unwrap_or(0) * item_size);
        Some(self.add_static((unit, item), site, size))
    }

    fn static_text(&mut self, unit: usize, id: StrId) -> u32 {
        self.numbers.get(&(unit, Item::Text(id))).copied().unwrap_or_else(|| {
            let Program { units, sites, .. } = &mut self.program;
            let (text, types) = (units[unit].ir.string(id), &units[unit].ir.types);
            let size = text.len_with_nul() * size_of(types, text.elem);
            sites.push(Site {
                storage: Storage::ReadOnly,
                name: "a string literal".into(),
                line: 0,
                order: 0,
                ty: None,
                is_user: false,
            });
            self.add_static((unit, Item::Text(id)), self.program.sites.len() as u32 - 1, size)
        })
    }

    fn add_static(&mut self, key: (usize, Item), site: u32, size: u64) -> u32 {
        let statics = &mut self.program.statics;
        *self.numbers.entry(key).or_insert_with(|| {
            // A gap keeps the address just past one from being that of the next.
            let address =
                statics.last().map_or(DATA_ADDRESS, |it| (it.address + u64::from(it.size) + 1).next_multiple_of(64));
            self.pending.push((key.0, key.1, statics.len() as u32));
            statics.push(Static { site, size: size.try_into().unwrap_or(u32::MAX), address, changed_on: Vec::new() });
            statics.len() as u32 - 1
        })
    }

    fn text(&mut self, text: &str) -> u32 {
        let texts = &mut self.program.texts;
        texts.iter().position(|known| known == text).unwrap_or_else(|| {
            texts.push(text.into());
            texts.len() - 1
        }) as u32
    }

    fn compile_pending(&mut self) -> Result<(), Problem> {
        while let Some((place, item, number)) = self.pending.pop() {
            let unit = self.program.units[place].clone();
            let initializer = match item {
                Item::Function(id) => {
                    self.program.functions[number as usize] = self.compile_function(place, &unit, unit.ir.function(id));
                    None
                }
                Item::Object(id) => {
                    let value = unit.ir.statics.iter().find(|it| it.object == id).map(|it| &it.init);
                    let value = value.filter(|value| !matches!(value.kind, ExprKind::Zeroed));
                    value.map(|value| Builder::new(self, place, &unit).initializer(number, value))
                }
                Item::Text(id) => Some(Builder::new(self, place, &unit).text_initializer(number, unit.ir.string(id))),
            };
            if let Some(function) = initializer {
                self.program.initializers.push(self.program.functions.len() as u32);
                self.program.functions.push(function);
            }
            if self.instructions > limits::INSTRUCTIONS_IN_PROGRAM {
                let message =
                    format!("The program passes the limit of {} instructions.", limits::INSTRUCTIONS_IN_PROGRAM);
                return Err(Problem::new(ProblemCode::Limit, message));
            }
        }
        Ok(())
    }

    /// A variable turns out to need memory only when its address is taken, and then the function is compiled again.
    fn compile_function(&mut self, place: usize, unit: &Unit, function: &ir::Function) -> Function {
        if function.body.is_none() || !function.env.is_empty() {
            let what = if function.body.is_none() { "the function" } else { "the nested function" };
            let ops = vec![Op::Unsupported(self.text(&format!("{what} {}()", function.name)))];
            return Function { ops, lines: vec![0], ..Function::default() };
        }
        let mut in_memory = Vec::new();
        loop {
            let known = in_memory.len();
            let compiled = Builder::new(self, place, unit).function(function, &mut in_memory);
            if in_memory.len() == known {
                return compiled;
            }
        }
    }
}

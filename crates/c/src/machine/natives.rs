//! What the library cannot say in C. `library/natives.h` declares each.

use tessera_kernel::guest::FailureKind;
use tessera_kernel::{CUT_SHORT, Cut};

use super::{Flow, Machine, Mark, Pages, Stop, Tag, Value};
use crate::limits;
use crate::program::{Manner, Site, Storage, address_of_function};

/// For a draw that has too many values, where `shrink` gives no other number.
const DRAWS_KEPT: u32 = 3;

fn mathematics(name: &[u8], x: f64, y: f64) -> f64 {
    match name {
        b"sin" => x.sin(),
        b"cos" => x.cos(),
        b"tan" => x.tan(),
        b"asin" => x.asin(),
        b"acos" => x.acos(),
        b"atan" => x.atan(),
        b"atan2" => x.atan2(y),
        b"sinh" => x.sinh(),
        b"cosh" => x.cosh(),
        b"tanh" => x.tanh(),
        b"exp" => x.exp(),
        b"exp2" => x.exp2(),
        b"log" => x.ln(),
        b"log2" => x.log2(),
        b"log10" => x.log10(),
        b"pow" => x.powf(y),
        b"sqrt" => x.sqrt(),
        b"cbrt" => x.cbrt(),
        b"hypot" => x.hypot(y),
        b"fabs" => x.abs(),
        b"floor" => x.floor(),
        b"ceil" => x.ceil(),
        b"round" => x.round(),
        b"rint" => x.round_ties_even(),
        b"trunc" => x.trunc(),
        b"fmod" => x % y,
        b"fmin" => x.min(y),
        b"fmax" => x.max(y),
        _ => x.copysign(y),
    }
}

impl Machine {
    pub fn size(&mut self, value: Value) -> Flow<usize> {
        Ok(self.decided(value)?.try_into().unwrap_or(usize::MAX))
    }

    pub fn string(&mut self, value: Value) -> Flow<String> {
        Ok(String::from_utf8_lossy(&self.text(value, usize::MAX, Manner::Quiet)?).into())
    }

    fn new_string(&mut self, text: &[u8]) -> Flow<Value> {
        self.temporary(&[text, b"\0"].concat())
    }

    pub(super) fn native(&mut self, name: &str, arguments: &[Value], manner: Manner, fuel: &mut i64) -> Flow<Value> {
        let mut spend = |bytes: usize| *fuel -= (bytes.min(limits::OBJECT_BYTES as usize) / 16) as i64;
        Ok(match (name, arguments) {
            ("allocate", &[size, is_zeroed]) => {
                let (size, mark) = (self.size(size)?, if is_zeroed.bits == 0 { Mark::Unset } else { Mark::Plain });
                spend(size);
                Value::start_of(self.allocate(Site::HEAP, size as u64, mark)?)
            }
            ("free", &[pointer]) => {
                let block = self.allocation(pointer, Storage::Heap)?;
                self.end_life(block).map(|()| pointer)?
            }
            ("reallocate", &[pointer, size]) => {
                let (old, size) = (self.allocation(pointer, Storage::Heap)?, self.size(size)?);
                let new = self.allocate(Site::HEAP, size as u64, Mark::Unset)?;
                spend(size);
                self.copy(Value::start_of(new), pointer, size.min(self.objects[old as usize].size()), manner)?;
                self.objects[new as usize].handles = std::mem::take(&mut self.objects[old as usize].handles);
                self.end_life(old).map(|()| Value::start_of(new))?
            }
            ("map", &[size, mapping, inode, offset]) => {
                let size = self.decided(size)?;
                let object = self.allocate(Site::PAGES, size, Mark::Plain)?;
                let pages =
                    Pages { mapping: mapping.bits as u16, inode: inode.bits as u32, offset: offset.bits as u32 };
                self.objects[object as usize].pages = (mapping.bits != 0).then_some(pages);
                // The processes that inherit it must agree on its address.
                self.expose(Value::start_of(object));
                Value::start_of(object)
            }
            ("mapping", &[pointer]) => {
                let at = pointer.pointer().map_or_else(|| self.resolve(pointer, false), Ok)?;
                Value::plain(self.objects[at.object as usize].pages.map_or(0, |pages| pages.mapping.into()))
            }
            ("unmap", &[pointer]) => {
                let object = self.allocation(pointer, Storage::Pages)?;
                self.end_life(object).map(|()| pointer)?
            }
            ("end_variables", []) => self.end_variables().map(|()| Value::plain(0))?,

            ("size", &[pointer]) => {
                Value::plain(pointer.pointer().map_or(0, |at| self.objects[at.object as usize].size() as u64))
            }
            ("snapshot", &[source, size]) => {
                let size = self.size(size)?;
                spend(size);
                self.snapshot(source, size, manner)?
            }
            ("string", &[source, most]) => {
                let text = self.size(most).and_then(|most| self.text(source, most, manner))?;
                spend(text.len());
                self.new_string(&text)?
            }
            ("copy", &[target, source, size]) => {
                let size = self.size(size)?;
                spend(size);
                self.copy(target, source, size, manner).map(|()| target)?
            }
            ("fill", &[target, byte, size]) => {
                let (byte, size) = (self.decided(byte)?, self.size(size)?);
                spend(size);
                self.fill(target, byte as u8, size, manner).map(|()| target)?
            }
            ("format", &[template, list]) => {
                let text = self.format(template, list, manner)?;
                spend(text.len());
                self.new_string(&text)?
            }
            ("parse_float", &[text]) => Value::plain(self.string(text)?.parse().unwrap_or(0.0_f64).to_bits()),
            ("mathematics", &[function, x, y]) => {
                let (function, second) = (self.text(function, usize::MAX, manner)?, self.decided(y)?);
                self.map(x, |bits| mathematics(&function, f64::from_bits(bits), f64::from_bits(second)).to_bits())
            }

            ("time", &[shown]) => Value { tag: Tag::Time, ..shown },
            ("is_time", &[value]) => Value::plain((value.tag == Tag::Time).into()),
            ("is_set", &[value]) => Value::plain((!value.is_unset()).into()),
            ("values_to_draw", &[count]) => Value::plain(self.decided(count).map(|count| self.values_to_draw(count))?),
            ("fail", &[kind, message]) => {
                let kinds =
                    [FailureKind::Assertion, FailureKind::Memory, FailureKind::Undefined, FailureKind::Unsupported];
                return Err(Stop::failed(kinds[kind.bits as usize], self.string(message)?));
            }
            ("word", &[place]) => match self.settings.words.get(place.bits as usize).cloned() {
                Some(word) => self.new_string(word.as_bytes())?,
                None => Value::plain(0),
            },
            ("setting", &[name]) => {
                let name = self.string(name)?;
                Value::plain(self.settings.numbers.iter().find(|it| it.0 == name).expect("a setting").1)
            }
            ("hook", &[kind, place]) => {
                let (kind, program) = (self.string(kind)?, &self.program);
                let function = match &*kind {
                    "constructor" => program.constructors.get(place.bits as usize).copied(),
                    "destructor" => program.destructors.get(place.bits as usize).copied(),
                    _ => program.mains.iter().find(|main| kind.strip_prefix('/') == Some(&main.0)).map(|main| main.1),
                };
                Value::plain(function.map_or(0, address_of_function))
            }
            ("is_submitted", []) => Value::plain(self.program.submission.contains(self.line()).into()),
            ("count_frames", &[are_submitted]) => {
                let is_wanted = |line| self.program.submission.contains(line) == (are_submitted.bits != 0);
                Value::plain(self.user_frames().filter(|frame| is_wanted(self.line_of(frame))).count() as u64)
            }
            ("is_in", &[name]) => {
                let name = self.string(name)?;
                Value::plain(self.thread.frames().any(|frame| self.function(frame).name == name).into())
            }
            ("refuse_ending", []) => return Err(Stop::failed(FailureKind::Exception, CUT_SHORT)),
            ("line", []) => Value::plain(self.line().into()),
            ("set_home", &[function, line]) => {
                let home = self.callee(function)?;
                let code = &self.program.functions[home as usize];
                self.thread.home = (home, if code.is_user { code.line.max(1) } else { line.bits as u32 });
                function
            }
            _ => unreachable!("there is no native {name}"),
        })
    }

    /// How many of so many values a random draw has, which is fewer if it is cut.
    fn values_to_draw(&mut self, count: u64) -> u64 {
        let line = self.line();
        let size = self.settings.shrink.size_on(line).or((count > limits::DRAWN_VALUES).then_some(DRAWS_KEPT));
        let Some(size) = size.filter(|&size| count > size.into()) else { return count };
        let what = if count > i32::MAX as u64 { "rand()".into() } else { format!("rand() % {count}") };
        Cut { is_draw: true, ..Cut::of_loop(line, self.program.file_of(line), what, count as f64, size) }
            .add_to(&mut self.cuts);
        size.into()
    }

    /// All that the thread has on its stack or as its own, as far as another could notice.
    fn end_variables(&mut self) -> Flow<()> {
        let slots = self.variables();
        let objects =
            slots.chain(self.thread.locals.iter().map(|local| local.1)).filter_map(|it| Some(it.pointer()?.object));
        let shared: Vec<_> = objects.filter(|&object| self.objects[object as usize].is_shared).collect();
        shared.into_iter().try_for_each(|object| self.end_life(object))
    }
}

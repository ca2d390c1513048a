//! Values that leave their process as copies: the disk's keys and blocks, the arguments of an exec, and what cells hold.

use tessera_interpreter::interrupt::{Result, unsupported};
use tessera_interpreter::machine::Machine;
use tessera_interpreter::value::{Entry, Table, Value};
use tessera_kernel::guest::{
    Answer, BlockId, BlockImage, BytesId, Call, Handle, Inspect, NumbersId, Os, Reply, Resumption,
};
use tessera_store::Id;

use crate::Python;

fn simplest_equal(machine: &mut Machine, key: &Value) -> Result<Value> {
    Ok(match machine.plain(key) {
        Value::Bool(truth) => Value::Int(truth.into()),
        Value::Float(number) if number.fract() == 0.0 && number.abs() < i64::MAX as f64 => Value::Int(number as i64),
        Value::Tuple(items) => Value::tuple(
            machine.nested(|m| items.iter().map(|item| simplest_equal(m, item)).collect::<Result<Vec<_>>>())?,
        )?,
        // The disk holds copies, and no copy of such an object equals it.
        Value::Instance(at) if !machine.arena.is_pinned(at) && machine.special(key, "__eq__").is_none() => {
            return Err(unsupported("an object that compares by identity as the key of a block"));
        }
        other => other,
    })
}

impl Python {
    pub(crate) fn save_key(&mut self, key: &Value, os: &mut dyn Os) -> Result<BlockId> {
        let simplest = simplest_equal(&mut self.machine, key)?;
        let (key, simplest) = (self.machine.pack_value(key)?, self.machine.pack_value(&simplest)?);
        Ok(os.tables().disk.key(&key.bytes, &simplest.bytes))
    }

    pub(crate) fn save_block(&mut self, value: &Value, os: &mut dyn Os) -> Result<BlockId> {
        let part = self.machine.pack_value(value)?;
        if part.handles.iter().any(|&handle| Handle(handle).is_common()) {
            return Err(unsupported("a time or an object of multiprocessing in a block or an exec"));
        }
        let describe = |&handle: &u32| match self.ask(Call::Describe(Handle(handle)), os) {
            Answer::Resume(Resumption { reply: Reply::Numbers(it), .. }) => {
                os.tables().numbers.get(it).first_chunk().copied()
            }
            _ => None,
        };
        let objects = part.handles.iter().map(describe).map(Option::unwrap_or_default).collect();
        Ok(os.tables().disk.block(&part.bytes, objects))
    }

    /// The copy gets locks and counters of its own.
    pub(crate) fn load_block(&mut self, block: BlockId, os: &mut dyn Os) -> Value {
        let mut handles = Vec::new();
        for object in os.tables().disk.objects(block).to_vec() {
            if let Answer::Resume(Resumption { reply: Reply::Handle(handle), .. }) = self.ask(Call::NewHandle, os) {
                let description = os.tables().numbers.intern(&object);
                self.ask(Call::Restore(handle, description), os);
                handles.push(handle.0);
            }
        }
        self.machine.unpack_value(os.tables().disk.saved(block), &handles)
    }

    /// Unlike a block, the copy names the very objects that the value does.
    pub(crate) fn save_for_cell(&mut self, value: &Value, os: &mut dyn Os) -> Result<NumbersId> {
        let (mut part, tables) = (self.machine.pack_value(value)?, os.tables());
        part.handles.insert(0, tables.bytes.intern(&part.bytes).index() as u32);
        Ok(tables.numbers.intern(&part.handles))
    }

    pub(crate) fn load_from_cell(&mut self, content: NumbersId, os: &mut dyn Os) -> Value {
        let tables = os.tables();
        let (&bytes, handles) = tables.numbers.get(content).split_first().expect("its bytes");
        self.machine.unpack_value(tables.bytes.get(BytesId::new(bytes)), handles)
    }

    /// For looking at.
    pub(crate) fn block_values(&mut self, blocks: &[BlockImage], are_sorted: bool) -> Vec<(Value, Value)> {
        let entry = |block: &BlockImage| {
            let handles: Vec<_> = block.objects.iter().map(|(handle, _)| handle.0).collect();
            self.describe_handles(&block.objects);
            let key = self.machine.unpack_value(block.key, &[]);
            Entry { hash: 0, key, value: self.machine.unpack_value(block.block, &handles) }
        };
        let mut table = Table::from_entries(blocks.iter().map(entry).collect());
        if are_sorted {
            table.order_members(&self.machine.arena);
        }
        table.into_entries().into_iter().map(|entry| (entry.key, entry.value)).collect()
    }
}

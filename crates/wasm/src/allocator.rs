//! The allocator, which is smaller and quicker than the standard one.

#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Grows the memory in a few large steps. Each step makes V8 consider a garbage collection, whatever its size.
pub fn keep_headroom() {
    let bytes = (core::arch::wasm32::memory_size(0) << 11).max(2 << 20);
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(bytes).ok();
    std::hint::black_box(room);
}

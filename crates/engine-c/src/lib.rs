//! The WebAssembly engine for C.

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    tessera_wasm::install(|| Box::new(tessera_c::Runtime::default()));
}

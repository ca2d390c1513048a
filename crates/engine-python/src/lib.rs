//! The WebAssembly engine for Python.

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    tessera_wasm::install(|| Box::new(tessera_python::Runtime::default()));
}

/// Whether it parses, and has more than comments.
#[wasm_bindgen::prelude::wasm_bindgen(js_name = isPython)]
pub fn is_python(source: &str) -> bool {
    tessera_python::is_program(source)
}

//! Writes the engine's JavaScript bindings. The tool must match the `wasm-bindgen` in `Cargo.lock` exactly, so it is
//! built here rather than installed.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [module, directory, name] = arguments.as_slice() else {
        bail!("usage: tessera-bindgen MODULE.wasm DIRECTORY NAME")
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(directory)
}

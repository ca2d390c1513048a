//! The engine's WebAssembly surface.

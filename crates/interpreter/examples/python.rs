//! Runs scripts on the bare interpreter: `cargo run -p tessera-interpreter --example python FILE...`

#[path = "../tests/support/mod.rs"]
mod support;

fn main() -> std::io::Result<()> {
    for path in std::env::args().skip(1) {
        print!("{}", support::run_script(&std::fs::read_to_string(path)?, None));
    }
    Ok(())
}

//! Runs a script on the bare interpreter, with a host that only has a console.

use tessera_interpreter::machine::{Host, Machine, Pause, TopLevel};
use tessera_interpreter::pack::Packed;
use tessera_interpreter::source::Source;
use tessera_interpreter::value::Value;

/// A choice shows what it offers, and takes the last.
const HOST_LIBRARY: &str = "
def _write_error(text): pass
def exit(code=None): raise SystemExit(code)
def _choose_among(items): print('choose', list(items)); return items[-1]
def _happens(chance): print('chance', round(chance, 9)); return False
";
pub const HOST: Host = Host { calls: &["_write"], library: ("host", HOST_LIBRARY), ..Host::EMPTY };
const INSTRUCTIONS: i64 = 50_000_000;

/// What the script prints, followed by any error. Given a stride, the thread is packed and unpacked every so many
/// instructions, as if a system call could happen anywhere.
pub fn run_script(text: &str, stride: Option<i64>) -> String {
    let mut machine = Machine::new(HOST);
    let loaded = match Source::new(text).and_then(|source| machine.load(&source, &[], TopLevel::Preamble)) {
        Ok(loaded) => loaded,
        Err(problem) => return format!("line {}: {}\n", problem.line.unwrap_or(0), problem.message),
    };
    machine.pin();
    assert!(machine.start(vec![loaded.top_level]).is_ok());
    let (mut output, mut spent, mut pauses, mut kilobytes) = (String::new(), 0, 0, 0);
    while spent < INSTRUCTIONS {
        // The stride grows, so that a long script or a large state stays quick.
        let granted =
            stride.map_or(INSTRUCTIONS - spent, |stride| stride + pauses * pauses / 200_000 + kilobytes * kilobytes);
        let mut fuel = granted;
        let pause = machine.run(&mut fuel);
        (spent, pauses) = (spent + granted - fuel, pauses + 1);
        match pause {
            Pause::Finished(_) => return output,
            Pause::Failed(failure) => {
                let line = failure.frames.last().map_or(0, |frame| frame.1);
                return format!("{output}line {line}: {}\n", failure.headline());
            }
            Pause::Host => {
                let (_, arguments) = machine.thread.host_call().expect("a call");
                output.push_str(arguments[0].as_str().expect("text"));
                machine.resume(Ok(Value::None));
            }
            Pause::OutOfFuel if stride.is_some() => kilobytes = repack(&mut machine) as i64 / 1000,
            Pause::OutOfFuel | Pause::Touch { .. } => {}
        }
    }
    output + "ran out of instructions\n"
}

/// Packs and unpacks twice, which must give the same bytes. Returns how many.
fn repack(machine: &mut Machine) -> usize {
    let [first, second] = [(); 2].map(|()| {
        let (thread, mut packed) = (std::mem::take(&mut machine.thread), Packed::default());
        assert!(machine.pack(&[&thread], &mut Default::default, &mut packed).is_ok());
        machine.unpack_memory(&packed.memory.bytes);
        machine.thread = machine.unpack_thread(&packed.threads[0].bytes, &packed.threads[0].imports);
        (packed.memory, packed.threads)
    });
    assert!(first == second, "packing is not canonical");
    first.0.bytes.len() + first.1[0].bytes.len()
}

//! Which parts of POSIX a program can reach, going by its syntax tree. It gets the library for those alone.

use tessera_interpreter::machine::Machine;
use tessera_interpreter::source::Usage;
use tessera_interpreter::value::Value;
use tessera_kernel::guest::SignalSet;
use tessera_kernel::{Options, Stdout};

use crate::options::calls_any;
use crate::reach::passes_any;

const OS_FILES: &str = "open dup dup2 lseek truncate ftruncate fsync fdatasync sync rename replace link symlink readlink \
    unlink remove mkdir makedirs rmdir listdir chdir getcwd access stat lstat fstat path set_inheritable";
const PATH_FILES: &str = "exists lexists isfile isdir islink getsize samefile abspath realpath";
const EXECS: &str = "execv execvp execl execlp";
const SENDERS: &str = "kill abort";
/// What `sys.stdout` has only as a real file.
const STREAM_ATTRIBUTES: &str = "buffer close closed encoding fileno isatty line_buffering name writable";

const SIGINT: SignalSet = 1 << 2;
const SIGPIPE_AND_SIGXFSZ: SignalSet = 1 << 13 | 1 << 25;

#[derive(Clone, Copy)]
pub struct Posix {
    /// `open`, `input` and the like.
    has_file_objects: bool,
    /// What it prints has to go through descriptor 1.
    has_streams: bool,
    pub execs: bool,
    /// What it prints may come back to it.
    pub redirects: bool,
    has_files: bool,
    has_interrupts: bool,
    needs_process_table: bool,
}

impl Posix {
    pub fn of(usage: &Usage, options: &Options) -> Self {
        let uses_any = |module: &str, names: &str| names.split(' ').any(|name| usage.uses(module, name));
        let calls = |name: &str| usage.uses_builtin(name) || usage.uses("builtins", name);
        let logs_to_file = usage.imports("logging") && (usage.mentions("FileHandler") || passes_any(usage, "filename"));
        let (execs, opens) = (uses_any("os", EXECS), calls("open") || usage.uses_package("io") || logs_to_file);
        let redirects = uses_any("os", "dup dup2");
        let is_stream_attribute = |name: &str| STREAM_ATTRIBUTES.split(' ').any(|it| it == name);
        let pries = usage.uses_attribute(|it| {
            matches!(&*it.name, "stdout" | "stderr") && it.followed_by.as_deref().is_some_and(is_stream_attribute)
        });
        let hands_on_stream = uses_any("sys", "stdout stderr") && usage.uses_attribute(|it| it.name == "fileno");
        let has_streams =
            options.stdout.is_some() || redirects || usage.uses("os", "close") || pries || hands_on_stream;
        let reads_input = calls("input") || usage.uses("sys", "stdin");
        let has_file_objects = opens || execs || has_streams || reads_input || usage.uses("os", "fdopen");
        let has_files = (opens || execs || uses_any("os", OS_FILES) || uses_any("os.path", PATH_FILES))
            || (usage.uses_package("mmap") || usage.uses_package("fcntl"));
        let has_interrupts =
            usage.uses_package("signal") || uses_any("os", SENDERS) || calls_any(usage, "sys_trap interrupts_off");
        // With a global of one of these names, it may yet use the builtin first. A model keeps its states all the same.
        let [hides_open, hides_input] = ["open", "input"].map(|name| usage.binds(name) && usage.reads(name));
        Self {
            has_file_objects: has_file_objects || hides_open || hides_input,
            has_streams,
            execs,
            redirects,
            has_files: has_files || hides_open,
            has_interrupts,
            needs_process_table: has_file_objects || has_files || has_interrupts,
        }
    }

    pub fn add_to(self, options: &mut Options, usage: &Usage) {
        options.keeps_processes |= self.needs_process_table;
        options.has_files = self.has_files;
        options.has_interrupts = self.has_interrupts;
        options.switches_at_calls |= usage.uses("signal", "signal");
        options.reads_input |= self.execs || (usage.uses("os", "read") && options.input.is_some());
        options.ignored_signals = SIGPIPE_AND_SIGXFSZ;
        options.sees_slow_exits = usage.uses("signal", "SIGCHLD") || usage.uses("os", "WNOHANG");
        if self.has_interrupts {
            let may_send = usage.uses("signal", "SIGINT") && SENDERS.split(' ').any(|name| usage.uses("os", name));
            options.handled_signals = SIGINT;
            let has_source = SENDERS.split(' ').chain(["fork"]).any(|name| usage.uses("os", name))
                || ["alarm", "setitimer", "raise_signal"].iter().any(|name| usage.uses("signal", name))
                || ["multiprocessing", "concurrent"].iter().any(|name| usage.uses_package(name))
                || calls_any(usage, "sys_fork");
            options.unsent_signals = match (has_source, may_send) {
                (false, _) => SignalSet::MAX,
                (true, false) => SIGINT,
                (true, true) => 0,
            };
        }
    }

    /// Before the program is compiled.
    pub fn load(self, machine: &mut Machine, options: &mut Options) {
        options.has_files &= options.keeps_processes;
        options.has_buffers = self.has_file_objects && options.keeps_processes;
        if self.has_interrupts {
            machine.load_overlay("_interrupts");
        }
        if self.has_streams {
            machine.load_overlay("_streams");
            let device =
                options.stdout.map_or(Value::None, |it| Value::text(if it == Stdout::Tty { "tty" } else { "pipe" }));
            machine.call_aside(vec![machine.host_global("_open_streams"), device]);
        }
        if self.has_file_objects {
            machine.load_overlay("_files");
        }
        if self.execs {
            machine.load_overlay("_exec");
        }
    }
}

//! Which system a model runs on: what its code uses, what its `# tessera:` lines ask for, and what the caller does.

use num_bigint::BigInt;
use serde::Serialize;
use tessera_interpreter::source::{Problem, ProblemCode, Source, Usage};

use crate::host::KERNEL_NAMES;

const MOST_CRASHES: u32 = 100;

const MOSAIC_CALLS: &str = "sys_sched sys_spawn sys_fork sys_choose sys_write sys_bread sys_bwrite sys_sync sys_crash";
const THREADING: &str = "Thread Lock RLock Condition Semaphore BoundedSemaphore Event Barrier current_thread \
    main_thread get_ident active_count";
const QUEUE: &str = "Queue LifoQueue PriorityQueue SimpleQueue";
const OS: &str = "fork wait waitpid _exit getpid getppid pipe read write close";
/// A fenced block in lecture notes sets these on the same line.
const WIDGET_ATTRIBUTES: &str =
    "src define view trace step readonly lang theme playground task goal hint solution edit expect";

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub preempt: bool,
    pub tso: bool,
    pub crashes: u32,
    /// There is a `recover()` that nothing calls, and no power loss to start it.
    pub ignores_recover: bool,
    pub spurious: bool,
    pub racy: Vec<String>,
    /// Values for symbolic inputs, by name.
    #[serde(skip)]
    pub inputs: Vec<(String, BigInt)>,
    /// `library/_symbolic.py` is in use.
    pub is_symbolic: bool,
    /// The top level is the first thread's body.
    #[serde(skip)]
    pub is_script: bool,
    /// Threads can switch before each system call, as real processes can.
    #[serde(skip)]
    pub switches_at_calls: bool,
    /// `library/_kernel.py` is in use. Without it no thread can block, be preempted or buffer a store.
    #[serde(skip)]
    pub has_kernel: bool,
    /// The model could tell whether a queue counts its unfinished tasks.
    #[serde(skip)]
    pub counts_tasks: bool,
}

impl Options {
    /// `given` overrides the file.
    pub fn of(source: &Source, given: &[(String, String)]) -> Result<Self, Problem> {
        let usage = source.usage()?;
        let uses_any = |module: &str, names: &str| names.split(' ').any(|name| usage.uses(module, name));
        let mut options = Self { preempt: usage.uses("threading", "Thread"), ..Self::default() };
        for (line, text) in (1..).zip(source.text().lines()).chain(source.trailing_comments()) {
            for (name, value) in settings_in(text).into_iter().filter(|it| !is_among(WIDGET_ATTRIBUTES, it.0)) {
                options.set(name, value).map_err(|problem| Problem { line: Some(line), ..problem })?;
            }
        }
        given.iter().try_for_each(|(name, value)| options.set(name, value))?;

        let (uses_threading, forks) = (uses_any("threading", THREADING), usage.uses("os", "fork"));
        options.is_script = (uses_threading || forks)
            && !MOSAIC_CALLS.split(' ').any(|name| calls(&usage, name))
            && (!usage.binds("main") || usage.reads("main"));
        options.ignores_recover = options.crashes == 0 && usage.binds("recover") && !usage.reads("recover");
        options.switches_at_calls = options.preempt || forks;
        options.has_kernel = (options.preempt || options.tso || uses_threading)
            || (uses_any("queue", QUEUE) || uses_any("os", OS))
            || KERNEL_NAMES.iter().any(|name| calls(&usage, name));
        options.is_symbolic = calls(&usage, "sys_symbolic");
        // A misspelt name would leave its input open. A later input of one name is `x_2`, and names can be computed.
        let stem =
            |name: &str| name.trim_end_matches(|letter: char| letter == '_' || letter.is_ascii_digit()).to_owned();
        let is_quoted =
            |stem: String| ['\'', '"'].iter().any(|quote| source.text().contains(&format!("{quote}{stem}")));
        if let Some((name, _)) = options.inputs.iter().find(|it| !options.is_symbolic || !is_quoted(stem(&it.0))) {
            return Err(
                Problem::new(ProblemCode::Option, format!("The model has no symbolic input {name}.")).naming("inputs")
            );
        }
        options.counts_tasks = ["task_done", "unfinished_tasks", "join"].iter().any(|it| source.text().contains(it));
        Ok(options)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), Problem> {
        let problem = |message: String| Problem::new(ProblemCode::Option, message).naming(name);
        let wrong = |allowed: &str| problem(format!("The option {name} takes {allowed}, not '{value}'."));
        let switch = || match value.to_ascii_lowercase().as_str() {
            "" | "on" | "true" => Ok(true),
            "off" | "false" => Ok(false),
            _ => Err(wrong("on or off")),
        };
        match (name, value) {
            ("preempt", _) => self.preempt = switch()?,
            ("spurious", _) => self.spurious = switch()?,
            ("memory", "sc" | "tso") => self.tso = value == "tso",
            ("memory", _) => return Err(wrong("sc or tso")),
            ("crashes", _) => {
                let count = value.parse().ok().filter(|&count| count <= MOST_CRASHES);
                self.crashes = count.ok_or_else(|| wrong(&format!("a whole number up to {MOST_CRASHES}")))?;
            }
            ("racy", _) => {
                self.racy.extend(value.split(',').filter_map(|it| it.trim().rsplit('.').next()).map(Into::into))
            }
            ("inputs", _) => {
                let input = |pair: &str| {
                    pair.split_once('=').and_then(|it| Some((it.0.trim().into(), it.1.trim().parse().ok()?)))
                };
                let inputs: Option<_> = value.split(',').map(input).collect();
                self.inputs = inputs.ok_or_else(|| wrong("names and whole numbers, such as x=5,y=-1"))?;
            }
            _ => {
                return Err(problem(format!(
                    "There is no option '{name}'. There are preempt, memory, crashes, spurious, racy and inputs."
                )));
            }
        }
        Ok(())
    }
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

fn calls(usage: &Usage, name: &str) -> bool {
    usage.uses_builtin(name) || usage.uses("mosaic", name)
}

/// The names and values in a line such as `# tessera: preempt memory=tso racy="a, b"`.
fn settings_in(line: &str) -> Vec<(&str, &str)> {
    let marked = line.trim_start().strip_prefix('#').and_then(|rest| rest.trim_start().strip_prefix("tessera"));
    let Some(mut rest) = marked.and_then(|rest| rest.trim_start().strip_prefix([':', '：'])) else {
        return Vec::new();
    };
    let mut settings = Vec::new();
    let is_gap = |letter: char| letter.is_whitespace() || letter == ',';
    loop {
        rest = rest.trim_start_matches(is_gap);
        let (name, after) = rest.split_at(rest.find(|letter| is_gap(letter) || letter == '=').unwrap_or(rest.len()));
        if rest.is_empty() {
            return settings;
        }
        let value;
        (value, rest) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
            None => ("", after),
            Some(text) if text.starts_with(['"', '\'']) => text[1..].split_once(&text[..1]).unwrap_or((&text[1..], "")),
            Some(text) => text.split_once(char::is_whitespace).unwrap_or((text, "")),
        };
        settings.push((name, value.trim_end_matches(',')));
    }
}

/** The package's public types. They are kept apart from the engine's, which are free to change. */

/** The name of a choice: a number after `sys_crash()`, otherwise text such as `t2` or `choose 1`. */
export type Label = string | number;

export interface ModelOptions {
  /** As `-D`: text is read as a Python literal, or else as a string. */
  define?: Record<string, string | number>;
  /** These override the model's `# tessera:` line. */
  preempt?: boolean;
  memory?: 'sc' | 'tso' | 'pso';
  fairness?: 'weak' | 'strong';
  crashes?: number;
  stdout?: 'tty' | 'pipe' | 'unbuffered';
  spurious?: boolean;
  /** Fixes symbolic inputs, as a finding's `inputs` do. */
  inputs?: Values;
  /** What `input()` and `sys.stdin` read. Without it, a path that reads is `unsupported`. */
  stdin?: string;
  /** `sys.argv[1:]`. */
  args?: string[];
  /** The files in its directory, to import, open or exec: texts by path, such as `helper.py` or `data/in.txt`. */
  files?: Record<string, string>;
  /** Cuts loops and random draws to a size, such as `3` or `'3,6:2'`, as `options.shrink` of a result does. */
  shrink?: number | string;
}

export interface CheckOptions extends ModelOptions {
  maxStates?: number;
  /** In seconds. */
  timeout?: number;
  /** In megabytes. */
  maxMemory?: number;
  /** Searches a smaller graph with the same outputs and findings. */
  reduce?: boolean;
}

export interface VerifyOptions extends ModelOptions {
  /** In seconds: 10 by default. */
  timeout?: number;
  /** In megabytes. */
  maxMemory?: number;
}

export interface RunOptions extends ModelOptions {
  /** A whole number from 0 to 2^53 - 1. Random by default. */
  seed?: number;
  /** Without it, a run goes on after 10,000 steps: see `startDropped`. */
  maxSteps?: number;
  /** In seconds. */
  timeout?: number;
}

export interface Finding {
  /** Such as `assertion`, `deadlock` or `starvation`. */
  kind: string;
  line: number;
  /** The file that `line` is in, unless that is the main one. */
  file?: string;
  message: string;
  trace: Label[];
  /** Where the trace ends in a loop, the index at which the loop begins. */
  loopStart?: number;
  /** In a model with symbolic inputs, values for which it happens. */
  inputs?: Values;
}

/** Where a path ends at something that Tessera lacks, or at one of its own limits. It says nothing against the program. */
export interface Unsupported {
  line: number;
  /** The file that `line` is in, unless that is the main one. */
  file?: string;
  message: string;
  trace: Label[];
}

/** Those that were in force, whether from the code, from its `# tessera:` line or from the caller. */
export interface OptionsInForce {
  preempt: boolean;
  memory: 'sc' | 'tso' | 'pso';
  fairness: 'weak' | 'strong';
  crashes: number;
  /** Absent where it is unbuffered. */
  stdout?: 'tty' | 'pipe';
  spurious: boolean;
  racy: string[];
  inputs: Values;
  /** Absent unless the program is shrunk. */
  shrink?: string;
}

export interface CheckResult {
  states: number;
  edges: number;
  /** False if a limit stopped the search, or anything is `unsupported`. Only a complete search without findings means "no problems". */
  complete: boolean;
  outputCount: number;
  /** Sorted; the first 10,000, as far as they fit in 10 MB. */
  outputs: string[];
  findings: Finding[];
  unsupported: Unsupported[];
  /** Absent where unsupported syntax kept the model from being compiled. */
  options?: OptionsInForce;
}

/** A loop, a constant or a random draw that was made smaller. */
export interface Cut {
  line: number;
  /** The file that `line` is in, unless that is the main one. */
  file?: string;
  from: number;
  to: number;
  /** As code, such as `range(100000)`. */
  what: string;
}

export interface VerifyResult extends CheckResult {
  /** Only the first two rest on every path of the real program. */
  verdict: 'ok' | 'never-finishes' | 'findings' | 'ok-shrunk' | 'incomplete';
  /** With any, the verdict and the findings are those of the shrunk program. Their traces need `options.shrink`. */
  shrunk: Cut[];
  /** If not, `outputs` is empty and says nothing. */
  outputsListed: boolean;
  /** In an incomplete result, the variable with the most values. */
  grows?: { variable: string; line?: number; values: number };
}

export interface RunResult {
  seed: number;
  end: 'final' | 'failed' | 'unsupported' | 'blocked' | 'limit';
  trace: Label[];
  /** The run was too long to keep. `trace` is `'...'` and then its last steps, which `step` cannot follow. */
  startDropped?: true;
  /** The console at the end of the trace. */
  output: string;
  /** What the trace wrote to standard error, if anything. It is no part of `output`. */
  stderr?: string;
  findings: Finding[];
  unsupported: Unsupported[];
}

/** Names, each with the `repr` of its value. */
export type Values = Record<string, string>;

export interface State {
  /** The labels that can come next. */
  choices: Label[];
  output: string;
  /** The live threads, each at its innermost frame. `process` is an index into `heaps`. */
  threads: { name: string; function: string; line: number; file?: string; locals: Values; process: number }[];
  heaps: Values[];
  persisted: Values;
  buffered: Values;
  /** The start of each file, by path. Absent where there is none, or the program cannot open any. */
  files?: Values;
  /** The traceback, if a thread has just failed. */
  error?: string;
  /** What a thread has just met, if the path ends at something that Tessera lacks. */
  unsupported?: string;
}

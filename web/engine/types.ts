/** What crosses the WebAssembly boundary. `crates/wasm` produces these shapes. */

import type { SystemOptions } from './system.ts';

/** A state's handle. Equal states have one handle, valid only with the model that gave it. */
export type StateId = number;

/** The name of a choice: a number after `sys_crash()`, otherwise text. */
export type Label = string | number;

/** Values for `-D`, each the text of a Python literal or else a plain string. */
export type Defines = Record<string, string>;

/** Why a model cannot start, or an expression cannot be used. The engine throws these. */
export interface Problem {
  code:
    | 'syntax'
    | 'unsupported'
    | 'character'
    | 'empty'
    | 'limit'
    | 'no-main'
    | 'undefined-parameter'
    | 'unknown-define'
    | 'top-level'
    | 'option';
  /** A whole English sentence, without the line number. */
  message: string;
  line?: number;
  /** Counted from 1, in code points. */
  column?: number;
  /** The parameter, define or character in question. */
  name?: string;
  /** For `character`: the whole source with each such character in code replaced. */
  repaired?: string;
  /** For `top-level`: the exception. */
  failure?: Failure;
}

export interface Parameter {
  name: string;
  /** The constant's source text. Absent where the model uses the name without defining it. */
  value?: string;
  line: number;
}

export interface Failure {
  kind: 'assertion' | 'exception' | 'runaway';
  line: number;
  /** The traceback's last line, such as `ZeroDivisionError: division by zero`. */
  message: string;
  /** Python-style, on the user's lines. */
  traceback: string;
}

export interface Variable {
  name: string;
  /** Its `repr`, cut short with `…` when long. */
  text: string;
  /** Numbers of the objects in it that another variable of the process also reaches. */
  shared: number[];
}

export interface FrameView {
  function: string;
  line: number;
  locals: Variable[];
}

export interface ThreadView {
  /** Index into `processes`. */
  process: number;
  status: 'new' | 'live' | 'finished' | 'failed';
  /** Outermost first, the user's functions only. Empty once finished. */
  frames: FrameView[];
  /** Present while it is blocked. */
  obstacle?: Obstacle;
  /** Its store buffer, oldest first. */
  stores: Variable[];
}

export interface Obstacle {
  kind:
    | 'lock'
    | 'condition'
    | 'event'
    | 'semaphore'
    | 'barrier'
    | 'get'
    | 'put'
    | 'tasks'
    | 'join'
    | 'child'
    | 'read'
    | 'write';
  /** Of the lock or the like. */
  name?: string;
  /** The threads that could end the wait, where that is known. */
  holders: number[];
}

export interface Racer {
  thread: number;
  line: number;
  variable: string;
  isWrite: boolean;
}

/** The options that are in force. */
export interface System {
  preempt: boolean;
  tso: boolean;
  crashes: number;
  /** There is a `recover()` that nothing calls, and no power loss to start it. */
  ignoresRecover: boolean;
  spurious: boolean;
  isSymbolic: boolean;
}

export interface ProcessView {
  /** The id of its first thread. */
  pid: number;
  heap: Variable[];
  /** Module variables, without functions, classes and imports. */
  globals: Variable[];
  /** Its `state`, `parent`, exit `status` and pipes, once the model has more than one process or a pipe. */
  kernel: Variable[];
}

export interface StateView {
  id: StateId;
  status: 'first' | 'running' | 'final' | 'failed';
  /** Index into `threads`. Index 0 is `t1`. */
  current: number;
  threads: ThreadView[];
  processes: ProcessView[];
  console: string;
  persisted: Variable[];
  buffered: Variable[];
  failure?: Failure;
  choiceCount: number;
  /** What is known of the symbolic inputs, and values that fit it. */
  condition: string[];
  example: Variable[];
  /** Steps from the start, once the search has reached it. */
  depth?: number;
  /** In a deadlock or livelock that the search has found. */
  stuck: boolean;
  /** Every path from here meets a finding. False until `tint` has run. */
  doomed: boolean;
}

export type Action =
  | { call: 'main' | 'sched' | 'sync' | 'exit' | 'other' }
  | { call: 'spawn'; child: number }
  | { call: 'fork'; child: number }
  | { call: 'choose'; item: string }
  | { call: 'write'; text: string }
  | { call: 'bread' | 'bwrite'; key: string; value: string }
  | { call: 'flush'; variable: string; value: string }
  | { call: 'crash' | 'power'; keeps: string[]; loses: string[] };

/** An edge. `thread` and an action's `child` are indices: thread 1 is `t2`, with the id 1002. */
export interface Step {
  from: StateId;
  to: StateId;
  label: Label;
  /** The thread that runs. */
  thread: number;
  /** The line from which it runs on. */
  line: number;
  action: Action;
}

export interface Change {
  scope: 'local' | 'heap' | 'global' | 'console' | 'buffered' | 'persisted' | 'store';
  /** The thread's index for a local, the process's for heap and globals, otherwise 0. */
  owner: number;
  name: string;
  /** Absent where it was not set. For the console, `after` is the appended text. */
  before?: string;
  after?: string;
}

export interface StepDetail {
  changes: Change[];
  /** The distinct lines that ran, in order. */
  lines: number[];
  /** The thread ended in this step. */
  finishes: boolean;
}

/** A moment inside a step, just before `line` runs. Its state can be viewed, but has no choices. */
export interface LineStop {
  line: number;
  state: StateId;
}

export interface Replay {
  steps: Step[];
  /** Index of the first label that is not a choice. `steps` goes as far as that. */
  mismatch?: number;
}

export interface Run {
  steps: Step[];
  end: 'final' | 'failed' | 'blocked' | 'limit';
}

export interface Limits {
  maxStates?: number;
  /** Of searching in all, earlier slices included. */
  maxSeconds?: number;
  maxBytes?: number;
}

export interface Progress {
  /** `searching` asks for another slice. A search stopped by a limit goes on under a higher one. */
  status: 'searching' | 'complete' | 'states' | 'time' | 'memory' | 'solver';
  states: number;
  edges: number;
  depth: number;
  outputCount: number;
  /** Grows as findings appear, so that the caller knows when `report` is worth asking for. */
  findingCount: number;
  seconds: number;
  bytes: number;
  /** Present after `reduce`. */
  reductions?: Reductions;
}

/** Which are in use, besides the two that always are. */
export type Reductions = Record<'deadVariables' | 'symmetry' | 'partialOrder', boolean>;

export interface Samples {
  runs: number;
  steps: number;
  unfinished: number;
  outputCount: number;
  /** The most frequent first. Only the first few hundred that were seen have a trace. */
  outputs: { text: string; runs: number; trace: Label[] }[];
  findings: Finding[];
}

export interface StuckThread {
  thread: number;
  function: string;
  line: number;
  /** The shared variables that it keeps reading, such as `heap.locked`. */
  waitsOn: Variable[];
  obstacle?: Obstacle;
}

export type FindingDetail =
  | { kind: 'assertion' | 'exception' | 'runaway'; failure: Failure; thread?: number; property?: string }
  /** Each thread of `cycle` waits for the next, and the last for the first. */
  | { kind: 'deadlock' | 'livelock'; threads: StuckThread[]; cycle: number[] }
  | { kind: 'race'; racers: Racer[] }
  | { kind: 'invariant'; property: string; read: Variable[] }
  | { kind: 'at_end'; property: string; read: Variable[]; neverEnds: boolean }
  | { kind: 'unreachable'; property: string }
  | {
      kind: 'starvation';
      property: string;
      read: Variable[];
      /** Who never gets on. Empty, with no loop, where the property is false in a final state. */
      threads: StuckThread[];
    };

export type Finding = FindingDetail & {
  line: number;
  /** English. */
  message: string;
  trace: Label[];
  /** For a lasso, the index in `trace` at which the loop begins. */
  loopStart?: number;
  /** Values of the symbolic inputs for which it happens. */
  inputs: Variable[];
};

export interface Report {
  /** Only a complete search without findings means "no problems". */
  complete: boolean;
  findings: Finding[];
  /** The shortest way to each `@reachable` function that is true somewhere. */
  witnesses: { property: string; line: number; trace: Label[] }[];
  properties: { name: string; kind: 'invariant' | 'at_end' | 'reachable' | 'always_eventually'; line: number }[];
  /** Complete, and no path ends or fails. */
  neverFinishes: boolean;
}

export interface OutcomeQuery {
  /** Group final states by this expression's value, not by their console. */
  expression?: string;
  /** Keep the rows whose text contains this. */
  filter?: string;
  offset: number;
  count: number;
  /** Only a complete search of the full graph has them, and no symbolic model. */
  probabilities?: boolean;
  /** Leaves the rows' states out, which are costly after a reduced search. */
  textsOnly?: boolean;
}

export interface Outcomes {
  /** Rows that pass the filter. */
  total: number;
  /** Sorted by text. `state` is the nearest final state with it: see `pathTo`. */
  rows: { text: string; state: StateId; probability?: number }[];
  neverFinishing?: number;
  failing?: number;
}

export interface Matches {
  count: number;
  nearest?: StateId;
}

export type Evaluation = { text: string; truthy: boolean } | { error: string };

export interface CallNode {
  function: string;
  calls: number;
  /** Steps in which it was on the stack. Instructions include those of its callees. */
  steps: number;
  instructions: number;
  children: CallNode[];
}

export interface CallRecord {
  /** Index of the step in which the call was made. */
  step: number;
  thread: number;
  depth: number;
  line: number;
  system: boolean;
  /** Such as `xchg(1)`. */
  call: string;
  /** Absent where it has not returned by the end of the trace. */
  result?: string;
}

export interface TraceProfile {
  threads: { thread: number; root: CallNode }[];
  log: CallRecord[];
  /** The log stops at its limit. */
  truncated: boolean;
}

export interface GraphProfile {
  /** Each line with code in a function, and the number of edges that run it: 0 where no path does. */
  lines: { line: number; edges: number }[];
  /** Most distinct values first. */
  variables: { name: string; distinct: number }[];
  /** False where the search was incomplete or too large to profile whole: 0 then proves nothing. */
  exhaustive: boolean;
}

/** A compiled model and its search. Calls are synchronous. */
export interface Model {
  first(): StateId;
  options(): System;
  state(id: StateId): StateView;
  /** A page of a state's choices. Works with no search. */
  choices(id: StateId, offset: number, count: number): Step[];
  replay(labels: Label[]): Replay;
  /** One path from the first state, each choice uniformly at random. The seed is below 2^53. */
  run(seed: number, maxSteps: number): Run;
  detail(from: StateId, label: Label): StepDetail;
  lineStops(from: StateId, label: Label): LineStop[];
  /** A watch expression in each state. It sees the running thread's locals, heap and globals. */
  evaluate(expression: string, ids: StateId[]): Evaluation[];
  profileTrace(labels: Label[]): TraceProfile;

  /** Starts the breadth-first search or goes on with it, for about `sliceMs`. */
  search(limits: Limits, sliceMs: number): Progress;
  /** From now on `search` explores a reduced graph. `find`, `depths`, `tint` and `profileGraph` stay with the full one. */
  reduce(): void;
  beginSampling(seed: number): void;
  /** Goes on towards this many runs. Gives their number, or nothing once memory is full. */
  sample(runs: number, sliceMs: number): number | undefined;
  samples(): Samples;
  /** What the search is sure of so far. */
  report(): Report;
  /** What one path shows: a failed thread or a false property. */
  reportPath(labels: Label[]): Finding[];
  outcomes(query: OutcomeQuery): Outcomes;
  find(expression: string): Matches;
  /** A shortest trace with few thread switches, if the search has reached the state. */
  pathTo(id: StateId): Label[] | undefined;
  /** The number of states at each depth. */
  depths(): Uint32Array;
  /** Works out `doomed` for the states searched so far. */
  tint(): void;
  profileGraph(): GraphProfile;

  /** Starts writing the searched graph or, given labels, that one path. */
  beginExport(format: 'json' | 'dot', path?: Label[]): void;
  /** The next piece of the export, as UTF-8, until there is none. */
  nextChunk(): Uint8Array | undefined;
  free(): void;
}

/** The exports of the generated module `generated/tessera.js`, besides its `init`. */
export interface Engine {
  /** Throws a `Problem`. */
  compile(source: string, defines: Defines, options: SystemOptions): Model;
  /** Empty for a source that does not parse. */
  parameters(source: string): Parameter[];
}

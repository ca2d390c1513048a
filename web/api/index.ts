/** The package's API, for browsers and Node. */
import { isFiles, isWords } from '../engine/invocation.ts';
import { publicPlace } from '../engine/lines.ts';
import { type SystemOptions, systemOf } from '../engine/system.ts';
import { TimeLimit } from '../engine/time-limit.ts';
import type { Defines, Model, StateId } from '../engine/types.ts';
import { VERIFY_SECONDS } from '../engine/verify/evidence.ts';
import { withAdvice } from '../i18n/advice.ts';
import { compile, Unstarted } from './compile.ts';
import { checkModel, checkResult, MAX_MEMORY_MB, MEGABYTE, randomSeed, runModel, runResult } from './explore.ts';
import { loadEngineFor } from './load.ts';
import { values } from './results.ts';
import type {
  CheckOptions,
  CheckResult,
  Label,
  ModelOptions,
  RunOptions,
  RunResult,
  State,
  VerifyOptions,
  VerifyResult,
} from './types.ts';
import { verifyModel, verifyResult } from './verify.ts';

export { ModelError } from './model-error.ts';
export type * from './types.ts';

/** Tries every path. The search yields to the event loop as it goes. */
export async function check(source: string, options: CheckOptions = {}): Promise<CheckResult> {
  const { maxStates, reduce, maxMemory = MAX_MEMORY_MB } = options;
  requireWhole('maxStates', maxStates, 1);
  requireWhole('maxMemory', maxMemory, 1);
  const maxBytes = Math.min(maxMemory, MAX_MEMORY_MB) * MEGABYTE;
  return withModel(source, options, options.timeout, async (model, limit) =>
    checkResult(model, await checkModel(model, { maxStates, maxBytes, limit, reduce }, pause)),
  ).catch(resultIfUnstarted);
}

/** Says whether anything is wrong, by whatever works in the time. It yields to the event loop as it goes. */
export async function verify(source: string, options: VerifyOptions = {}): Promise<VerifyResult> {
  const { timeout = VERIFY_SECONDS, maxMemory = MAX_MEMORY_MB } = options;
  requireWhole('maxMemory', maxMemory, 1);
  if (timeout === Infinity) throw new RangeError('timeout must be finite.');
  const maxBytes = (Math.min(maxMemory, MAX_MEMORY_MB) * MEGABYTE) / 3;
  return withModel(source, options, timeout, async (model, limit) =>
    verifyResult(model, await verifyModel(model, { source, ...setupOf(options), maxBytes, seed: 0 }, limit, pause)),
  ).catch((error) => {
    if (error instanceof Unstarted) return error.verified;
    throw error;
  });
}

/** Follows one path, taking each choice uniformly at random. A long one goes on in time slices, and keeps only its end. */
export async function run(source: string, options: RunOptions = {}): Promise<RunResult> {
  requireWhole('seed', options.seed, 0);
  requireWhole('maxSteps', options.maxSteps, 0);
  const { seed = randomSeed(), maxSteps, timeout } = options;
  return withModel(source, options, timeout, async (model, limit) =>
    runResult(await runModel(model, limit, { seed, maxSteps }, pause)),
  ).catch((error) => {
    const { unsupported } = resultIfUnstarted(error);
    return {
      seed,
      end: unsupported.length > 0 ? 'unsupported' : 'limit',
      trace: [],
      output: '',
      findings: [],
      unsupported,
    };
  });
}

/** The state that a trace leads to. The empty trace gives the first state. */
export async function step(source: string, trace: Label[], options: ModelOptions = {}): Promise<State> {
  return withModel(source, options, undefined, (model) => {
    const { steps, mismatch } = model.replay(trace);
    if (mismatch !== undefined) {
      throw new RangeError(`Step ${mismatch + 1} of the trace, ${JSON.stringify(trace[mismatch])}, is not a choice.`);
    }
    return describeState(model, steps.at(-1)?.to ?? model.first());
  });
}

function resultIfUnstarted(error: unknown): CheckResult {
  if (error instanceof Unstarted) return error.result;
  throw error;
}

/** Browsers slow timers down, above all in a background tab. A message has no such delay. */
function pause(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = () => {
      port1.close();
      resume();
    };
    port2.postMessage(null);
  });
}

function setupOf(options: ModelOptions): { defines: Defines; options: SystemOptions } {
  const defines = Object.entries(options.define ?? {}).map(([name, value]) => {
    if (typeof value === 'string' || Number.isFinite(value)) return [name, String(value)];
    throw new TypeError(`define.${name} must be a number, or a literal in a string.`);
  });
  const { stdin = '', args = [], files = {} } = options;
  if (typeof stdin !== 'string') throw new TypeError('stdin must be a string.');
  if (!isWords(args)) throw new TypeError('args must be an array of strings.');
  if (!isFiles(files)) throw new TypeError('files must be an object that has a string for each path.');
  const inputs = Object.entries(options.inputs ?? {}).map((pair) => pair.join('='));
  return {
    defines: Object.fromEntries(defines),
    options: systemOf({ ...options, inputs: inputs.join() || undefined }),
  };
}

async function withModel<T>(
  source: string,
  options: ModelOptions,
  timeout: number | undefined,
  use: (model: Model, limit: TimeLimit) => T | Promise<T>,
): Promise<T> {
  if (typeof source !== 'string') throw new TypeError("The model's source must be a string.");
  if (timeout !== undefined && !(timeout > 0)) throw new RangeError('timeout must be a number above 0.');
  await loadEngineFor(source);
  const limit = new TimeLimit(timeout);
  const setup = setupOf(options);
  const model = compile(source, setup.defines, setup.options, limit);
  try {
    return await use(model, limit);
  } finally {
    model.free();
  }
}

function requireWhole(name: string, value: number | undefined, least: number): void {
  if (value === undefined || (Number.isSafeInteger(value) && value >= least)) return;
  throw new RangeError(`${name} must be a whole number, ${least} or more.`);
}

function describeState(model: Model, id: StateId): State {
  const state = model.state(id);
  return {
    choices: model.choices(id, 0, state.choiceCount).map((choice) => choice.label),
    output: state.console,
    threads: state.threads.flatMap(({ frames, process }, index) =>
      frames.slice(-1).map((frame) => ({
        name: `t${index + 1}`,
        function: frame.function,
        ...publicPlace(frame),
        locals: values(frame.locals),
        process,
      })),
    ),
    heaps: state.processes.map((process) => values(process.heap)),
    persisted: values(state.persisted),
    buffered: values(state.buffered),
    ...(state.files.length > 0 && { files: values(state.files) }),
    ...(state.failure &&
      (state.status === 'unsupported'
        ? { unsupported: withAdvice(state.failure.message, 'en') }
        : { error: state.failure.traceback })),
  };
}

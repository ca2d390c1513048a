/** Compiles and searches a model as the flags ask. */
import { totalmem } from 'node:os';
import { dirname, join } from 'node:path';
import { compile, Unstarted } from '../api/compile.ts';
import { type Checked, checkModel, MAX_MEMORY_MB, MEGABYTE, REPORT_GRACE } from '../api/explore.ts';
import { ModelError } from '../api/model-error.ts';
import { allOutputs, type Output } from '../engine/conformance.ts';
import { sourceOf } from '../engine/source-lines.ts';
import type { TimeLimit } from '../engine/time-limit.ts';
import type { Model } from '../engine/types.ts';
import { type Job, UsageError } from './options.ts';
import { ProgressLine } from './progress.ts';
import { displayName } from './streams.ts';
import { sources } from './trace.ts';

type Flags = Omit<Job, 'command'>;

/** Needs the engine to be started. Throws `Unstarted` where the model is not to blame. */
export function compileJob({ file, defines, system }: Flags, source: string, limit: TimeLimit): Model {
  try {
    const model = compile(source, defines, system, limit);
    sources.set(model, sourceOf(source, system.files));
    return model;
  } catch (error) {
    if (!(error instanceof ModelError) || error instanceof Unstarted) throw error;
    const name = error.file ? join(dirname(file), error.file) : displayName(file);
    const place = name + (error.line === undefined ? '' : `, line ${error.line}`);
    throw new UsageError(`${place}: ${error.message}\n${error.traceback ?? ''}`);
  }
}

/** In bytes, for each of so many checks. */
export const memoryBudget = ({ maxMemory }: Pick<Job, 'maxMemory'>, checks = 1): number =>
  Math.min(maxMemory ?? Math.floor(totalmem() / 2 / checks / MEGABYTE), MAX_MEMORY_MB) * MEGABYTE;

export async function searchJob(model: Model, job: Flags, limit: TimeLimit): Promise<Checked> {
  const search = { maxStates: job.maxStates, maxBytes: memoryBudget(job), limit, reduce: job.reduce };
  const line = new ProgressLine();
  const checked = await checkModel(model, search, (progress) => line.show(progress));
  line.clear();
  return checked;
}

export interface Outputs extends Checked {
  model: Model;
  outputs: Output[];
  /** The model has no others. */
  complete: boolean;
}

export async function outputsOfJob(job: Flags, source: string, limit: TimeLimit): Promise<Outputs> {
  const model = compileJob(job, source, limit);
  const checked = await searchJob(model, job, limit);
  const { outputs, isWhole } = limit.within(() => allOutputs(model), REPORT_GRACE);
  return { ...checked, model, outputs, complete: checked.report.complete && isWhole };
}

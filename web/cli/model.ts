/** Compiles and searches a model as the flags ask. */
import { totalmem } from 'node:os';
import { compile } from '../api/compile.ts';
import { type Checked, checkModel, MAX_MEMORY_MB, MEGABYTE } from '../api/explore.ts';
import { ModelError } from '../api/model-error.ts';
import type { Model } from '../engine/types.ts';
import { startEngine } from './engine.ts';
import { type Job, UsageError } from './options.ts';
import { ProgressLine } from './progress.ts';
import { displayName } from './streams.ts';

type Flags = Omit<Job, 'command'>;

export function compileJob({ file, defines, system }: Flags, source: string): Model {
  startEngine();
  try {
    return compile(source, defines, system);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    const place = displayName(file) + (error.line === undefined ? '' : `, line ${error.line}`);
    throw new UsageError(`${place}: ${error.message}\n${error.traceback ?? ''}`);
  }
}

export async function searchJob(model: Model, job: Flags): Promise<Checked> {
  const megabytes = Math.min(job.maxMemory ?? Math.floor(totalmem() / 2 / MEGABYTE), MAX_MEMORY_MB);
  const limits = { maxStates: job.maxStates, maxSeconds: job.timeout, maxBytes: megabytes * MEGABYTE };
  if (job.reduce) model.reduce();
  const line = new ProgressLine();
  const checked = await checkModel(model, limits, (progress) => line.show(progress));
  line.clear();
  return checked;
}

/** `tessera grade`: marks submissions side by side, each in a thread of its own. */
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { languageOf } from '../../engine/engines.ts';
import { withInvocation } from '../invocation.ts';
import { memoryBudget } from '../model.ts';
import { type Grade, UsageError } from '../options.ts';
import { ProgressLine } from '../progress.ts';
import { displayName, readSource, writeOut } from '../streams.ts';
import type { Errand, Marked } from './marking.ts';
import { REPORTS } from './reports.ts';
import { isOfModule, wantedBy } from './submission.ts';

/** The engine keeps to its limit. This is for a thread that hangs all the same. */
const GRACE_SECONDS = 5;

function markApart(errand: Errand): Promise<Marked> {
  const worker = new Worker(new URL('grader.js', import.meta.url), { workerData: errand });
  let timer: NodeJS.Timeout;
  return new Promise<Marked>((resolve) => {
    const giveUp = (message: string) => resolve({ file: errand.file, result: 'incomplete', message, findings: [] });
    const milliseconds = Math.min((errand.job.timeout + GRACE_SECONDS) * 1000, 2 ** 31 - 1);
    timer = setTimeout(giveUp, milliseconds, 'The check did not stop in time, and was ended.');
    worker.on('message', resolve).on('error', ({ message }) => giveUp(`Tessera itself failed: ${message}`));
  }).finally(() => {
    clearTimeout(timer);
    return worker.terminate();
  });
}

async function markAll(job: Grade, harness: string): Promise<Marked[]> {
  const { submissions } = job;
  const threads = Math.min(job.jobs ?? availableParallelism(), submissions.length);
  const maxBytes = memoryBudget(job, threads);
  const [waiting, line, marked] = [submissions.entries(), new ProgressLine(), [] as Marked[]];
  const work = async (): Promise<void> => {
    for (const [place, file] of waiting) {
      marked[place] = await markApart({ job, harness, file, maxBytes });
      line.showMarked(marked.filter(Boolean).length, submissions.length);
    }
  };
  line.showMarked(0, submissions.length);
  await Promise.all(Array.from({ length: threads }, work));
  line.clear();
  return marked;
}

export async function grade(request: Grade): Promise<number> {
  const harness = await readSource(request.file, 'a harness');
  const job = await withInvocation(request, harness, isOfModule);
  if (languageOf(harness) === 'python' && !wantedBy(harness, { '': harness, ...job.system.files }).some(isOfModule))
    throw new UsageError(`${displayName(job.file)} never imports the module submission. The harness comes first.`);
  const marked = await markAll(job, harness);
  await writeOut([await REPORTS[job.format](marked, job, harness)]);
  const has = (...results: string[]): boolean => marked.some(({ result }) => results.includes(result));
  return has('fail', 'error') ? 1 : has('unsupported', 'incomplete') ? 3 : 0;
}

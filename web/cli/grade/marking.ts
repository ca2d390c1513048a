/** Marks one submission. */
import { compile, Unstarted } from '../../api/compile.ts';
import { ModelError } from '../../api/model-error.ts';
import { publicUnsupported } from '../../api/results.ts';
import { verifyModel } from '../../api/verify.ts';
import type { SystemOptions } from '../../engine/system.ts';
import { TimeLimit } from '../../engine/time-limit.ts';
import type { Finding, Unsupported } from '../../engine/types.ts';
import { type Mark, markOf } from '../../engine/verify/mark.ts';
import { englishLine } from '../../i18n/places.ts';
import { type Grade, UsageError } from '../options.ts';
import { count } from '../text.ts';
import { optionsWith } from './submission.ts';

export interface Errand {
  job: Grade;
  harness: string;
  file: string;
  maxBytes: number;
}

export interface Marked {
  file: string;
  result: Mark;
  /** Why, in a sentence or two. */
  message: string;
  findings: Finding[];
  /** Those under which the traces replay. */
  options?: SystemOptions;
}

const placed = ({ line, file = 'the harness', message }: { line?: number; file?: string; message: string }): string =>
  line === undefined ? message : `At ${englishLine({ line, file })}: ${message}`;

/** Its top level fails, or it lacks what the harness takes from it. */
const stopsHarness = ({ failure }: Finding): boolean =>
  failure !== undefined &&
  (/^ {2}File "submission[./].*, in <module>$/m.test(failure.traceback) ||
    /^(ImportError: .* from|AttributeError: module) 'submission/.test(failure.message));

/** The harness uses something in C that the submission was to define. */
const undefinedName = ({ message, file }: Unsupported): string | undefined =>
  file === undefined ? /^the ((?:function|variable) \S+) is not supported/.exec(message)?.[1] : undefined;

async function check({ job, harness, maxBytes }: Errand, options: SystemOptions): Promise<Omit<Marked, 'file'>> {
  const limit = new TimeLimit(job.timeout);
  const model = compile(harness, job.defines, options, limit);
  const task = { source: harness, defines: job.defines, options, maxBytes: maxBytes / 2, seed: job.seed ?? 0 };
  const verified = await verifyModel(model, task, limit, () => {}, ['exact', 'hunt']);
  const { unsupported, basis, cuts } = verified;
  // That no run ends has no trace, and is only the effect of whatever has one.
  const findings = verified.findings.toSorted((a, b) => Number(a.trace.length === 0) - Number(b.trace.length === 0));
  const [result, states] = [markOf(verified), count(basis?.progress?.states ?? 0, 'state')];
  const [stop, missing] = [findings.find(stopsHarness), unsupported.map(undefinedName).find(Boolean)];
  if (stop) return { result: 'error', message: stop.message, findings };
  if (result === 'unsupported' && missing)
    return { result: 'error', message: `The harness needs the ${missing}, which nothing defines.`, findings };
  const messages = {
    pass: () => `No problems found in ${states}.`,
    fail: () => (findings[0] ? findings[0].message : 'No run ends, and no @always_eventually function asks for less.'),
    unsupported: () => placed(publicUnsupported(unsupported[0])),
    incomplete: () =>
      cuts.length > 0
        ? `Only some of the values of \`${cuts[0].what}\` on ${englishLine(cuts[0])} were tried.`
        : `Nothing is wrong in the first ${states}. Allow more with --timeout or --max-memory.`,
  };
  return { result, message: messages[result](), findings };
}

function refusal(error: unknown): Omit<Marked, 'file'> {
  if (error instanceof Unstarted) {
    const [lack] = error.result.unsupported;
    return lack
      ? { result: 'unsupported', message: placed(lack), findings: [] }
      : { result: 'incomplete', message: error.message, findings: [] };
  }
  if (!(error instanceof ModelError || error instanceof UsageError)) throw error;
  return { result: 'error', message: placed(error), findings: [] };
}

/** Needs the harness's engine to be started. */
export async function mark(errand: Errand): Promise<Marked> {
  const { job, harness, file } = errand;
  let options: SystemOptions | undefined;
  try {
    options = await optionsWith(job, harness, file);
    return { file, options, ...(await check(errand, options)) };
  } catch (error) {
    return { file, options, ...refusal(error) };
  }
}

/** The ways of finding out whether anything is wrong. Each yields after every slice of work, with news if it has any. */
import { engineFor } from '../engines.ts';
import type { SystemOptions } from '../system.ts';
import { TimeLimit } from '../time-limit.ts';
import type { Defines, Model, Progress, Report } from '../types.ts';
import { type Evidence, verdictOfClean } from './evidence.ts';

const SLICE_MS = 25;
/** The seconds that details may take, of findings and of what grows. */
const DETAILS_SECONDS = 0.3;
const SIZES = [2, 3, 4, 6, 10, 20, 50];
/** A search that has cut nothing by then is just the exact one again. */
const SECONDS_UNTIL_A_CUT = 0.3;

/** Some work cannot pause. A slice that takes this long is thrown away, and the next may take twice as long. */
const FIRST_LONGEST_SLICE = 0.4;

export interface Task {
  source: string;
  defines: Defines;
  options: SystemOptions;
  seconds: number;
  /** For each search. */
  maxBytes: number;
  seed: number;
}

export type Way = Generator<Evidence | undefined, void>;
type Searching = Generator<Evidence | undefined, { progress: Progress; report: Report }>;

/** A program that has no first state in this time, or no longer has one when shrunk, gives no evidence. */
function* withModel<T>(
  { source, defines, options }: Task,
  limit: TimeLimit,
  use: (model: Model) => Generator<Evidence | undefined, T>,
): Generator<Evidence | undefined, T | undefined> {
  let model: Model;
  try {
    model = limit.within(() => engineFor(source).compile(source, defines, options));
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    return undefined;
  }
  try {
    return yield* use(model);
  } finally {
    model.free();
  }
}

/** Searches without the console, until the end, a limit, or `isPointless`. */
function* search(
  model: Model,
  { maxBytes }: Task,
  limit: TimeLimit,
  news: (progress: Progress, report: Report) => Evidence | undefined,
  isPointless: (progress: Progress) => boolean = () => false,
): Searching {
  const report = (): Report =>
    new TimeLimit(Math.max(limit.remaining, 0) + DETAILS_SECONDS).within(() => model.report());
  limit.within(() => model.reduceQuietly());
  for (let [seconds, known, longest] = [0, 0, FIRST_LONGEST_SLICE]; ; ) {
    const progress = model.search({ maxBytes, maxSeconds: seconds + Math.min(longest, limit.remaining) }, SLICE_MS);
    const isOverlong = progress.status === 'time' && limit.remaining > 0;
    if ((progress.status !== 'searching' && !isOverlong) || isPointless(progress))
      return { progress, report: report() };
    yield progress.findingCount > known ? news(progress, report()) : undefined;
    [seconds, known, longest] = [progress.seconds, progress.findingCount, isOverlong ? 2 * longest : longest];
  }
}

/** Every path of the program as it is. */
function exact(task: Task, limit: TimeLimit): Way {
  return withModel(task, limit, function* (model) {
    const news = (progress: Progress, report: Report): Evidence => ({ way: 'exact', progress, ...report });
    const { progress, report } = yield* search(model, task, limit, news);
    const isUnexplored = ['time', 'memory'].includes(progress.status);
    const growth = isUnexplored ? new TimeLimit(DETAILS_SECONDS).within(() => model.growth()) : undefined;
    yield { ...news(progress, report), growth };
  });
}

/** Some paths of the program as it is: sampled ones, and those with few preemptions. */
function hunt(task: Task, limit: TimeLimit): Way {
  return withModel(task, limit, function* (model) {
    model.beginHunting(task.seed);
    for (let [hasBounded, longest] = [true, FIRST_LONGEST_SLICE]; limit.remaining > 0; ) {
      const slice = new TimeLimit(Math.min(longest, limit.remaining));
      const runs = slice.within(() => model.sample(Number.MAX_SAFE_INTEGER, SLICE_MS));
      if (hasBounded) hasBounded = slice.within(() => model.boundPreemptions(SLICE_MS));
      if (slice.remaining <= 0) longest *= 2;
      if (runs === undefined) return;
      const [findings, unsupported] = model.sampledFindings();
      yield { way: 'hunt', runs, findings, unsupported };
    }
  });
}

/** Says whether a larger size is worth trying, and nothing if this one was too large. */
function shrunkTo(size: number, task: Task, limit: TimeLimit): Generator<Evidence | undefined, boolean | undefined> {
  const shrink = String(size);
  return withModel({ ...task, options: { ...task.options, shrink } }, limit, function* (model) {
    const news = (progress: Progress, report: Report): Evidence | undefined => {
      const hasNews = report.cuts.length > 0 && (report.findings.length > 0 || verdictOfClean(report) === 'ok-shrunk');
      return hasNews ? { way: 'shrunk', progress, shrink, ...report } : undefined;
    };
    const cutsNothing = ({ seconds }: Progress): boolean => seconds > SECONDS_UNTIL_A_CUT && !model.hasCuts();
    const { progress, report } = yield* search(model, task, limit, news, cutsNothing);
    yield news(progress, report);
    if (report.cuts.length === 0 || report.findings.length > 0 || progress.status === 'unsupported') return false;
    return report.coversShrunk || undefined;
  });
}

/** Every path of ever larger shrunk programs. */
function* shrunk(task: Task, limit: TimeLimit): Way {
  for (const size of SIZES) {
    const isFirst = size === SIZES[0];
    const goesOn = yield* shrunkTo(size, task, isFirst ? new TimeLimit(limit.remaining * 0.7) : limit);
    if (goesOn === undefined && isFirst) yield* shrunkTo(1, task, limit);
    if (!goesOn) return;
  }
}

export const WAYS = { exact, hunt, shrunk };
export type WayName = keyof typeof WAYS;

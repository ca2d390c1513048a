/** What each way has shown, and the verdict that it all comes to. */
import type { Cut, Finding, Growth, Progress, Report, System, Unsupported } from '../types.ts';
import type { WayName } from './ways.ts';

/** How long a verdict may take, unless the user says otherwise. */
export const VERIFY_SECONDS = 10;

export interface Evidence extends Partial<Report> {
  /** `listed` is a search that keeps the console, and so knows the outputs. */
  way: 'listed' | 'exact' | 'hunt' | 'shrunk';
  findings: Finding[];
  unsupported: Unsupported[];
  progress?: Progress;
  /** The option under which the traces replay. */
  shrink?: string;
  runs?: number;
  growth?: Growth;
}

/** The latest of each way. */
export type Dossier = Partial<Record<Evidence['way'], Evidence>>;

export interface Conclusion {
  verdict: 'ok' | 'never-finishes' | 'findings' | 'ok-shrunk' | 'incomplete';
  findings: Finding[];
  unsupported: Unsupported[];
  /** Those of the program that the verdict is about. */
  cuts: Cut[];
  /** What the verdict rests on, above all. */
  basis?: Evidence;
  /** No further work could change it. */
  isSettled: boolean;
}

/** The shortest for each key. */
function shortest<T extends { trace: unknown[] }>(all: T[], keyOf: (item: T) => string): T[] {
  const sorted = all.toSorted((one, other) => one.trace.length - other.trace.length);
  return sorted.filter((item, index) => sorted.findIndex((other) => keyOf(other) === keyOf(item)) === index);
}

export function conclude({ listed, exact, hunt, shrunk }: Dossier): Conclusion {
  const searches = [listed, exact].filter((it) => it !== undefined);
  const whole = searches.find(({ progress }) => ['complete', 'shrunk', 'unsupported'].includes(progress?.status ?? ''));
  const witnesses = whole ? [whole] : [...searches, ...(hunt ? [hunt] : [])];
  const found = shortest(
    witnesses.flatMap((it) => it.findings),
    ({ kind, line }) => `${kind} ${line}`,
  );
  const unsupported = shortest(
    witnesses.flatMap((it) => it.unsupported),
    ({ line }) => String(line),
  );
  const finder = witnesses.find((it) => it.findings.includes(found[0]));
  const basis = whole ?? finder ?? shrunk ?? exact ?? listed;
  const findings = found.length > 0 ? found : (basis?.findings ?? []);
  const verdict = findings.length > 0 ? 'findings' : unsupported.length > 0 ? 'incomplete' : verdictOfClean(basis);
  return { verdict, findings, unsupported, cuts: basis?.cuts ?? [], basis, isSettled: whole !== undefined };
}

export function verdictOfClean({
  complete,
  neverFinishes,
  coversShrunk,
  leftOut,
}: Partial<Report> = {}): Conclusion['verdict'] {
  if (complete) return neverFinishes ? 'never-finishes' : 'ok';
  // With a deadlock or an exception left out, too little of the program has run to say that it is fine.
  return coversShrunk && leftOut?.every(({ kind }) => kind === 'assertion') ? 'ok-shrunk' : 'incomplete';
}

/** A program that its author has shrunk has only the first, which knows what to make of the cuts. */
export const waysFor = ({ shrink }: System): WayName[] => (shrink ? ['exact'] : ['exact', 'hunt', 'shrunk']);

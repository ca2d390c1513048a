/** Marks a `fix` task as `tessera grade` marks a submission: the student's lines cannot weaken the check. */
import type { ProblemError } from '../engine/client.ts';
import type { Finding } from '../engine/types.ts';
import { conclude } from '../engine/verify/evidence.ts';
import { type Mark, markOf } from '../engine/verify/mark.ts';
import type { Session } from '../state/session.ts';
import { divide, optionLinesOf, statementsOf, withDefinitions } from './definitions.ts';
import type { Statement } from './statement.ts';
import type { Task } from './task.ts';

/** Far more than any lesson's variation has with a right answer. */
const MOST_VARIED_STATES = 500_000;
const ENDING = /^(_?exit|quit|sys_exit|SystemExit|sys_exec|exec[lv]p?|(sys_)?fork)$/;

export interface Marked {
  mark: Mark;
  /** It is the hidden variation that has not passed. */
  isVaried: boolean;
  /** What a thread has failed with, or why the model does not start. */
  reason?: string;
}

const ends = ({ names }: Statement): boolean => names.some((name) => ENDING.test(name));

/**
 * The author of a widget may mean `atomic()` to be used, or a process to end. So there only an early exit is guarded
 * against, and only if neither the model nor its solution starts or ends a process.
 */
function distrusted({ isGraded, start, code = '' }: Task, submitted: Statement[]): Statement[] {
  if (isGraded) return submitted;
  return [start.source, code].some((text) => statementsOf(text, start.source).some(ends)) ? [] : submitted.filter(ends);
}

async function markTrial(session: Session, task: Task, answer: string, variation?: string): Promise<Marked> {
  const isVaried = variation !== undefined;
  // In C, what Tessera itself declares counts as the first line, which therefore cannot be the student's.
  const varied = (text: string): string =>
    `${optionLinesOf(variation ?? '').join('\n')}\n${withDefinitions(text, variation ?? '')}`;
  const source = varied(answer);
  const lineAt = (offset: number): number => source.slice(0, offset).split('\n').length;
  const own = distrusted(task, divide(varied(task.start.source), source, task.edit).submitted);
  if (own.length === 0 && !isVaried) return { mark: 'pass', isVaried };
  const submission = own.map(({ from, to }) => `${lineAt(from)}-${lineAt(to)}`).join();
  const options = {
    ...session.limits,
    ...task.start.options,
    submission,
    ...(isVaried && { maxStates: MOST_VARIED_STATES }),
  };
  const reasonOf = (findings: Finding[]) => findings.find(({ kind }) => kind === 'exception')?.failure?.message;
  return session
    .aside(
      source,
      async (_, { report, progress }): Promise<Marked> => {
        const conclusion = conclude({ listed: report && { way: 'listed', progress, ...report } });
        return { mark: markOf(conclusion), isVaried, reason: reasonOf(conclusion.findings) };
      },
      options,
    )
    .catch(({ message }: ProblemError) => ({ mark: 'error', isVaried, reason: message }));
}

/** For an answer that has passed the check which the student sees. */
export async function markFix(session: Session, task: Task): Promise<Marked> {
  const { source } = session;
  const marked = await markTrial(session, task, source);
  return marked.mark === 'pass' && task.variation ? markTrial(session, task, source, task.variation.code) : marked;
}

/** What a step does, in a few words. */
import type { Step, StepDetail } from '../engine/types.ts';
import type { Messages } from './index.ts';
import { pendingWriteText, quoted, threadId, threadName } from './text.ts';

export function actionText({ action, thread, label }: Step, t: Messages): string {
  switch (action.call) {
    case 'sched':
      return threadName(thread);
    case 'spawn':
      return `spawn ${threadName(action.child)}`;
    case 'fork':
      return `fork → ${threadId(action.child)}`;
    case 'write':
      return `write ${quoted(action.text)}`;
    case 'stderr':
      return `stderr ${quoted(action.stderr.text)}`;
    case 'bread':
      return `bread ${action.key} → ${action.value}`;
    case 'bwrite':
      return `bwrite ${action.key} = ${action.value}`;
    case 'crash':
    case 'power':
      return t.crash(action.call, action.fates.keeps.map(pendingWriteText), action.fates.loses.map(pendingWriteText));
    case 'posix':
      return action.text;
    case 'flush':
      return `flush ${action.variable} = ${action.value}`;
    default:
      return String(label);
  }
}

/** Short enough for a scrubber's segment. */
export function shortLabel({ action, label, thread }: Step): string {
  if (action.call === 'sched') return threadName(thread);
  return action.call === 'crash' ? 'crash' : String(label);
}

const SILENT_LINE =
  /^(sys_sched\(\)|while True:|def .*|else:|pass|break|continue|return|[{}]|return (0|NULL));?\s*((#|\/\/).*)?$/;

/** The line that tells most about a step: that of what it did to shared data, or else the first that does anything. */
export function tellingLine(
  { focus, lines }: StepDetail,
  source: Map<number, string>,
): { line: number; code: string } | undefined {
  const ran = (focus === undefined ? lines : [focus]).map((line) => ({ line, code: (source.get(line) ?? '').trim() }));
  const telling = ran.filter(({ code }) => !SILENT_LINE.test(code));
  return telling.find(({ code }) => !code.startsWith('for ')) ?? telling[0];
}

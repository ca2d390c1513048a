/** What a step does, in a few words. */
import type { Change, Step, StepDetail } from '../engine/types.ts';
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

/** The line that tells most about a step: one that assigns what it changed, or else the first that does anything. */
export function tellingLine(
  detail: StepDetail,
  source: Map<number, string>,
): { line: number; code: string } | undefined {
  const ran = detail.lines.map((line) => ({ line, code: (source.get(line) ?? '').trim() }));
  const telling = ran.filter(({ code }) => !SILENT_LINE.test(code));
  const shared = detail.changes.filter(({ scope }) => scope === 'heap').map(({ name }) => `heap.${name}`);
  return (
    telling.find(({ code }) => shared.some((name) => code.startsWith(name))) ??
    telling.find(({ code }) => !code.startsWith('for ')) ??
    telling[0]
  );
}

export function changeText({ scope, name, after }: Change, t: Messages): string {
  if (scope === 'console') return `» ${quoted(after ?? '')}`;
  const prefix = {
    heap: 'heap.',
    global: '',
    store: '⇢ ',
    local: '',
    file: `${t.nodeFile} `,
    buffered: `${t.nodeBuffer} `,
    persisted: `${t.nodeDisk} `,
  }[scope];
  return `${prefix}${name} = ${after}`;
}

/** What a step wrote, shared things first. */
export function writes(detail: StepDetail, t: Messages): string[] {
  const written = detail.changes.filter(({ after }) => after !== undefined);
  const ordered = [
    ...written.filter(({ scope }) => scope !== 'local'),
    ...written.filter(({ scope }) => scope === 'local'),
  ];
  return ordered.map((change) => changeText(change, t));
}

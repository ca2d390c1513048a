/** The lines of text in a graph node. */
import { placeTag } from '../engine/lines.ts';
import type { StateView, Variable } from '../engine/types.ts';
import type { Messages } from '../i18n/index.ts';
import { clip, clipStart, quoted, threadName } from '../i18n/text.ts';

const COLUMNS = 30;
const MOST_LINES = 9;

export interface NodeLine {
  text: string;
  /** Gives the line its colour. */
  thread?: number;
}

/** Whether nodes show a variable. Keys are `heap.x`, `global.x`, `local.x`, `console` and `disk`. */
export type Shown = (key: string) => boolean;

/** Each key that the views have, and whether it is shown by default: a global that never changes is not. */
export function variableKeys(views: Iterable<StateView>): Map<string, boolean> {
  const keys = new Map<string, boolean>();
  const firstValue = new Map<string, string>();
  for (const view of views) {
    for (const { heap, globals } of view.processes) {
      for (const { name } of heap) keys.set(`heap.${name}`, true);
      for (const { name, text } of globals) {
        if (!firstValue.has(name)) firstValue.set(name, text);
        keys.set(`global.${name}`, keys.get(`global.${name}`) || firstValue.get(name) !== text);
      }
    }
    for (const { frames } of view.threads) {
      for (const { name } of frames.at(-1)?.locals ?? []) keys.set(`local.${name}`, name !== '_');
    }
    if (view.console !== '') keys.set('console', true);
    if (view.persisted.length + view.buffered.length + view.files.length > 0) keys.set('disk', true);
  }
  return keys;
}

const pairs = (variables: Variable[]): string[] => variables.map(({ name, text }) => `${name}=${text}`);

/** Joins items into as few lines as fit. */
function packed(prefix: string, items: string[]): NodeLine[] {
  const lines: string[] = [];
  for (const item of items) {
    const joined = `${lines.at(-1)} ${item}`;
    if (lines.length > 0 && clip(joined, COLUMNS) === joined) lines[lines.length - 1] = joined;
    else lines.push(prefix + item);
  }
  return lines.map((text) => ({ text }));
}

export function nodeLines(view: StateView, shown: Shown, t: Messages): NodeLine[] {
  const chosen = (scope: string, variables: Variable[]) =>
    pairs(variables.filter(({ name }) => shown(`${scope}.${name}`)));
  const memory = view.processes.flatMap(({ pid, heap, globals }) =>
    packed(view.processes.length > 1 ? `${pid}: ` : '', [...chosen('heap', heap), ...chosen('global', globals)]),
  );
  for (const { pid, kernel } of view.processes) {
    const row = kernel.find(({ name, text }) => name === 'state' && text !== 'running');
    if (row) memory.push({ text: `${pid}: ${t.kernelRow(row)}` });
  }
  const threads = view.threads.flatMap(({ status, frames, tasks, obstacle, stores }, thread) => {
    if (status === 'finished') return [];
    const frame = frames.at(-1);
    const place =
      status === 'live' && frame ? [placeTag(frame), ...chosen('local', frame.locals)] : [t.threadStatus[status]];
    const own = { text: [threadName(thread), ...(obstacle ? [t.nodeBlocked] : []), ...place].join(' '), thread };
    const buffer = { text: `   ⇢ ${pairs(stores).join(' ').replaceAll('heap.', '')}`, thread };
    const suspended = tasks.flatMap(({ name, frames }) =>
      frames.slice(-1).map((frame) => `${name}:${placeTag(frame)}`),
    );
    return [
      own,
      ...(stores.length > 0 ? [buffer] : []),
      ...packed('   ', suspended).map((row) => ({ ...row, thread })),
    ];
  });
  const devices = [
    ...(shown('disk') ? packed(`${t.nodeDisk} `, pairs(view.persisted)) : []),
    ...(shown('disk') ? packed(`${t.nodeBuffer} `, pairs(view.buffered)) : []),
    ...(shown('disk') ? packed(`${t.nodeFile} `, pairs(view.files)) : []),
    ...(shown('console') && view.console !== ''
      ? [{ text: `» ${clipStart(quoted(view.console.slice(-200)), COLUMNS - 2)}` }]
      : []),
  ];

  // The longest group gives way first, so that each keeps a line.
  const groups: NodeLine[][] = [memory, threads, devices];
  const room = groups.map((group) => group.length);
  while (room[0] + room[1] + room[2] > MOST_LINES) room[room.indexOf(Math.max(...room))]--;
  const lines = groups.flatMap((group, index) =>
    room[index] === group.length
      ? group
      : [...group.slice(0, room[index] - 1), { text: t.more(group.length - room[index] + 1) }],
  );
  if (lines.length === 0) return [{ text: view.status === 'final' ? t.allFinished : '…' }];
  return lines.map((line) => ({ ...line, text: clip(line.text, COLUMNS) }));
}

/** The lines of text in a graph node. */
import { placeTag } from '../engine/lines.ts';
import type { ProcessView, StateView, Variable } from '../engine/types.ts';
import type { Messages } from '../i18n/index.ts';
import { briefly, clip, clipStart, quoted, threadName, wrap } from '../i18n/text.ts';

const COLUMNS = 30;
/** A longer one is no longer taken in at a glance, even wrapped. */
const LONGEST_LINE = 3 * COLUMNS;
const MOST_LINES = 9;

export interface NodeLine {
  text: string;
  /** Gives the line its colour. */
  thread?: number;
}

/** Whether nodes show a variable. Keys are `heap.x`, `global.x`, `field.a.balance`, `local.x`, `console` and `disk`. */
export type Shown = (key: string) => boolean;

/** Those of its objects, by their paths. */
const fieldsOf = ({ objects }: ProcessView): Variable[] =>
  objects.flatMap(({ label, shape, fields }) =>
    shape === 'record' ? fields.map((it) => ({ ...it, name: label + it.name })) : [],
  );

/** Each key that the views have, and whether it is shown by default: only what tells them apart is. */
export function variableKeys(views: Iterable<StateView>): Map<string, boolean> {
  const keys = new Map<string, boolean>();
  const firstValues = new Map<string, string>();
  const note = (scope: string, variable: Variable, isAlways = false, owner = 0) => {
    const [key, text] = [`${scope}.${variable.name}`, briefly(variable)];
    if (!firstValues.has(owner + key)) firstValues.set(owner + key, text);
    const isThread = /^[[(]?<(t\d|new thread)/.test(text);
    keys.set(key, keys.get(key) || (!isThread && (isAlways || firstValues.get(owner + key) !== text)));
  };
  for (const view of views) {
    for (const process of view.processes) {
      const records = process.objects.filter(({ shape }) => shape === 'record').map(({ label }) => label);
      for (const it of process.heap) if (!records.includes(`heap.${it.name}`)) note('heap', it, true);
      for (const it of process.globals) if (!records.includes(it.name)) note('global', it);
      for (const it of fieldsOf(process)) note('field', it);
    }
    for (const [thread, { frames }] of view.threads.entries()) {
      for (const it of frames.at(-1)?.locals ?? [])
        note('local', it.name === '_' ? { ...it, text: '' } : it, it.name !== '_' && !it.target, thread);
    }
    if (view.console !== '') keys.set('console', true);
    if (view.persisted.length + view.buffered.length + view.files.length > 0) keys.set('disk', true);
  }
  return keys;
}

const pairs = (variables: Variable[]): string[] => variables.map((it) => `${it.name}=${briefly(it)}`);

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
  const memory = view.processes.flatMap((process) => {
    const values = [
      chosen('heap', process.heap),
      chosen('global', process.globals),
      chosen('field', fieldsOf(process)),
    ];
    return packed(view.processes.length > 1 ? `${process.pid}: ` : '', values.flat());
  });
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
  const wrapped = (line: NodeLine) =>
    wrap(clip(line.text, LONGEST_LINE), COLUMNS + 4).map((text, at) => ({
      ...line,
      text: at > 0 ? `   ${text}` : text,
    }));
  return lines.flatMap(wrapped);
}

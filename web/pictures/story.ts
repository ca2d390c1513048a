/** What each step of a trace did, in words. The timeline, the graph, the picture of memory and the text trace all tell this. */
import type { Located } from '../engine/lines.ts';
import type { Source } from '../engine/source-lines.ts';
import type { Change, StateView, Step, StepDetail } from '../engine/types.ts';
import type { Messages } from '../i18n/index.ts';
import { actionText, tellingLine } from '../i18n/steps.ts';
import { assignments, few, quoted, threadName } from '../i18n/text.ts';

export interface Effect {
  kind: 'read' | 'write' | 'local' | 'call' | 'block' | 'failure';
  text: string;
}

export interface Row {
  /** The indices of its steps: more than one for those that set things up. */
  first: number;
  last: number;
  thread: number;
  place?: Located;
  /** The line of source, or what stands for one. */
  code: string;
  effects: Effect[];
  /** The threads that it starts. */
  children: number[];
}

/** A step that runs a long loop has more of each kind than anyone reads. */
const MOST_OF_A_KIND = 6;

const effects = (kind: Effect['kind'], texts: string[], most = MOST_OF_A_KIND): Effect[] =>
  few([...new Set(texts)], most).map((text) => ({ kind, text }));

const childrenOf = ({ action }: Step): number[] =>
  action.call === 'spawn' || action.call === 'fork' ? [action.child] : [];

function changeText({ scope, name, before, after }: Change, t: Messages): string {
  const prefix = {
    heap: 'heap.',
    store: '⇢ ',
    file: `${t.nodeFile} `,
    buffered: `${t.nodeBuffer} `,
    persisted: `${t.nodeDisk} `,
  };
  const place = (prefix[scope as keyof typeof prefix] ?? '') + name;
  if (after === undefined) return `del ${place}`;
  return before === undefined || scope === 'local' ? `${place} = ${after}` : `${place}: ${before} → ${after}`;
}

function changesOf({ changes }: StepDetail, { action }: Step): Change[] {
  // A call's own effect is in its text. Locals vanish with every return, and `?` is one that is yet to be assigned.
  const isTold = ({ scope, name, after }: Change) =>
    scope === 'console' ||
    scope === 'buffered' ||
    (scope === 'persisted' && action.call === 'crash') ||
    (scope === 'local' && (after === undefined || after === '?' || name === 'self'));
  return changes.filter((change) => !change.isWithin && !isTold(change));
}

function callsOf(step: Step, detail: StepDetail, t: Messages): string[] {
  const { action } = step;
  const written = detail.changes.find(({ scope }) => scope === 'console')?.after;
  if (action.call === 'write') return [written ? `write ${quoted(written)}` : t.story.holdsBack];
  if (action.call === 'main')
    return [
      ...(action.stderr ? [`stderr ${quoted(action.stderr.text)}`] : []),
      ...(written ? [`write ${quoted(written)}`] : []),
    ];
  return action.call === 'sched' ? [] : [actionText(step, t)];
}

export function rowOf(step: Step, index: number, detail: StepDetail, source: Source, t: Messages): Row {
  const { action, thread } = step;
  const ran = action.call === 'sched' || action.call === 'main' ? tellingLine(detail, source.lines)?.line : undefined;
  const place = ran === undefined ? { line: step.line, file: step.file } : source.locate(ran);
  const changes = changesOf(detail, step);
  const texts = (isLocal: boolean) =>
    changes.filter(({ scope }) => (scope === 'local') === isLocal).map((it) => changeText(it, t));
  const told = detail.calls.map(({ call, result, raises }) =>
    result === undefined ? t.story.calls(call) : t.story.answers(call, result, raises),
  );
  // They keep their order, and all from the first return on follow the step's accesses.
  const returnsAt = detail.calls.findIndex(({ result }) => result !== undefined);
  const [begun, ended] = returnsAt < 0 ? [told, []] : [told.slice(0, returnsAt), told.slice(returnsAt)];
  const all = [
    ...effects('call', [...callsOf(step, detail, t), ...begun, ...detail.takes.map(t.story.takes)]),
    ...effects('read', assignments(detail.reads).map(t.story.read)),
    ...effects('write', [...texts(false), ...detail.frees.map(t.story.frees)]),
    ...effects('local', texts(true)),
    ...effects('call', [...detail.releases.map(t.story.releases), ...ended, ...(detail.finishes ? [t.finishes] : [])]),
    ...effects('block', detail.blocks ? [blockText(detail.blocks, t)] : []),
  ];
  const code = source.lines.get(place.line)?.trim() ?? '';
  return { first: index, last: index, thread, place, code, effects: all, children: childrenOf(step) };
}

const blockText = (obstacle: NonNullable<StepDetail['blocks']>, t: Messages): string =>
  obstacle.name ? t.story.blocksOn(obstacle.name) : t.story.waits(t.waiting(obstacle));

/** How many steps the first thread takes alone before another runs. They fold into one row, if they are several. */
export function setUpLength(steps: Step[], loopStart = Infinity): number {
  const length = Math.min(
    steps.findIndex(({ thread }) => thread !== 0),
    loopStart,
  );
  const isPlain = ({ action }: Step) => ['main', 'sched', 'spawn', 'fork', 'other'].includes(action.call);
  const plain = steps.slice(0, Math.max(0, length)).findIndex((step) => !isPlain(step));
  const folded = plain < 0 ? length : plain;
  return folded > 1 ? folded : 0;
}

/** `view` is the state that those steps lead to. */
export function setUpRow(steps: Step[], view: StateView, t: Messages): Row {
  const { heap, globals, objects } = view.processes[0];
  const variables = [...heap.map((it) => ({ ...it, name: `heap.${it.name}` })), ...globals];
  const records = objects.filter(({ shape }) => shape === 'record');
  const fields = records.flatMap(({ label, fields }) => fields.map((it) => ({ ...it, name: label + it.name })));
  const values = [...variables, ...fields].filter(
    ({ name, target, text }) =>
      !/^\[?<(t\d|new thread|free)/.test(text) && !records.some(({ label }) => label === name && label === target),
  );
  const children = steps.flatMap(childrenOf);
  const started = children.length > 0 ? [t.story.starts(few(children.map(threadName), 10))] : [];
  return {
    first: 0,
    last: steps.length - 1,
    thread: 0,
    code: t.story.setUp,
    effects: [...effects('local', assignments(values), 2 * MOST_OF_A_KIND), ...effects('call', started)],
    children,
  };
}

/** A step that only runs up to the thread's next one shares its row. */
export function withoutIdleRows(rows: Row[], loopStart?: number): Row[] {
  const kept: Row[] = [];
  for (const row of rows) {
    const before = kept.at(-1);
    const joins = before?.effects.length === 0 && before.thread === row.thread && before.last + 1 === row.first;
    if (joins && row.first !== loopStart) kept[kept.length - 1] = { ...row, first: before.first };
    else kept.push(row);
  }
  return kept;
}

/** Rows without a step, for the state after the last of `steps`: its failure, or the threads that are blocked. */
export function endingRows(view: StateView, steps: Step[], loops: boolean, source: Source, t: Messages): Row[] {
  const row = (thread: number, place: Located, effect: Effect): Row => {
    const code = source.lines.get(place.line)?.trim() ?? '';
    return { first: steps.length, last: steps.length - 1, thread, place, code, effects: [effect], children: [] };
  };
  const { failure, threads, choiceCount } = view;
  if (failure)
    return [
      row(steps.at(-1)?.thread ?? 0, source.locate(failure.line), { kind: 'failure', text: t.story.fails(failure) }),
    ];
  // A thread that waits for another which is still running says nothing about how the trace ends.
  if (choiceCount > 0 && !loops) return [];
  return threads.flatMap(({ obstacle, frames }, thread) => {
    const place = frames.at(-1);
    return obstacle && place ? [row(thread, place, { kind: 'block', text: t.blocked + t.waiting(obstacle) })] : [];
  });
}

/** A state as boxes with rows, some of which point to other boxes. It knows nothing of where they lie. */
import type { ObjectView, ProcessView, StateView, StepDetail, Variable } from '../engine/types.ts';
import type { Messages } from '../i18n/index.ts';
import { briefly, threadName, threadTitle } from '../i18n/text.ts';
import { threadClass } from '../styles/palette.ts';

export interface BoxRow {
  kind: 'value' | 'frame' | 'note' | 'waits';
  /** What tells it from the other rows of its box, from step to step. */
  key: string;
  text: string;
  /** The id of a box. */
  target?: string;
  mark?: 'read' | 'written';
}

export interface Box {
  id: string;
  /** The heading that it stands under. */
  section: string;
  column: number;
  title: string;
  subtitle?: string;
  colour?: string;
  isFreed?: boolean;
  rows: BoxRow[];
  /** Rows that the engine has left out. */
  more: number;
}

const MOST_FRAMES = 6;
/** Threads have boxes of their own. */
const holdsThreads = ({ text }: { text: string }): boolean => /^[[(]?<(t\d+|new thread)>/.test(text);

class ProcessBoxes {
  private readonly process: ProcessView;
  private readonly section: string;
  private readonly detail?: StepDetail;
  private readonly t: Messages;

  /** `detail` is that of a step of one of its threads. */
  constructor(process: ProcessView, section: string, t: Messages, detail?: StepDetail) {
    [this.process, this.section, this.t, this.detail] = [process, section, t, detail];
  }

  private box(id: string, column: number, title: string, rows: BoxRow[]): Box {
    return { id: `${this.process.pid} ${id}`, section: this.section, column, title, rows, more: 0 };
  }

  /** `path` is its name in a step's reads and changes. */
  private row(variable: Variable, name: string, path: string, key = name): BoxRow {
    const object = this.process.objects.find(({ label }) => label === variable.target);
    // The box says what is in it, and the arrow says which box.
    const value =
      !object || briefly(variable).startsWith('&') ? briefly(variable) : object.label === path ? '' : object.label;
    const changes = this.detail?.changes.filter(({ scope, isWithin }) => scope !== 'local' && !isWithin) ?? [];
    const isWritten =
      changes.some((it) => (it.scope === 'heap' ? `heap.${it.name}` : it.name) === path) && value !== '';
    const mark = isWritten ? 'written' : this.detail?.reads.some((read) => read.name === path) ? 'read' : undefined;
    const text = [name, value].filter(Boolean).join(' = ');
    return { kind: 'value', key, text, target: object && `${this.process.pid} object ${object.label}`, mark };
  }

  shared(): Box[] {
    const { heap, globals } = this.process;
    const variables = [...heap.map((it) => ({ ...it, name: `heap.${it.name}` })), ...globals].filter(
      (it) => !holdsThreads(it),
    );
    const rows = variables.map((it) => this.row(it, it.name, it.name));
    return rows.length > 0 ? [this.box('globals', 0, globals.length > 0 ? this.t.globals : this.t.heap, rows)] : [];
  }

  thread({ threads }: StateView, index: number): Box {
    const [{ t }, { frames, obstacle, stores, tasks }] = [this, threads[index]];
    const all = [
      ...frames,
      ...tasks.flatMap((task) => task.frames.map((it) => ({ ...it, function: `${task.name} ${it.function}` }))),
    ];
    const rows = [...all.entries()]
      .slice(-MOST_FRAMES)
      .flatMap(([depth, frame]): BoxRow[] => [
        { kind: 'frame', key: `${depth}`, text: `${frame.function.replace('<module>', 'main')}, ${t.line(frame)}` },
        ...frame.locals
          .filter((it) => !holdsThreads(it))
          .map((it) => this.row(it, it.name, `${depth} ${it.name}`, `${depth} ${it.name}`)),
      ]);
    rows.push(
      ...stores.map((it): BoxRow => ({ kind: 'value', key: `store ${it.name}`, text: `⇢ ${it.name} = ${it.text}` })),
    );
    if (obstacle) rows.push({ kind: 'waits', key: 'waits', text: t.story.waits(t.waiting(obstacle)) });
    return { ...this.box(`thread ${index}`, 0, threadTitle(index, threads[index]), rows), colour: threadClass(index) };
  }

  object({ label, kind, shape, text, fields, more, holder, waiters }: ObjectView): Box {
    const { t } = this;
    const note = (key: string, text: string, kind: BoxRow['kind'] = 'value'): BoxRow => ({ kind, key, text });
    const isFlat = shape === 'collection' && fields.every(({ target }) => target === undefined);
    const state =
      holder === undefined
        ? text.replace(/^<|(, waiting: .*)?>$/g, '').replace(/^free$/, t.picture.free)
        : t.picture.heldBy(threadName(holder));
    const rows = [
      ...(shape === 'freed' ? [note('state', t.picture.freed)] : []),
      ...(shape === 'lock' ? [note('state', state)] : []),
      ...(isFlat
        ? [note('items', text)]
        : fields.map((it) => this.row(it, it.name.replace(/^\./, ''), label + it.name))),
      ...(waiters.length > 0 ? [note('waiters', t.picture.waiters(waiters.map(threadName)), 'waits')] : []),
    ];
    const column = shape === 'lock' || /#\d+$/.test(label) ? 2 : 1;
    const subtitle = label.startsWith(kind) ? undefined : kind;
    const colour = holder === undefined ? undefined : threadClass(holder);
    return {
      ...this.box(`object ${label}`, column, label, rows),
      subtitle,
      colour,
      isFreed: shape === 'freed',
      more: isFlat ? 0 : more,
    };
  }
}

/** Processes stand on either side of the pipes and files that they share. */
function systemBox({ label, fields, more }: ObjectView, { processes, threads }: StateView, t: Messages): Box {
  const rows = fields.map(
    ({ name, text, target }): BoxRow => ({
      kind: 'value',
      key: name,
      text: `${t.picture.word(name)}: ${t.picture.word(text)}`,
      target: target && `system ${target}`,
    }),
  );
  const box = { id: `system ${label}`, section: t.picture.system, column: 1, title: t.picture.word(label), rows, more };
  const owner = processes.findIndex(({ pid }) => label === `process ${pid}`);
  const first = threads.findIndex(({ process }) => process === owner);
  if (first < 0) return box;
  const { obstacle } = threads[first];
  if (obstacle) rows.push({ kind: 'waits', key: 'waits', text: t.story.waits(t.waiting(obstacle)) });
  return {
    ...box,
    column: owner % 2 === 0 ? 0 : 2,
    subtitle: threadTitle(first, threads[first]),
    colour: threadClass(first),
  };
}

/** `step` is what led here: its thread, and what it did. */
export function boxesOf(view: StateView, t: Messages, step?: { thread: number; detail?: StepDetail }): Box[] {
  const memories = view.processes.flatMap((process, owner) => {
    const threads = [...view.threads.entries()].filter(([, it]) => it.process === owner && it.status !== 'finished');
    if (threads.length === 0 && owner > 0) return [];
    const section = view.processes.length > 1 || view.system.length > 0 ? t.process(process.pid) : '';
    const boxes = new ProcessBoxes(
      process,
      section,
      t,
      step && view.threads[step.thread]?.process === owner ? step.detail : undefined,
    );
    return [
      ...boxes.shared(),
      ...threads.map(([index]) => boxes.thread(view, index)),
      ...process.objects.filter((it) => !holdsThreads(it)).map((it) => boxes.object(it)),
    ];
  });
  return [...view.system.map((it) => systemBox(it, view, t)), ...memories];
}

/** Marks each value that differs from what its box had before. */
export function markChanges(boxes: Box[], earlier: Box[]): void {
  for (const { id, rows } of boxes) {
    const before = earlier.find((box) => box.id === id)?.rows;
    for (const row of rows.filter(({ kind }) => kind === 'value')) {
      if (before && before.find(({ key }) => key === row.key)?.text !== row.text) row.mark = 'written';
    }
  }
}

/** The gutters: breakpoints beside the line numbers, and a chip on each thread's line. */
import { type Extension, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, GutterMarker, gutter, keymap, lineNumbers, type ViewUpdate } from '@codemirror/view';
import { lineInFile } from '../engine/lines.ts';
import { threadName } from '../i18n/text.ts';
import type { Moment } from '../state/trace.ts';
import { threadClass } from '../styles/palette.ts';

/** More threads on one line are counted, not named. */
const MOST_CHIPS = 2;

interface LineMarks {
  threads: Map<number, number[]>;
  running?: { line: number; thread: number };
  /** The lines that the last step ran, and its thread. */
  ran?: { lines: number[]; thread: number };
  breakpoints: ReadonlySet<number>;
}

export function threadMarksOf(moment?: Moment): Omit<LineMarks, 'breakpoints'> {
  const marks: Omit<LineMarks, 'breakpoints'> = { threads: new Map() };
  for (const [thread, { frames }] of moment?.view.threads.entries() ?? []) {
    const running = thread === moment?.view.current;
    const line = (running ? (moment.line ?? moment.view.failure?.line) : undefined) ?? frames.at(-1)?.line;
    if (line === undefined) continue;
    marks.threads.set(line, [...(marks.threads.get(line) ?? []), thread]);
    if (running) marks.running = { line, thread };
  }
  return marks;
}

/** Whether the engine's line is in the file with this offset. */
export const isWithin = (offset: number, line: number): boolean => line - lineInFile(line) === offset;

/** Those in the file with this offset, by the editor's numbers. */
export function marksWithin(offset: number, { threads, running, ran, breakpoints }: LineMarks): LineMarks {
  const own = (lines: Iterable<number>) => [...lines].filter((line) => isWithin(offset, line)).map(lineInFile);
  return {
    threads: new Map(own(threads.keys()).map((line) => [line, threads.get(offset + line) ?? []])),
    running: running && isWithin(offset, running.line) ? { ...running, line: running.line - offset } : undefined,
    ran: ran && { ...ran, lines: own(ran.lines) },
    breakpoints: new Set(own(breakpoints)),
  };
}

/** After an edit of the file with this offset. */
export function movedBreakpoints(
  lines: ReadonlySet<number>,
  offset: number,
  { startState, state, changes }: ViewUpdate,
): Set<number> {
  const moved = (line: number): number[] => {
    if (!isWithin(offset, line)) return [line];
    if (line - offset > startState.doc.lines) return [];
    return [offset + state.doc.lineAt(changes.mapPos(startState.doc.line(line - offset).from, 1)).number];
  };
  return new Set([...lines].flatMap(moved));
}

export const setLineMarks = StateEffect.define<LineMarks>();

const marksField = StateField.define<LineMarks>({
  create: () => ({ threads: new Map(), breakpoints: new Set() }),
  update: (marks, { effects }) => effects.findLast((effect) => effect.is(setLineMarks))?.value ?? marks,
});

function span(className: string, text: string): HTMLElement {
  return Object.assign(document.createElement('span'), { className, textContent: text });
}

class Chips extends GutterMarker {
  private readonly threads: number[];

  constructor(threads: number[]) {
    super();
    this.threads = threads;
  }

  override eq(other: Chips): boolean {
    return this.threads.join() === other.threads.join();
  }

  override toDOM(): Node {
    const named = this.threads.length > MOST_CHIPS ? this.threads.slice(0, MOST_CHIPS - 1) : this.threads;
    const chips = Object.assign(span('chips', ''), { title: this.threads.map(threadName).join(', ') });
    chips.append(...named.map((thread) => span(`chip ${threadClass(thread)}`, threadName(thread))));
    if (named !== this.threads) chips.append(span('chip thread-0', `+${this.threads.length - named.length}`));
    return chips;
  }
}

class Breakpoint extends GutterMarker {
  override toDOM(): Node {
    return span('breakpoint', '');
  }
}

const BREAKPOINT = new Breakpoint();

const lineColours = EditorView.decorations.compute([marksField, 'doc'], (state) => {
  const { running, ran } = state.field(marksField);
  const mark = (line: number, name: string, thread: number) =>
    line >= 1 && line <= state.doc.lines
      ? [Decoration.line({ class: `${name} ${threadClass(thread)}` }).range(state.doc.line(line).from)]
      : [];
  const marks = [
    ...(ran?.lines.flatMap((line) => mark(line, 'ran', ran.thread)) ?? []),
    ...(running ? mark(running.line, 'running', running.thread) : []),
  ];
  return Decoration.set(marks, true);
});

export function lineMarks(toggleBreakpoint: (line: number) => void): Extension {
  const toggleAt = (view: EditorView, position: number) => {
    toggleBreakpoint(view.state.doc.lineAt(position).number);
    return true;
  };
  const domEventHandlers = { click: (view: EditorView, { from }: { from: number }) => toggleAt(view, from) };
  const markedGutter = (name: string, marker: (marks: LineMarks, line: number) => GutterMarker | undefined) =>
    gutter({
      class: name,
      domEventHandlers,
      renderEmptyElements: true,
      lineMarker: ({ state }, { from }) => marker(state.field(marksField), state.doc.lineAt(from).number) ?? null,
      lineMarkerChange: ({ startState, state }) => startState.field(marksField) !== state.field(marksField),
    });
  return [
    marksField,
    lineColours,
    markedGutter('threads', ({ threads }, line) =>
      threads.has(line) ? new Chips(threads.get(line) ?? []) : undefined,
    ),
    lineNumbers({ domEventHandlers }),
    markedGutter('breakpoints', ({ breakpoints }, line) => (breakpoints.has(line) ? BREAKPOINT : undefined)),
    keymap.of([{ key: 'F9', run: (view) => toggleAt(view, view.state.selection.main.head) }]),
  ];
}

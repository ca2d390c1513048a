/** What a `<tessera-model>` asks for, read from its attributes and content. */
import { splitWords } from '../engine/invocation.ts';
import { SYSTEM_OPTIONS, systemOf } from '../engine/system.ts';
import { browserLanguage, isLanguage, type Messages } from '../i18n/index.ts';
import { publishing } from '../publish/messages.ts';
import type { Settings } from '../state/session.ts';
import { type Snapshot, VIEWS, type View } from '../state/snapshot.ts';
import { mentions } from '../tasks/definitions.ts';
import { namesIn, SCHEDULABLE, TASK_KINDS, type Task } from '../tasks/task.ts';
import { dedent, parseDefines, parseFiles, parseTrace } from './attributes.ts';
import { gatherContent, inlineText } from './content.ts';
import { themeAround } from './host-theme.ts';

/** A mistake by the author of the notes. */
export class SetupError extends Error {
  readonly text: (t: Messages) => string;

  constructor(text: SetupError['text']) {
    super();
    this.text = text;
  }
}

function refuse(name: string, example: string): never {
  throw new SetupError((t) => publishing(t).badAttribute(name, example));
}

export function settingsOf(model: HTMLElement): Pick<Settings, 'language' | 'theme' | 'readOnly'> {
  const language = model.closest('[lang]')?.getAttribute('lang')?.split('-')[0].toLowerCase();
  const theme = model.getAttribute('theme');
  return {
    language: isLanguage(language) ? language : browserLanguage(),
    theme: theme === 'light' || theme === 'dark' ? theme : themeAround(model),
    readOnly: model.hasAttribute('readonly'),
  };
}

/** A check, or the graph, would give these tasks away. */
const isVeiled = (model: HTMLElement): boolean => (model.getAttribute('task') ?? 'fix') !== 'fix';

export function viewOf(model: HTMLElement): View | undefined {
  return VIEWS.find((view) => view === (model.getAttribute('view') ?? (isVeiled(model) ? 'timeline' : 'graph')));
}

/** Never a script's address, since the attribute can come from Markdown that anyone wrote. */
export function playgroundOf(model: HTMLElement): string | undefined {
  const href = model.getAttribute('playground');
  const link = href ? Object.assign(document.createElement('a'), { href }) : undefined;
  return link && ['http:', 'https:', 'file:'].includes(link.protocol) ? link.href : undefined;
}

export async function snapshotOf(model: HTMLElement): Promise<Snapshot> {
  const src = model.getAttribute('src');
  const count = (name: string): number | undefined => {
    const text = model.getAttribute(name);
    return text === null ? undefined : /^\d+$/.test(text) ? Number(text) : refuse(name, '3');
  };
  return {
    defines: parseDefines(model.getAttribute('define') ?? '') ?? refuse('define', 'N=2 T=3'),
    options: systemOf({
      ...Object.fromEntries(SYSTEM_OPTIONS.map((name) => [name, model.getAttribute(name)])),
      stdin: model.getAttribute('stdin'),
      args: splitWords(model.getAttribute('args') ?? ''),
      files: parseFiles(model.getAttribute('files') ?? '{}') ?? refuse('files', '{"helper.py": "N = 2"}'),
    }),
    view: viewOf(model) ?? refuse('view', VIEWS.join('|')),
    trace: parseTrace(model.getAttribute('trace') ?? '') ?? refuse('trace', 'main, spawn, t2'),
    unchecked: isVeiled(model),
    position: count('step'),
    stop: count('stop'),
    loopStart: count('loop'),
    source: src === null ? inlineSource(model) : await fetchSource(src),
  };
}

/** The solution of a `fix` task is code, and that of another is a sentence. */
export function taskOf(model: HTMLElement, start: Snapshot): Task | undefined {
  const [task, goal, hint, solution, edit, expect] = ['task', 'goal', 'hint', 'solution', 'edit', 'expect'].map(
    (name) => model.getAttribute(name) ?? undefined,
  );
  if (task === undefined) return undefined;
  const kind = TASK_KINDS.find((known) => known === task) ?? refuse('task', TASK_KINDS.join('|'));
  if (kind === 'fix' && !edit?.trim()) refuse('edit', 'lock unlock');
  if (expect !== undefined && !SCHEDULABLE.some((known) => known === expect)) refuse('expect', SCHEDULABLE.join('|'));
  const names = namesIn(kind === 'fix' ? (edit ?? '') : '');
  const unknown = names.find((name) => !mentions(start.source, name));
  if (unknown) throw new SetupError((t) => publishing(t).unknownEdit(unknown));
  if (kind === 'fix' && model.hasAttribute('readonly')) throw new SetupError((t) => publishing(t).readOnlyTask);
  const answer = kind === 'fix' ? { code: solution && dedent(solution) } : { solution };
  return { kind, start, edit: names, expect, goal, hint, ...answer };
}

function inlineSource(model: HTMLElement): string {
  gatherContent(model);
  const holder = model.querySelector('pre');
  // `if a<b:` would open an element, and the model would silently lose the rest of its line.
  const markup = holder ? ':not(code, span, a)' : '*';
  if ((holder ?? model).querySelector(markup)) throw new SetupError((t) => publishing(t).markupInSource);
  return inlineText(model);
}

async function fetchSource(src: string): Promise<string> {
  let bytes: ArrayBuffer;
  try {
    const response = await fetch(src);
    if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
    bytes = await response.arrayBuffer();
  } catch (error) {
    throw new SetupError((t) => publishing(t).unreadable(src, (error as Error).message));
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new SetupError((t) => t.notUtf8(src));
  }
}

import { html, nothing } from 'lit';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import { symbolButton } from '../components/symbols.ts';
import type { Language } from '../i18n/index.ts';
import { keepAsDraft } from '../page/drafts.ts';
import { commented, type Example } from '../page/examples.ts';
import type { Page } from '../page/page.ts';
import { readRecord, writeRecord } from '../page/storage.ts';
import { TaskPanel } from '../tasks/panel.ts';
import { namesIn, type Task } from '../tasks/task.ts';
import { parseDefines } from '../widget/attributes.ts';
import type { Content } from './content.ts';
import { courseText } from './messages.ts';
import { bestOf, type LessonProgress, progressIn, recordProgress } from './progress.ts';
import { tickOf } from './tick.ts';

const TAB_KEY = 'tessera:task';

/** The lesson whose task this tab had open before it was reloaded. */
export const lessonLeftOpen = (): unknown => readRecord('sessionStorage', TAB_KEY)?.lesson;

/** Another program, pasted over the task's, must not take the place of the work. */
function isAttemptAt(given: string, source: string): boolean {
  const linesOf = (text: string): string[] =>
    text
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
  const [lines, present] = [linesOf(given), new Set(linesOf(source))];
  return lines.filter((line) => present.has(line)).length >= lines.length / 3;
}

/** Work on one lesson: it opens the models, keeps the progress, and lasts while the course shows other pages or none. */
export class Study {
  readonly example: Example;
  readonly panel = new TaskPanel();
  private readonly page: Page;
  private readonly content: Content;
  private readonly ended = new AbortController();
  private progress: LessonProgress;
  private language?: string;
  /** What this has last opened, and `session.opened` then. */
  private shown?: { opened: number; isTask: boolean };
  /** The text that the editor's is an edit of. Stored work that differs from it is kept before it is replaced. */
  private base?: string;

  constructor(page: Page, content: Content, example: Example) {
    this.page = page;
    this.content = content;
    this.example = example;
    this.progress = progressIn(example.id);
    const [{ session }, { panel }, { signal }] = [page, this, this.ended];
    const begin = async (source?: string): Promise<void> => {
      await this.begin(source);
      // On a phone, the panel has moved from the lesson to the playground.
      if (panel.slot === 'docked') panel.scrollIntoView();
    };
    Object.assign(panel, { session, begin });
    const detailOf = <T>(event: Event): T => (event as CustomEvent<T>).detail;
    panel.addEventListener('solved', (event) =>
      this.record(bestOf(progressIn(example.id), { done: true, copied: detailOf(event) })),
    );
    panel.addEventListener('predicting', (event) => this.record({ prediction: detailOf(event), saved: Date.now() }));
    panel.addEventListener('seen', () => this.record({ seen: true }));
    session.addEventListener('edit', () => this.keepWork(), { signal });
    session.addEventListener('change', () => this.forgetIfLeft(), { signal });
    this.updatePanel();
  }

  get isTaskOpen(): boolean {
    return this.shown?.opened === this.page.session.opened && this.shown.isTask;
  }

  /** Whether the editor has the model that the lesson's question is about. */
  get isModelOpen(): boolean {
    const { session } = this.page;
    return this.shown?.opened === session.opened && session.source === this.translated(this.example.source);
  }

  /** Goes on where the student has left off, or else with the lesson's model. */
  open(): void {
    const { work } = this.progress;
    if (work !== undefined || (lessonLeftOpen() === this.example.id && !this.isModelTheTask)) void this.begin(work);
    else this.openModel();
  }

  /** Unchecked and without the graph, so that the question is not answered before it is read. */
  openModel(): void {
    this.mark(this.isModelTheTask && this.progress.work === undefined);
    void this.page.library.openExample(this.example, { view: 'timeline', unchecked: true });
  }

  /** After an import, which may have brought newer work. */
  reload(): void {
    const before = this.progress;
    this.progress = progressIn(this.example.id);
    const { work, prediction } = this.progress;
    this.updatePanel();
    if (this.isTaskOpen && (work !== before.work || prediction !== before.prediction)) void this.begin(work);
  }

  end(): void {
    this.ended.abort();
    this.page.playground.undock(this.panel);
    this.panel.remove();
  }

  /** Puts the panel in its lesson if that is on show, or above the playground while the task is open. */
  place(lesson: HTMLElement | undefined, isNarrow: boolean): void {
    const [{ panel }, { playground, session }] = [this, this.page];
    this.updatePanel();
    if (this.isTaskOpen && (isNarrow || !lesson)) {
      const text = courseText(session.t);
      panel.actions = lesson
        ? undefined
        : html`<a href="#lesson=${encodeURIComponent(this.example.id)}">${this.example.title[session.language]}</a>
            ${symbolButton('close', text.leaveTask, () => this.leave(), 'small quiet')}`;
      playground.dock(panel, panel.task.kind === 'schedule');
      return;
    }
    playground.undock(panel);
    Object.assign(panel, { slot: 'task', actions: undefined });
    if (!lesson) panel.remove();
    else if (panel.parentNode !== lesson) lesson.append(panel);
  }

  private get isModelTheTask(): boolean {
    const { kind, source, define } = this.content.tasks[this.example.id];
    return kind === 'fix' && source === undefined && !define;
  }

  private translated(text: string): string {
    return commented(text, this.example, this.page.session.language);
  }

  private taskIn(language: Language): Task {
    const { example, content } = this;
    const { kind, source = example.source, define, edit, expect, solution: code, judge } = content.tasks[example.id];
    const text = content[language][example.id];
    const [goal, hint, solution] = [text.goal, text.hint, text.solution].map((part) => unsafeHTML(part));
    return {
      kind,
      expect,
      goal,
      hint,
      solution,
      start: { source: this.translated(source), defines: parseDefines(define) },
      edit: namesIn(edit),
      code: code && this.translated(code),
      isGraded: true,
      variation: judge === undefined ? undefined : { code: judge, description: text.variation },
    };
  }

  private updatePanel(): void {
    const [{ panel }, { language, t }] = [this, this.page.session];
    const { seen = false, work, prediction = '' } = this.progress;
    if (this.language !== language) panel.task = this.taskIn(language);
    this.language = language;
    const tick = tickOf(this.progress, t);
    const badge = tick ? html` <span class="badge">${tick.sign} ${tick.label}</span>` : nothing;
    Object.assign(panel, { active: this.isTaskOpen, isSolutionSeen: seen, work, prediction, badge });
  }

  /** Says what the session is about to open. */
  private mark(isTask: boolean, base?: string): void {
    this.shown = { opened: this.page.session.opened + 1, isTask };
    this.base = base;
    writeRecord('sessionStorage', TAB_KEY, isTask ? { lesson: this.example.id } : undefined);
  }

  private async begin(source?: string): Promise<void> {
    const { example, page, panel } = this;
    const { kind, start } = panel.task;
    const settings = {
      defines: start.defines,
      ...(kind !== 'fix' && ({ view: 'timeline', unchecked: true } as const)),
    };
    this.mark(true, source);
    await (source === undefined
      ? page.library.openExample(example, { ...settings, source: this.content.tasks[example.id].source })
      : page.library.openWork(example, { ...settings, source }));
  }

  private leave(): void {
    this.shown = undefined;
    writeRecord('sessionStorage', TAB_KEY);
    this.page.session.set({});
    this.page.playground.focus();
  }

  private forgetIfLeft(): void {
    if (!this.shown || this.shown.opened >= this.page.session.opened) return;
    this.shown = undefined;
    writeRecord('sessionStorage', TAB_KEY);
  }

  private keepWork(): void {
    const [{ source }, { kind, start }, { id }] = [this.page.session, this.panel.task, this.example];
    if (
      !this.isTaskOpen ||
      kind !== 'fix' ||
      source === (this.base ?? start.source) ||
      !isAttemptAt(start.source, source)
    )
      return;
    const { work, saved } = progressIn(id);
    if (work !== undefined && work !== this.base) keepAsDraft(id, work, saved);
    this.base = source;
    this.record({ work: source, saved: Date.now() });
  }

  private record(progress: LessonProgress): void {
    this.progress = { ...this.progress, ...progress };
    this.updatePanel();
    if (!recordProgress(this.example.id, progress)) {
      this.page.session.set({ notice: { tone: 'bad', text: (t) => courseText(t).notStored } });
    }
  }
}

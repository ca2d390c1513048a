import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import { SessionElement } from '../components/session-element.ts';
import { EXAMPLES, type Example } from '../page/examples.ts';
import type { Library } from '../page/library.ts';
import { proseStyles } from '../styles/prose.ts';
import '../tasks/panel.ts';
import { namesIn, type Task } from '../tasks/task.ts';
import { parseDefines } from '../widget/attributes.ts';
import type { Content } from './content.ts';
import { courseText } from './messages.ts';
import { type LessonProgress, progressIn, recordProgress } from './progress.ts';

/** One lesson, beside the playground that holds its model. Another lesson takes another element. */
@customElement('tessera-lesson')
export class Lesson extends SessionElement {
  static override styles = [
    SessionElement.styles,
    proseStyles,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
      section, tessera-task { padding: 10px 12px; border: 1px solid var(--line); border-radius: 9px; background: var(--canvas); }
      section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; }
      nav { display: flex; justify-content: space-between; gap: 16px; }
      nav .push { text-align: end; }
    `,
  ];

  @property({ attribute: false }) library!: Library;
  @property({ attribute: false }) example!: Example;
  @property({ attribute: false }) content!: Content;
  private task?: Task & { language: string };
  /** What this lesson last opened, and `session.opened` then. */
  private shown?: { opened: number; isTask: boolean };

  override connectedCallback(): void {
    super.connectedCallback();
    this.session.addEventListener('edit', this.keepWork);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.session.removeEventListener('edit', this.keepWork);
  }

  private get isTaskOpen(): boolean {
    return this.shown?.opened === this.session.opened && this.shown.isTask;
  }

  protected override willUpdate(changed: PropertyValues): void {
    const { example, content } = this;
    const { language } = this.session;
    if (this.task?.language !== language) {
      const { kind, source = example.source, define, edit, expect, solution: code } = content.tasks[example.id];
      const [goal, hint, solution] = (['goal', 'hint', 'solution'] as const).map((part) =>
        unsafeHTML(content[language][example.id][part]),
      );
      const start = { source, defines: parseDefines(define) };
      this.task = { language, kind, start, edit: namesIn(edit), expect, code, goal, hint, solution };
    }
    if (changed.has('example')) this.openModel();
  }

  protected override render(): TemplateResult {
    const { session, example } = this;
    const { intro, question, answer } = this.content[session.language][example.id];
    const text = courseText(this.t);
    const isOwnModel = this.shown?.opened === session.opened && session.source === example.source;
    const neighbour = (step: number): unknown => {
      const other: Example | undefined = EXAMPLES[EXAMPLES.indexOf(example) + step];
      const title = other?.title[session.language];
      return other
        ? html`<a class=${step > 0 ? 'push' : ''} href="#lesson=${encodeURIComponent(other.id)}">${step > 0 ? `${title} →` : `← ${title}`}</a>`
        : nothing;
    };
    return html`
      <div class="prose">${unsafeHTML(intro)}</div>
      <section>
        <h2>${text.predictFirst}</h2>
        <div class="prose">${unsafeHTML(question)}</div>
        <details class="prose"><summary>${text.answer}</summary>${unsafeHTML(answer)}</details>
        ${isOwnModel ? nothing : html`<div><button class="small" @click=${this.openModel}>${text.reopen}</button></div>`}
      </section>
      <tessera-task .session=${session} .task=${this.task} .active=${this.isTaskOpen} .begin=${this.begin}
        .work=${progressIn(example.id).work} @solved=${() => this.record({ done: true })}></tessera-task>
      <nav aria-label=${text.course}>${neighbour(-1)}${neighbour(1)}</nav>`;
  }

  /** Unchecked and without the graph, so that the question is not answered before it is read. */
  private openModel(): void {
    const { kind, start } = this.task as Task;
    const isTask =
      kind === 'fix' && start.source === this.example.source && !this.content.tasks[this.example.id].define;
    this.shown = { opened: this.session.opened + 1, isTask };
    void this.library.openExample(this.example, { view: 'timeline', unchecked: true });
  }

  private readonly begin = (source?: string): Promise<void> => {
    const { kind, start } = this.task as Task;
    const opening = { ...start, source: source ?? start.source };
    this.shown = { opened: this.session.opened + 1, isTask: true };
    return this.library.openExample(
      this.example,
      kind === 'fix' ? opening : { ...opening, view: 'timeline', unchecked: true },
    );
  };

  private readonly keepWork = (): void => {
    const { source } = this.session;
    if (this.isTaskOpen && this.task?.kind === 'fix' && source !== this.task.start.source)
      this.record({ work: source });
  };

  private record(progress: LessonProgress): void {
    if (!recordProgress(this.example.id, progress)) {
      this.session.set({ notice: { tone: 'bad', text: (t) => courseText(t).notStored } });
    }
    this.requestUpdate();
  }
}

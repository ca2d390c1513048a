import { css, html, nothing, type TemplateResult, unsafeCSS } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { SessionElement } from '../components/session-element.ts';
import { proseStyles } from '../styles/prose.ts';
import { NARROW } from '../styles/side-panel.ts';
import { withDefinitions } from './definitions.ts';
import './fix.ts';
import { departure } from './judge.ts';
import { taskText } from './messages.ts';
import './predict.ts';
import './schedule.ts';
import type { Task } from './task.ts';

/** A task with its hint and solution, for a lesson and for the widget. It dispatches `seen` when the solution is opened. */
@customElement('tessera-task')
export class TaskPanel extends SessionElement {
  static override styles = [
    SessionElement.styles,
    proseStyles,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; }
      :host([compact]) { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 14px; padding: 8px 12px; border-bottom: 1px solid var(--line); }
      :host([compact]) > :not(.row, details:not([open])) { flex-basis: 100%; min-width: 0; }
      :host([compact]) details { margin: 0; }
      :host([slot='docked']) { max-height: 45dvh; overflow-y: auto; }
      h2 .badge { margin-inline-start: 8px; color: var(--good); letter-spacing: 0; text-transform: none; }
      @media ${unsafeCSS(NARROW)} { :host([slot='docked']) { max-height: none; } }
    `,
  ];

  @property({ attribute: false }) task!: Task;
  /** Whether the session holds the task's model, edited or not. */
  @property({ type: Boolean }) active = false;
  /** Opens the task's model, with this source in place of its own. */
  @property({ attribute: false }) begin!: (source?: string) => Promise<void>;
  /** An earlier attempt's source. */
  @property({ attribute: false }) work?: string;
  /** An earlier attempt's prediction. */
  @property({ attribute: false }) prediction = '';
  @property({ attribute: false }) isSolutionSeen = false;
  /** Templates for beside the heading, and for the end of the row of buttons. */
  @property({ attribute: false }) badge?: unknown;
  @property({ attribute: false }) actions?: unknown;
  /** Parsing twice for each render would slow stepping down. */
  private known?: { key: string; task: Task; departure?: string };

  protected override render(): TemplateResult {
    const { task, active, work, session } = this;
    const text = taskText(this.t);
    const canResume = work !== undefined && !(active && work === session.source);
    const isFresh = !active && !canResume;
    return html`
      <h2>${text.kinds[task.kind]}${this.badge}</h2>
      <div class="prose">${task.goal}</div>
      ${active ? keyed(session.opened, this.attempt()) : nothing}
      <div class="row">
        ${canResume ? html`<button class=${active ? 'small' : 'primary'} @click=${() => this.begin(work)}>${text.resume}</button>` : nothing}
        <button class=${isFresh ? 'primary' : 'small'} @click=${() => this.begin()}>${isFresh ? text.start : text.startOver}</button>
      </div>
      ${task.hint ? html`<details class="prose"><summary>${text.hint}</summary>${task.hint}</details>` : nothing}
      ${task.solution || task.code || task.kind === 'schedule' ? this.solution() : nothing}
      ${this.actions ? html`<div class="row push">${this.actions}</div>` : nothing}`;
  }

  private attempt(): TemplateResult {
    const { task, session, isSolutionSeen } = this;
    const key = JSON.stringify([session.source, session.defines, session.options]);
    if (this.known?.key !== key || this.known.task !== task) {
      this.known = { key, task, departure: departure(task, session) };
    }
    if (this.known.departure !== undefined && !session.problem) {
      return html`<p class="bad" role="status">${taskText(this.t).departed(this.known.departure)}</p>`;
    }
    if (task.kind === 'fix')
      return html`<tessera-fix .session=${session} .task=${task} .isSolutionSeen=${isSolutionSeen}></tessera-fix>`;
    if (task.kind === 'predict')
      return html`<tessera-predict .session=${session} .task=${task} .isSolutionSeen=${isSolutionSeen} .draft=${this.prediction}></tessera-predict>`;
    return html`<tessera-schedule .session=${session} .task=${task}></tessera-schedule>`;
  }

  private solution(): TemplateResult {
    const { kind, solution, code, start } = this.task;
    const text = taskText(this.t);
    const button = (label: string, act: () => unknown): TemplateResult =>
      html`<p><button class="small" @click=${act}>${label}</button></p>`;
    return html`<details class="prose" @toggle=${() => this.dispatchEvent(new Event('seen'))}>
      <summary>${text.solution}</summary>${solution}
      ${code && [html`<pre tabindex="0">${code}</pre>`, button(text.useSolution, () => this.begin(withDefinitions(start.source, code)))]}
      ${kind === 'schedule' ? button(text.showSolution, () => this.showShortest()) : nothing}
    </details>`;
  }

  private async showShortest(): Promise<void> {
    const { session, task } = this;
    await this.begin();
    await session.check();
    const { machine } = session;
    const finding = machine?.search.report?.findings.find(({ kind }) => (task.expect ?? kind) === kind);
    await machine?.trace.open({ labels: finding?.trace ?? [], position: Infinity });
  }
}

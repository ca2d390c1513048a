import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import '../components/playground.ts';
import { SessionElement } from '../components/session-element.ts';
import type { EngineHost } from '../engine/host.ts';
import { encodeLink } from '../publish/link.ts';
import { publishing } from '../publish/messages.ts';
import { Session } from '../state/session.ts';
import { themeStyles } from '../styles/theme.ts';
import '../tasks/panel.ts';
import type { Task } from '../tasks/task.ts';
import type { Attributes } from './attributes.ts';
import { reportEvents } from './events.ts';
import type { WidgetView } from './handover.ts';
import { playgroundOf, type SetupError, settingsOf, snapshotOf, taskOf, viewOf } from './source.ts';

/** Keys that the widget acts on stay inside it. The rest reach the page, so that a slide deck still turns. */
function keepOwnKeys(event: KeyboardEvent): void {
  const target = event.composedPath()[0] as HTMLElement;
  const types = target.isContentEditable || target.matches('input, textarea, select');
  const presses = target.matches('button, summary, a') && (event.key === ' ' || event.key === 'Enter');
  if (event.defaultPrevented || types || presses) event.stopPropagation();
}

/** What a `<tessera-model>` shows. Each has its own session and worker, so one that runs away stalls no other. */
@customElement('tessera-widget')
export class Widget extends SessionElement implements WidgetView {
  static override styles = [
    SessionElement.styles,
    themeStyles,
    css`
      /* Nothing is inherited from the notes. */
      :host { all: initial; display: block; direction: ltr; visibility: inherit; }
      .themed { overflow: clip; border: 1px solid var(--line-strong); border-radius: 10px; }
      .row { padding: 5px 8px 5px 12px; border-bottom: 1px solid var(--line); }
      .name { flex: 1; min-width: 0; overflow: hidden; font-weight: 600; text-overflow: ellipsis; white-space: nowrap; }
      tessera-task { padding: 10px 12px; border-bottom: 1px solid var(--line); }
      p { padding: 12px; overflow-wrap: anywhere; }
    `,
  ];

  @state() private error?: SetupError;
  @state() private task?: Task;
  private readonly model: HTMLElement;
  private readonly site?: string;
  private resets = 0;
  private suspended = false;

  constructor(host: EngineHost, model: HTMLElement, site?: string) {
    super();
    this.model = model;
    this.site = site;
    this.session = new Session(host, settingsOf(model));
    reportEvents(this.session, model);
    for (const type of ['keydown', 'keypress', 'keyup'] as const) this.addEventListener(type, keepOwnKeys);
    void this.reset();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.suspended && !this.error) void this.session.open(this.session.snapshot());
    this.suspended = false;
  }

  /** A widget that is only being moved keeps its worker. */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    queueMicrotask(() => {
      this.suspended = !this.isConnected;
      if (this.suspended) this.session.dispose();
    });
  }

  attributeChanged(name: keyof Attributes): void {
    if (name === 'view') this.session.set({ view: viewOf(this.model) ?? this.session.view });
    else if (['readonly', 'lang', 'theme', 'playground'].includes(name)) this.session.set(settingsOf(this.model));
    else void this.reset();
  }

  protected override render(): TemplateResult {
    const { session, t, error, task } = this;
    const text = publishing(t);
    const playground = playgroundOf(this.model) ?? this.site;
    const content = error
      ? html`<p class="bad" role="alert">Tessera: ${error.text(t)}</p>`
      : html`<tessera-playground embedded .session=${session}>
          <div class="row" slot="header">
            <span class="name">${this.model.getAttribute('src')?.split('/').at(-1) ?? 'Tessera'}</span>
            <button class="small" @click=${this.reset}>${text.reset}</button>
            ${playground ? html`<button class="small" @click=${() => this.openIn(playground)}>${text.openInPlayground}</button>` : nothing}
          </div>
          ${task && html`<tessera-task slot="header" active .session=${session} .task=${task} .begin=${this.begin} @solved=${this.reportSolved}></tessera-task>`}
        </tessera-playground>`;
    return html`<div class="themed" data-theme=${session.theme} lang=${t.locale}>${content}</div>`;
  }

  private async reset(): Promise<void> {
    const turn = ++this.resets;
    const wanted = await snapshotOf(this.model)
      .then((snapshot) => ({ snapshot, task: taskOf(this.model, snapshot) }))
      .catch((error: SetupError) => error);
    if (turn !== this.resets) return;
    this.error = wanted instanceof Error ? wanted : undefined;
    if (wanted instanceof Error) return;
    this.task = wanted.task;
    await this.session.open(wanted.snapshot);
  }

  private readonly begin = (source?: string): Promise<void> =>
    source === undefined ? this.reset() : this.session.open({ ...this.task?.start, source });

  private reportSolved(event: Event): void {
    event.stopPropagation();
    this.model.dispatchEvent(new CustomEvent('tessera-solved', { bubbles: true, composed: true }));
  }

  private async openIn(playground: string): Promise<void> {
    try {
      window.open(new URL(`#${await encodeLink(this.session.snapshot())}`, playground), '_blank', 'noopener');
    } catch {
      this.session.set({ notice: { tone: 'bad', text: (t) => publishing(t).linkProblem.large } });
    }
  }
}

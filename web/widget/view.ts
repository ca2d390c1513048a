import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { SessionElement } from '../components/session-element.ts';
import { symbolButton } from '../components/symbols.ts';
import type { EngineHost } from '../engine/host.ts';
import { encodeLink } from '../publish/link.ts';
import { publishing } from '../publish/messages.ts';
import { Session } from '../state/session.ts';
import { themeStyles } from '../styles/theme.ts';
import '../tasks/panel.ts';
import type { Task } from '../tasks/task.ts';
import type { Attributes } from './attributes.ts';
import { reportEvents } from './events.ts';
import './figure.ts';
import type { App, WidgetView } from './handover.ts';
import { watchTheme } from './host-theme.ts';
import { printedVerdict } from './printed.ts';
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
      .themed { border-radius: 6px; }
      [slot='actions'] { display: flex; }
      [role='alert'], .printed { padding: 12px; border: 1px solid var(--line-strong); border-radius: 6px; overflow-wrap: anywhere; }
      .printed :is(pre, p) { white-space: pre-wrap; }
      .printed p:not(:empty) { margin-top: 8px; padding-top: 8px; border-top: 1px solid var(--line); }
      @media screen { .printed { display: none; } }
      @media print {
        .themed[data-theme] { color-scheme: light; }
        tessera-figure { display: none; }
      }
    `,
  ];

  @state() private error?: SetupError;
  @state() private task?: Task;
  private readonly model: HTMLElement;
  private readonly site?: string;
  private resets = 0;
  private suspended = false;
  private isSolved = false;
  private watching?: AbortController;
  /** Settles once there is a model or an error to show. */
  readonly ready: Promise<unknown>;

  constructor(host: EngineHost, model: HTMLElement, site?: string) {
    super();
    this.model = model;
    this.site = site;
    this.session = new Session(host, settingsOf(model));
    reportEvents(this.session, model);
    for (const type of ['keydown', 'keypress', 'keyup'] as const) this.addEventListener(type, keepOwnKeys);
    this.ready = new Promise((resolve) => void this.reset(resolve));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.watching = new AbortController();
    watchTheme(this.model, () => this.session.set(settingsOf(this.model)), this.watching.signal);
    if (this.suspended && !this.error) void this.session.open(this.session.snapshot());
    this.suspended = false;
  }

  /** A widget that is only being moved keeps its worker. */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.watching?.abort();
    queueMicrotask(() => {
      this.suspended = !this.isConnected;
      if (this.suspended) this.session.dispose();
    });
  }

  attributeChanged(name: keyof Attributes): void {
    if (name === 'view') {
      this.session.set({ view: viewOf(this.model) ?? this.session.view });
      Object.assign(this.renderRoot.querySelector('tessera-figure') ?? {}, { pane: this.pane });
    } else if (['readonly', 'lang', 'theme', 'playground'].includes(name)) {
      this.session.set(settingsOf(this.model));
      if (name === 'readonly' && this.model.getAttribute('task') === 'fix') void this.reset();
    } else void this.reset();
  }

  private get pane(): 'view' | undefined {
    return this.model.hasAttribute('view') ? 'view' : undefined;
  }

  protected override render(): TemplateResult {
    const { session, t, error, task, model } = this;
    const text = publishing(t);
    const playground = playgroundOf(model) ?? this.site;
    const content = error
      ? html`<p class="bad" role="alert">Tessera: ${error.text(t)}</p>`
      : html`<tessera-figure .session=${session} .model=${model} .pane=${this.pane}>
          ${task && html`<tessera-task slot="task" compact active .session=${session} .task=${task} .begin=${this.begin} @solved=${this.reportSolved}></tessera-task>`}
          <span slot="actions">
            ${symbolButton('reset', text.reset, () => this.reset(), 'small quiet')}${playground ? symbolButton('leave', text.openInPlayground, () => this.openIn(playground), 'small quiet') : nothing}
          </span>
        </tessera-figure>
        <div class="printed"><pre>${[session.source, ...Object.entries(session.options.files ?? {}).map((file) => file.join(':\n'))].join('\n')}</pre><p>${printedVerdict(session)}</p></div>`;
    return html`<div class="themed" data-theme=${session.theme} lang=${t.locale}>${content}</div>`;
  }

  private async reset(onRead?: (value?: unknown) => void): Promise<void> {
    const turn = ++this.resets;
    const wanted = await snapshotOf(this.model)
      .then((snapshot) => ({ snapshot, task: taskOf(this.model, snapshot) }))
      .catch((error: SetupError) => error);
    onRead?.();
    if (turn !== this.resets) return;
    this.error = wanted instanceof Error ? wanted : undefined;
    if (wanted instanceof Error) return;
    [this.task, this.isSolved] = [wanted.task, false];
    await this.session.open(wanted.snapshot);
  }

  private readonly begin = (source?: string): Promise<void> =>
    source === undefined ? this.reset() : this.session.open({ ...this.task?.start, source });

  private reportSolved(event: Event): void {
    event.stopPropagation();
    if (this.isSolved) return;
    this.isSolved = true;
    this.model.dispatchEvent(new CustomEvent('tessera-solved', { bubbles: true, composed: true }));
  }

  private async openIn(playground: string): Promise<void> {
    try {
      window.open(
        new URL(`#${await encodeLink({ ...this.session.snapshot(), task: this.task })}`, playground),
        '_blank',
        'noopener',
      );
    } catch {
      this.session.set({ notice: { tone: 'bad', text: (t) => publishing(t).linkProblem.large } });
    }
  }
}

export const appOn = (host: Promise<EngineHost>): App => ({
  async createView(model, site) {
    const widget = new Widget(await host, model, site);
    await widget.ready;
    return widget;
  },
  async verdictOf(model) {
    const session = new Session(await host, settingsOf(model));
    try {
      await session.open(await snapshotOf(model));
      return printedVerdict(session);
    } finally {
      session.dispose();
    }
  },
});

import { css, html, type TemplateResult, unsafeCSS } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import '../components/choices.ts';
import '../components/file-tabs.ts';
import '../components/inspector.ts';
import '../components/scrubber.ts';
import { SessionElement, typed } from '../components/session-element.ts';
import { runShortcut } from '../components/shortcuts.ts';
import '../components/step-caption.ts';
import { checkButton } from '../components/toolbar.ts';
import '../components/verdict.ts';
import '../components/views.ts';
import '../editor/editor.ts';
import { publishing } from '../publish/messages.ts';
import { VIEWS, type View } from '../state/snapshot.ts';
import { heightAroundCode, linesIn, neededHeight, SIZED } from './height.ts';

const PANES = ['state', ...VIEWS] as const;

/**
 * A session laid out for the reader of a page: the verdict, the code, what the step did and the step buttons, all in
 * view together. Beside the code is the state or a view, which on a phone comes below the rest, and only on request.
 */
@customElement('tessera-figure')
export class Figure extends SessionElement {
  static override styles = [
    SessionElement.styles,
    unsafeCSS(SIZED),
    css`
      :host { display: block; container: playground / inline-size; }
      .frame {
        display: grid;
        grid-template:
          'top top' auto
          'code side' minmax(calc(var(--height) - var(--around) - var(--slack)), 1fr)
          'steps steps' auto / minmax(0, 1fr) clamp(190px, 30%, 320px);
        min-height: calc(var(--height) + var(--below));
        overflow: clip;
        border: 1px solid var(--line-strong);
        border-radius: 6px;
        outline: none;
      }
      .frame.view { grid-template-columns: minmax(0, 1fr) minmax(0, 54%); }
      .top { grid-area: top; }
      .code, .side { contain: size; }
      .code { grid-area: code; display: flex; flex-direction: column; }
      tessera-editor { flex: 1; }
      .side { grid-area: side; display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); border-left: 1px solid var(--line); background: var(--canvas); }
      .state { padding: 6px; overflow-y: auto; outline-offset: -2px; }
      .stale .side { filter: grayscale(1); }
      .steps { grid-area: steps; }
      .next { display: flex; align-items: center; gap: 10px; height: 36px; padding: 0 10px; border-top: 1px solid var(--line); }
      tessera-choices { flex: 1; align-self: stretch; min-width: 0; }
      nav { display: flex; align-items: center; gap: 4px; height: 36px; padding: 0 6px; overflow: auto hidden; border-top: 1px solid var(--line); background: var(--canvas); font-size: 13px; }
      nav > *, nav ::slotted(*) { flex: none; }
      [role='tablist'] { display: flex; margin-inline-end: auto; }
      [role='tab'] { min-height: 28px; padding: 0 6px; border: none; background: none; color: var(--muted); }
      [role='tab'][aria-selected='true'] { background: var(--raised); color: var(--text); }
      select { display: none; min-width: 0; min-height: 28px; margin-inline-end: auto; }
      .fields { display: grid; padding: 0 10px; }
      @container playground (max-width: 680px) { .run { display: none; } }
      @container playground (max-width: 620px) {
        [role='tablist'] { display: none; }
        nav > select { display: block; flex: 0 1 auto; }
      }
      @container playground (max-width: 560px) {
        .frame, .frame.view {
          grid-template:
            'top' auto
            'code' minmax(calc(var(--height) - var(--around) - var(--slack) - var(--shared, 0px)), 1fr)
            'steps' auto
            'side' calc(var(--below) + var(--shared, 0px)) / minmax(0, 1fr);
        }
        /* In a frame of a fixed height, it takes some of the code's. */
        .frame.open { --shared: calc((var(--height) - var(--around)) * var(--tessera-share, 0)); }
        .frame:not(.open) .side { display: none; }
        .side { border-top: 1px solid var(--line); border-left: none; }
      }
    `,
  ];

  /** Its attributes say what lies around the code. */
  @property({ attribute: false }) model!: HTMLElement;
  /** What the reader or the author has asked for. Without one, the state shows where there is room. */
  @property({ attribute: false }) pane?: 'state' | 'view';

  protected override render(): TemplateResult {
    const { session, t, model, pane } = this;
    const sizes = [
      `--needed: ${neededHeight(model, linesIn(session.source), pane === 'view')}px`,
      `--around: ${heightAroundCode(model)}px`,
      // A task's height is only an estimate, so the code gives way a little.
      `--slack: ${model.hasAttribute('task') ? 48 : 0}px`,
    ];
    const classes = [pane && 'open', pane === 'view' && 'view', session.stale && 'stale'];
    return html`<div class="frame sized ${classes.filter(Boolean).join(' ')}" style=${sizes.join('; ')} tabindex="-1"
      @keydown=${(event: KeyboardEvent) => runShortcut(event, session) && event.preventDefault()}>
      <div class="top"><slot name="task"></slot><tessera-verdict compact .session=${session}></tessera-verdict></div>
      <div class="code">
        <tessera-file-tabs .session=${session}></tessera-file-tabs>
        <tessera-editor compact .session=${session}></tessera-editor>
      </div>
      <div class="side">${
        pane === 'view'
          ? html`<tessera-views compact .session=${session}></tessera-views>`
          : html`<div class="state" role="tabpanel" tabindex="0" aria-label=${publishing(t).state}>
            <tessera-inspector compact .session=${session}></tessera-inspector>
          </div>`
      }</div>
      <div class="steps">
        <tessera-step-caption compact .session=${session}></tessera-step-caption>
        <div class="next">
          <tessera-choices compact .session=${session}></tessera-choices>
          <tessera-parameters compact .session=${session}></tessera-parameters>
        </div>
        <tessera-scrubber compact .session=${session}></tessera-scrubber>
        ${this.bar()}
      </div>
    </div>`;
  }

  private bar(): TemplateResult {
    const { session, t, pane } = this;
    const shown = pane === 'view' ? session.view : pane;
    const nameOf = (name: (typeof PANES)[number]): string => (name === 'state' ? publishing(t).state : t.views[name]);
    const tab = (name: (typeof PANES)[number]) =>
      html`<button role="tab" aria-selected=${name === (shown ?? 'state')} @click=${() => this.open(name === 'state' ? '' : name)}>${nameOf(name)}</button>`;
    return html`<nav aria-label=${t.viewsLabel}>
      <div role="tablist">${PANES.map(tab)}</div>
      <select aria-label=${t.viewsLabel} @change=${(event: Event) => this.open(typed(event))}>
        <option value="" .selected=${!shown}>${t.viewsLabel}</option>
        ${PANES.map((name) => html`<option value=${name} .selected=${name === shown}>${nameOf(name)}</option>`)}
      </select>
      ${checkButton(session, 'small')}
      <button class="small run" title=${t.runHint} @click=${() => session.run()}>${t.run}</button>
      <tessera-menu small label=${t.options}>
        <div class="fields"><tessera-invocation-fields .session=${session}></tessera-invocation-fields></div>
        <tessera-options .session=${session}></tessera-options>
      </tessera-menu>
      <slot name="actions"></slot>
    </nav>`;
  }

  private open(name: string): void {
    this.pane = name === '' ? undefined : name === 'state' ? name : 'view';
    if (this.pane === 'view') this.session.set({ view: name as View });
  }
}

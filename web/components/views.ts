import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { cache } from 'lit/directives/cache.js';
import { VIEWS, type View } from '../state/snapshot.ts';
import './find.ts';
import './graph-profile.ts';
import './graph.ts';
import './memory.ts';
import './outputs.ts';
import { SessionElement } from './session-element.ts';
import { symbol } from './symbols.ts';
import './timeline.ts';
import './trace-profile.ts';

/** The tabs, and the view that is chosen. Only that one asks the engine for anything. */
@customElement('tessera-views')
export class Views extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      :host { display: flex; flex-direction: column; min-height: 0; }
      nav { display: flex; align-items: center; padding: 0 8px; border-bottom: 1px solid var(--line); }
      [role='tablist'] { display: flex; min-width: 0; margin-bottom: -1px; overflow-x: auto; scrollbar-width: none; }
      [role='tab'] {
        min-height: 38px;
        flex: none;
        padding: 0 10px;
        border: none;
        border-bottom: 2px solid transparent;
        border-radius: 0;
        background: none;
        color: var(--muted);
        outline-offset: -3px;
      }
      [role='tab'][aria-selected='true'] { border-color: var(--text); color: var(--text); font-weight: 600; }
      .badge { padding: 0 6px; border-radius: 9px; background: var(--raised); font-size: 11.5px; font-weight: 400; }
      .find { color: var(--muted); }
      [role='tabpanel'] { flex: 1; display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); min-height: 0; }
      .profile { padding: 12px; overflow-y: auto; outline-offset: -2px; }
      @container playground ((max-width: 620px) or (1000px <= width < 1400px)) {
        [role='tab'] { padding: 0 7px; }
        .find span { display: none; }
      }
    `,
  ];

  /** For a figure, which has tabs of its own, and whose graph leaves the wheel and one-finger drags to the page. */
  @property({ type: Boolean }) compact = false;
  @state() private finding = false;
  @state() private profiled: 'trace' | 'graph' = 'graph';

  protected override render() {
    const { session, t } = this;
    if (this.compact)
      return html`<div role="tabpanel" aria-label=${t.views[session.view]}>${cache(this.panel())}</div>`;
    return html`
      <nav aria-label=${t.viewsLabel}>
        <div role="tablist" @keydown=${this.switchTab}>${VIEWS.map((view) => this.tab(view))}</div>
        <button class="quiet small find push" aria-label=${t.findState} aria-expanded=${this.finding}
          @click=${() => Object.assign(this, { finding: !this.finding })}>
          ${symbol('search')}<span>${t.findState}</span>
        </button>
      </nav>
      ${this.finding ? html`<tessera-find .session=${session}></tessera-find>` : nothing}
      <div role="tabpanel" aria-labelledby=${session.view}>${cache(this.panel())}</div>`;
  }

  private tab(view: View) {
    const { session, t } = this;
    const selected = session.view === view;
    const outputs = view === 'outputs' ? session.machine?.search.progress?.outputCount : undefined;
    return html`<button role="tab" id=${view} aria-selected=${selected} tabindex=${selected ? 0 : -1}
      @click=${() => session.set({ view })}>
      ${t.views[view]}${outputs ? html`<span class="badge">${t.compact(outputs)}</span>` : nothing}
    </button>`;
  }

  private panel() {
    const { session } = this;
    switch (session.view) {
      case 'timeline':
        return html`<tessera-timeline .session=${session}></tessera-timeline>`;
      case 'memory':
        return html`<tessera-memory .session=${session} ?compact=${this.compact}></tessera-memory>`;
      case 'outputs':
        return html`<tessera-outputs .session=${session}></tessera-outputs>`;
      case 'profile':
        return this.profile();
      default:
        return html`<tessera-graph .session=${session} .yields=${this.compact} ?compact=${this.compact}></tessera-graph>`;
    }
  }

  private profile() {
    const { session, t } = this;
    const scope = (profiled: Views['profiled']) =>
      html`<button class="small ${this.profiled === profiled ? 'primary' : ''}"
        aria-pressed=${this.profiled === profiled}
        @click=${() => Object.assign(this, { profiled })}>${t.profiled[profiled]}</button>`;
    return html`<div class="profile">
      <div class="row">${scope('graph')}${scope('trace')}</div>
      ${
        this.profiled === 'graph'
          ? html`<tessera-graph-profile .session=${session}></tessera-graph-profile>`
          : html`<tessera-trace-profile .session=${session}></tessera-trace-profile>`
      }
    </div>`;
  }

  private switchTab(event: KeyboardEvent): void {
    const move = { ArrowLeft: VIEWS.length - 1, ArrowRight: 1 }[event.key];
    if (move === undefined) return;
    event.preventDefault();
    const view = VIEWS[(VIEWS.indexOf(this.session.view) + move) % VIEWS.length];
    this.session.set({ view });
    this.renderRoot.querySelector<HTMLElement>(`#${view}`)?.focus();
  }
}

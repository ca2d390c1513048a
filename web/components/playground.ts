import { css, html } from 'lit';
import { customElement } from 'lit/decorators.js';
import '../editor/editor.ts';
import { themeStyles } from '../styles/theme.ts';
import './choices.ts';
import './file-tabs.ts';
import './inspector.ts';
import './scrubber.ts';
import { SessionElement } from './session-element.ts';
import { runShortcut } from './shortcuts.ts';
import './toolbar.ts';
import './verdict.ts';
import './views.ts';
import './watches.ts';

/**
 * A whole playground for one session. It lays itself out by its own width, and hears keys only while
 * it has the focus. The `header` slot is above it, and below that a task can be docked.
 */
@customElement('tessera-playground')
export class Playground extends SessionElement {
  static override styles = [
    SessionElement.styles,
    themeStyles,
    css`
      :host { display: block; container: playground / inline-size; --source-height: 420px; --views-height: 440px; }
      .frame {
        display: grid;
        grid-template:
          'header header header' auto
          'toolbar verdict state' auto
          'editor verdict state' auto
          'editor views state' minmax(0, 1fr)
          'scrubber scrubber scrubber' auto / minmax(378px, 33%) minmax(0, 1fr) minmax(240px, 20%);
        height: 100dvh;
        min-height: 480px;
        outline: none;
      }
      header { grid-area: header; }
      .source {
        grid-area: toolbar / toolbar / editor / editor;
        display: flex;
        flex-direction: column;
        min-height: 0;
        border-right: 1px solid var(--line);
      }
      tessera-toolbar { border-bottom: 1px solid var(--line); }
      tessera-file-tabs { flex: none; }
      tessera-editor { flex: 1; }
      tessera-verdict { grid-area: verdict; background: var(--canvas); }
      tessera-views { grid-area: views; background: var(--canvas); }
      .state {
        grid-area: state;
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 14px;
        align-content: start;
        padding: 14px 12px;
        overflow-y: auto;
        border-left: 1px solid var(--line);
      }
      tessera-scrubber { grid-area: scrubber; border-top: 1px solid var(--line); background: var(--surface); }
      [data-spotlight] { z-index: 2; outline: 3px solid var(--accent); outline-offset: -3px; }
      .stale :is(tessera-views, .state) { filter: grayscale(1); }

      @container playground (max-width: 999px) {
        .frame {
          grid-template:
            'header header' auto
            'verdict verdict' auto
            'source state' var(--source-height)
            'views views' var(--views-height)
            'scrubber scrubber' auto / minmax(0, 1fr) minmax(230px, 34%);
          height: auto;
        }
        .source { grid-area: source; border-right: none; }
        tessera-verdict { border-bottom: 1px solid var(--line); }
        tessera-views { border-top: 1px solid var(--line); scroll-margin-bottom: 96px; }
        tessera-scrubber { position: sticky; bottom: 0; z-index: 3; }
      }
      @container playground (max-width: 620px) {
        .frame {
          grid-template: 'header' auto 'verdict' auto 'source' auto 'views' min(var(--views-height), 70vh) 'state' auto 'scrubber' auto / minmax(0, 1fr);
        }
        tessera-editor { flex: none; height: min(340px, 48vh); }
        .state { border-top: 1px solid var(--line); border-left: none; }
        [data-spotlight]:not(tessera-scrubber) { scroll-margin-bottom: 260px; }
        :host([first='source']) .frame {
          grid-template: 'header' auto 'source' auto 'verdict' auto 'views' min(var(--views-height), 70vh) 'state' auto 'scrubber' auto / minmax(0, 1fr);
        }
        :host([first='choices']) {
          .frame { grid-template: 'header' auto 'choices' auto 'verdict' auto 'source' auto 'views' min(var(--views-height), 70vh) 'state' auto 'watches' auto 'scrubber' auto / minmax(0, 1fr); }
          .state { display: contents; }
          .state > * { padding: 10px 12px; }
          tessera-choices { grid-area: choices; }
          tessera-inspector { grid-area: state; }
          tessera-watches { grid-area: watches; }
        }
      }
    `,
  ];

  override focus(): void {
    this.renderRoot.querySelector<HTMLElement>('.frame')?.focus({ preventScroll: true });
  }

  /** Puts a task's panel above the panes. On a phone, the pane in which the student works comes next. */
  dock(panel: HTMLElement, choicesFirst: boolean): void {
    panel.slot = 'docked';
    panel.toggleAttribute('compact', true);
    this.setAttribute('first', choicesFirst ? 'choices' : 'source');
    if (panel.parentNode !== this) this.append(panel);
  }

  undock(panel: HTMLElement): void {
    if (panel.parentNode !== this) return;
    panel.remove();
    panel.removeAttribute('compact');
    if (!this.querySelector('[slot="docked"]')) this.removeAttribute('first');
  }

  /** Outlines one pane for the tour, or none. */
  spotlight(name?: string): void {
    for (const pane of this.renderRoot.querySelectorAll('.frame > *')) {
      const isLit = pane.toggleAttribute('data-spotlight', pane.matches(`.${name}, tessera-${name}`));
      if (isLit) pane.scrollIntoView({ block: 'nearest' });
    }
  }

  protected override render() {
    const { session, t } = this;
    return html`<div class="frame themed ${session.stale ? 'stale' : ''}" data-theme=${session.theme} lang=${t.locale}
      tabindex="-1" @keydown=${this.onKey}>
      <header><slot name="header"></slot><slot name="docked"></slot></header>
      <div class="source">
        <tessera-toolbar .session=${session}></tessera-toolbar>
        <tessera-file-tabs .session=${session}></tessera-file-tabs>
        <tessera-editor .session=${session}></tessera-editor>
      </div>
      <tessera-verdict .session=${session} @show=${this.revealViews}></tessera-verdict>
      <tessera-views .session=${session}></tessera-views>
      <div class="state">
        <tessera-choices .session=${session}></tessera-choices>
        <tessera-inspector .session=${session}></tessera-inspector>
        <tessera-watches .session=${session}></tessera-watches>
      </div>
      <tessera-scrubber .session=${session}></tessera-scrubber>
    </div>`;
  }

  /** On a narrow screen the views lie far below the banner. */
  private revealViews(): void {
    this.renderRoot.querySelector('tessera-views')?.scrollIntoView({ block: 'nearest' });
  }

  private onKey(event: KeyboardEvent): void {
    if (runShortcut(event, this.session)) event.preventDefault();
  }
}

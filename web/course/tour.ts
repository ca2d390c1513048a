import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Playground } from '../components/playground.ts';
import { SessionElement } from '../components/session-element.ts';
import { symbolButton } from '../components/symbols.ts';
import { EXAMPLES, FIRST_EXAMPLE } from '../page/examples.ts';
import type { Library } from '../page/library.ts';
import { readRecord, writeRecord } from '../page/storage.ts';
import { courseText } from './messages.ts';

const KEY = 'tessera:tour';
const STOPS = ['source', 'verdict', 'views', 'scrubber', 'state'] as const;

/** A bar that offers the tour until it is dismissed once, and then leads it. */
@customElement('tessera-tour')
export class Tour extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      .row { padding: 4px 12px; border-bottom: 1px solid var(--line); background: var(--highlight-soft); }
      .row.leading { position: fixed; inset: auto auto 110px 12px; z-index: 3; width: min(440px, 100vw - 24px); margin: auto; padding: 12px; border: 2px solid var(--accent); border-radius: 10px; background: var(--surface); box-shadow: 0 10px 30px #0004; }
      .leading p { flex-basis: 100%; font-size: 15px; }
    `,
  ];

  @property({ attribute: false }) library!: Library;
  @property({ attribute: false }) playground!: Playground;
  /** Someone who comes by a link has come for something else. */
  @state() isOffered = !readRecord('localStorage', KEY) && location.hash === '';
  @state() private stop?: number;

  constructor() {
    super();
    addEventListener('hashchange', () => this.isOffered && this.end());
  }

  async start(): Promise<void> {
    this.end();
    await this.library.openExample(FIRST_EXAMPLE, { view: 'graph' });
    await this.goTo(0);
  }

  protected override render(): unknown {
    const text = courseText(this.t);
    const { stop } = this;
    const button = (label: string, act: () => unknown, classes = ''): TemplateResult =>
      html`<button class="small ${classes}" @click=${act}>${label}</button>`;
    const close = symbolButton('close', this.t.dismiss, () => this.end(), 'small quiet push');
    const startCourse = (): void => {
      this.end();
      location.hash = `lesson=${EXAMPLES[0].id}`;
    };
    if (stop === undefined) {
      if (!this.isOffered) return nothing;
      return html`<div class="row">${text.newHere}${button(text.takeTour, () => this.start())}${button(text.startCourse, startCourse)}${close}</div>`;
    }
    const isLast = stop === STOPS.length - 1;
    return html`<div class="row leading" role="dialog" aria-label=${text.takeTour}>
      <p role="status">${text.tour[STOPS[stop]]}</p>
      <span class="muted">${stop + 1} / ${STOPS.length}</span>
      ${stop > 0 ? button(text.previous, () => this.goTo(stop - 1)) : nothing}
      ${button(isLast ? text.startCourse : text.next, isLast ? startCourse : () => this.goTo(stop + 1), 'primary')}
      ${close}
    </div>`;
  }

  private async goTo(stop: number): Promise<void> {
    const { machine } = this.session;
    const labels = machine?.search.report?.findings[0]?.trace ?? [];
    this.stop = stop;
    this.playground.spotlight(STOPS[stop]);
    // The last stop is at the first choice between threads.
    if (STOPS[stop] === 'state') await machine?.trace.goTo(labels.lastIndexOf('spawn') + 1);
    if (STOPS[stop] === 'views') await machine?.trace.open({ labels, position: labels.length });
    await this.updateComplete;
    if (stop === 0) this.renderRoot.querySelector<HTMLElement>('.primary')?.focus();
  }

  private end(): void {
    writeRecord('localStorage', KEY, {});
    this.isOffered = false;
    this.stop = undefined;
    this.playground.spotlight();
  }
}

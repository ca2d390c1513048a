import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Label } from '../engine/types.ts';
import { clip } from '../i18n/text.ts';
import { SessionElement } from './session-element.ts';

const MOST_ROWS = 20;

/** How often the sampled runs gave each output. */
@customElement('tessera-histogram')
export class Histogram extends SessionElement {
  static override styles = [SessionElement.styles, css`table { margin-bottom: 16px; background: var(--surface); }`];

  protected override render() {
    const { session, t } = this;
    const { machine } = session;
    const { outputs, outputCount = 0 } = machine?.sampling.samples ?? {};
    if (!outputs?.length) return nothing;
    const show = async (labels: Label[]) => {
      await machine?.trace.open({ labels, position: labels.length });
      session.set({ view: 'timeline' });
    };
    return html`<table>
      <thead><tr><th>${t.sampledOutputs}</th><th class="number">${t.runs}</th><td></td></tr></thead>
      <tbody>${outputs.slice(0, MOST_ROWS).map(
        ({ text, runs, trace }) => html`<tr>
          <td>${text === '' ? html`<span class="muted">${t.nothingWritten}</span>` : html`<code>${clip(text, 60)}</code>`}</td>
          <td class="number bar" style=${styleMap({ '--share': `${(100 * runs) / outputs[0].runs}%` })}>${t.count(runs)}</td>
          <td class="number">${trace.length > 0 ? html`<button class="small" @click=${() => show(trace)}>${t.showMe}</button>` : nothing}</td>
        </tr>`,
      )}</tbody>
      ${outputCount > MOST_ROWS ? html`<tfoot><tr><td class="muted">${t.more(outputCount - MOST_ROWS)}</td></tr></tfoot>` : nothing}
    </table>`;
  }
}

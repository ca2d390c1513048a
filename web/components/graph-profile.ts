import { Task } from '@lit/task';
import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { shortPlace } from '../engine/lines.ts';
import type { GraphProfile } from '../engine/types.ts';
import type { Machine } from '../state/machine.ts';
import { SessionElement } from './session-element.ts';

const MOST_VARIABLES = 12;

/** Why a graph is as large as it is: the variables with the most values, and how often each line runs. */
@customElement('tessera-graph-profile')
export class GraphProfileView extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      h2 { margin: 16px 0 6px; }
      p { margin-bottom: 6px; font-size: 13px; }
      table { background: var(--surface); }
      code { white-space: pre-wrap; overflow-wrap: anywhere; }
      .heat td { padding-block: 0; border: none; }
      .heat .number { width: 1%; }
      .heat tr { background: color-mix(in srgb, #f97316 var(--heat, 0%), transparent); }
      .unreached code { color: var(--muted); text-decoration: line-through; }
      .values { width: 45%; }
    `,
  ];

  private readonly profile = new Task(this, {
    args: () => [this.session.machine, this.session.machine?.search.revision] as const,
    task: async ([machine]) =>
      machine?.search.hasGraph ? { machine, ...(await machine.model.ask('profileGraph')) } : undefined,
  });

  protected override render() {
    const { t } = this;
    const profile = this.profile.value;
    if (!profile) return html`<p class="empty">${this.session.machine?.search.hasGraph ? t.working : t.checkFirst}</p>`;
    return html`${this.variables(profile)}${this.heat(profile, profile.machine)}`;
  }

  private variables({ variables }: GraphProfile) {
    const { t } = this;
    if (variables.length === 0) return nothing;
    const most = variables[0].distinct;
    return html`<h2 id="variables">${t.mostValues}</h2>
      <p class="muted">${t.mostValuesHint}</p>
      <table aria-labelledby="variables">
        <thead><tr><th>${t.columns.variable}</th><th class="number">${t.columns.values}</th></tr></thead>
        <tbody>${variables.slice(0, MOST_VARIABLES).map(
          ({ name, distinct }) => html`<tr>
            <td><code>${name}</code></td>
            <td class="number values bar"
              style=${styleMap({ '--share': `${(distinct / most) * 100}%` })}>${t.count(distinct)}</td>
          </tr>`,
        )}</tbody>
      </table>`;
  }

  private heat({ lines, exhaustive }: GraphProfile, machine: Machine) {
    const { t } = this;
    const edgesOn = new Map(lines.map(({ line, edges }) => [line, edges]));
    const most = lines.reduce((highest, { edges }) => Math.max(highest, edges), 1);
    const unreached = lines.filter(({ edges }) => edges === 0).map(({ line }) => machine.locate(line));
    const row = ([line, code]: [number, string]) => {
      const edges = edgesOn.get(line);
      if (code.trim() === '') return nothing;
      return html`<tr class=${edges === 0 && exhaustive ? 'unreached' : ''}
        style=${styleMap({ '--heat': `${Math.sqrt((edges ?? 0) / most) * 36}%` })}>
        <td class="number mono">${shortPlace(machine.locate(line))}</td>
        <td><code>${code}</code></td>
        <td class="number mono">${edges === undefined ? '' : t.count(edges)}</td>
      </tr>`;
    };
    return html`<h2 id="heat">${t.heatMap}</h2>
      <p class=${exhaustive && unreached.length > 0 ? 'bad' : 'muted'}>
        ${exhaustive ? t.unreached(unreached) : t.partialProfile}
      </p>
      <table class="heat" aria-labelledby="heat">
        <thead><tr><th class="number">${t.columns.line}</th><th>${t.columns.code}</th><th
          class="number">${t.columns.edges}</th></tr></thead>
        <tbody>${[...machine.lines].map(row)}</tbody>
      </table>`;
  }
}

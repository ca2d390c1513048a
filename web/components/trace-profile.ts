import { Task } from '@lit/task';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { locate, shortPlace } from '../engine/lines.ts';
import type { CallNode, CallRecord, TraceProfile } from '../engine/types.ts';
import { threadName } from '../i18n/text.ts';
import { threadClass } from '../styles/palette.ts';
import { pager } from './pager.ts';
import { SessionElement } from './session-element.ts';

const LOG_ROWS = 100;
const TREE_ROWS = 300;

const indent = (depth: number) => styleMap({ paddingLeft: `${Math.min(depth, 12) * 14}px` });

/** Where one trace spends its steps, and the calls that it makes. */
@customElement('tessera-trace-profile')
export class TraceProfileView extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      h2 { margin: 16px 0 6px; }
      table { background: var(--surface); }
      td { overflow-wrap: anywhere; }
      .chip { white-space: nowrap; }
      .system { color: var(--call); font-weight: 700; }
      .current td { background: var(--highlight-soft); }
      .log td { padding-block: 1px; }
      .narrow { width: 1%; }
    `,
  ];

  @state() private offset = 0;

  private readonly profile = new Task(this, {
    args: () => [this.session.machine, this.session.machine?.trace.steps] as const,
    task: ([machine, steps]) => (steps?.length ? machine?.model.ask('profileTrace', machine.trace.path) : undefined),
  });

  protected override render() {
    const { t } = this;
    const profile = this.profile.value;
    if (!profile) return html`<p class="empty">${this.session.machine?.trace.steps.length ? t.working : t.noTrace}</p>`;
    return html`${this.tree(profile)}${this.log(profile)}`;
  }

  private tree({ threads }: TraceProfile) {
    const { t } = this;
    const total = threads.reduce((sum, { root }) => sum + root.instructions, 0) || 1;
    const rows: TemplateResult[] = [];
    const add = (node: CallNode, thread: number, depth: number) => {
      if (depth > 0 && rows.length >= TREE_ROWS) return;
      const share = styleMap({ '--share': `${(node.instructions / total) * 100}%`, '--bar': 'var(--thread)' });
      rows.push(html`<tr class=${threadClass(thread)}>
        <td class="narrow">${depth === 0 ? html`<span class="chip">${threadName(thread)}</span>` : nothing}</td>
        <td><code style=${indent(depth)}>${node.function}</code></td>
        <td class="number">${t.count(node.calls)}</td>
        <td class="number">${t.count(node.steps)}</td>
        <td class="number bar" style=${share}>${t.count(node.instructions)}</td>
      </tr>`);
      for (const child of node.children) add(child, thread, depth + 1);
    };
    for (const { root, thread } of threads) add(root, thread, 0);
    return html`<h2 id="tree">${t.callTree}</h2>
      <table aria-labelledby="tree">
        <thead><tr>
          <th colspan="2">${t.columns.function}</th><th class="number">${t.columns.calls}</th>
          <th class="number">${t.columns.steps}</th><th class="number">${t.columns.instructions}</th>
        </tr></thead>
        <tbody>${rows}</tbody>
      </table>`;
  }

  private log({ log, truncated }: TraceProfile) {
    const { t } = this;
    const trace = this.session.machine?.trace;
    const offset = this.offset < log.length ? this.offset : 0;
    const row = ({ step, thread, depth, line, system, call, result }: CallRecord) => html`
      <tr class="${threadClass(thread)} ${step + 1 === trace?.position ? 'current' : ''}">
        <td class="narrow"><button class="small quiet" aria-label=${t.goToStep(step + 1)}
          @click=${() => trace?.goTo(step + 1)}>${step + 1}</button></td>
        <td class="narrow"><span class="chip">${threadName(thread)}</span></td>
        <td class="number narrow muted">${shortPlace(this.session.machine?.locate(line) ?? locate(line))}</td>
        <td><code class=${system ? 'system' : ''} style=${indent(depth)}>${call}</code></td>
        <td><code class=${result === undefined ? 'muted' : ''}>${result ?? '…'}</code></td>
      </tr>`;
    return html`<h2 id="log">${t.callLog}</h2>
      <table class="log" aria-labelledby="log">
        <thead><tr>
          <th colspan="2">${t.columns.step}</th><th
            class="number">${t.columns.line}</th><th>${t.columns.call}</th><th>${t.columns.result}</th>
        </tr></thead>
        <tbody>${log.slice(offset, offset + LOG_ROWS).map(row)}</tbody>
      </table>
      ${pager(t, offset, LOG_ROWS, log.length, (offset) => Object.assign(this, { offset }))}
      ${truncated ? html`<p class="empty">${t.logTruncated(log.length)}</p>` : nothing}`;
  }
}

import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Session } from '../state/session.ts';
import './invocation-fields.ts';
import './menu.ts';
import './options.ts';
import './parameters.ts';
import { SessionElement } from './session-element.ts';

/** The second click of a double click would stop what the first has started. */
export function checkButton(session: Session, classes: string): TemplateResult {
  const { working, t } = session;
  return html`<button class=${classes} title=${working ? nothing : 'Ctrl+Enter'}
    @click=${({ detail }: MouseEvent) => detail < 2 && (working ? session.stop() : session.check())}>${working ? t.stop : t.check}</button>`;
}

/** Check, Run and Step, the model's parameters, and the options. */
@customElement('tessera-toolbar')
export class Toolbar extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      :host { display: grid; gap: 8px; padding: 10px 12px; }
      .primary { min-width: 124px; }
      @container playground ((max-width: 420px) or (1000px <= width < 1200px)) {
        .row { gap: 5px; }
        .row > button { padding-inline: 8px; }
        .primary { min-width: 0; }
      }
      .system { font-size: 12.5px; }
    `,
  ];

  protected override render() {
    const { session, t } = this;
    const { system } = session;
    const active = [
      system?.preempt && t.system.preempt,
      system && system.memory !== 'sc' && t.memoryModels[system.memory],
      system?.fairness === 'strong' && `${t.system.fairness}: ${t.fairnesses.strong}`,
      system?.crashes && `${t.system.crashes}: ${system.crashes}`,
      system?.stdout && `${t.system.stdout}: ${t.stdoutDevices[system.stdout]}`,
      system?.spurious && t.system.spurious,
      system?.shrink && t.isShrunk,
      session.options.inputs && t.forInputs([session.options.inputs]),
    ].filter(Boolean);
    return html`
      <div class="row">
        ${checkButton(session, 'primary')}
        <button title=${t.runHint} @click=${() => session.run()}>${t.run}</button>
        <button title=${t.stepHint} @click=${() => session.step()}>${t.step}</button>
        <tessera-menu class="push" label=${t.options}>
          <tessera-options .session=${session}></tessera-options>
        </tessera-menu>
      </div>
      <tessera-parameters .session=${session}></tessera-parameters>
      <tessera-invocation-fields .session=${session}></tessera-invocation-fields>
      ${active.length > 0 ? html`<p class="system muted">${active.join(' · ')}</p>` : nothing}`;
  }
}

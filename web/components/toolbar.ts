import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { SystemOptions } from '../engine/system.ts';
import type { Messages } from '../i18n/index.ts';
import { deviceBudgetMb, type Options } from '../state/options.ts';
import { SAMPLED_RUNS } from '../state/sampling.ts';
import './invocation-fields.ts';
import './menu.ts';
import { SessionElement, typed } from './session-element.ts';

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
      .parameters { gap: 6px 14px; }
      .parameters label { display: flex; align-items: center; gap: 6px; min-width: 0; font: 13px var(--mono); }
      .parameters input { min-height: 28px; max-width: 100%; }
      .option { display: flex; align-items: center; justify-content: space-between; gap: 16px; padding: 4px 10px; }
      .option :is(input, select) { width: 140px; flex: none; }
      .system { font-size: 12.5px; }
      .option input:invalid { border-color: var(--bad); }
    `,
  ];

  protected override render() {
    const { session, t } = this;
    const { working, system } = session;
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
        <button class="primary" title=${working ? nothing : 'Ctrl+Enter'}
          @click=${({ detail }: MouseEvent) => detail < 2 && (working ? session.stop() : session.check())}>
          ${working ? t.stop : t.check}
        </button>
        <button title=${t.runHint} @click=${() => session.run()}>${t.run}</button>
        <button title=${t.stepHint} @click=${() => session.step()}>${t.step}</button>
        <tessera-menu class="push" label=${t.options}>
          ${this.systemOption('preempt', { on: t.on, off: t.off })}
          ${this.systemOption('memory', t.memoryModels)}
          ${this.systemOption('fairness', t.fairnesses)}
          ${this.systemOption('crashes', { 0: '0', 1: '1', 2: '2', 3: '3' })}
          ${this.systemOption('stdout', t.stdoutDevices)}
          ${this.systemOption('spurious', { on: t.on, off: t.off })}
          ${this.systemOption('reduce', { on: t.on, off: t.off }, t.whenLarge)}
          ${this.option('maxStates', t.maxStates, t.noLimit)}
          ${this.option('maxSeconds', t.maxSeconds, t.noLimit)}
          ${this.option('memoryMb', t.memoryMb, String(deviceBudgetMb()))}
          ${this.option('seed', t.seed, t.random)}
          <label class="tick">
            <input type="checkbox" .checked=${session.checkAsYouType}
              @change=${() => session.tune({}, !session.checkAsYouType)} />${t.checkAsYouType}
          </label>
          <button class="item" @click=${() => session.sample()}>${t.sampleRuns(SAMPLED_RUNS)}</button>
        </tessera-menu>
      </div>
      ${this.parameters()}
      <tessera-invocation-fields .session=${session}></tessera-invocation-fields>
      ${active.length > 0 ? html`<p class="system muted">${active.join(' · ')}</p>` : nothing}`;
  }

  private parameters() {
    const { session, t } = this;
    const { parameters, defines, problem } = session;
    const defaults = new Map(parameters.map(({ name, value }) => [name, value]));
    const names = new Set([...defaults.keys(), ...Object.keys(defines)]);
    if (names.size === 0) return nothing;
    const field = (name: string) => {
      const given = Object.hasOwn(defines, name) ? defines[name] : '';
      const fallback = defaults.get(name) ?? '?';
      return html`<label>${name} =
        <input aria-label=${name} .value=${given} placeholder=${fallback}
          size=${Math.min(18, Math.max(2, (given || fallback).length))}
          aria-invalid=${problem?.name === name} autocapitalize="off" autocomplete="off" spellcheck="false"
          @input=${(event: Event) => session.define(name, typed(event))} /></label>`;
    };
    return html`<div class="row parameters" role="group" aria-label=${t.parameters}>
      ${repeat(names, (name) => `${session.opened}:${name}`, field)}
    </div>`;
  }

  private systemOption(key: keyof Messages['system'], values: Record<string, string>, unset = this.t.asInModel) {
    const { session, t } = this;
    const given = session.options[key];
    const all = given === undefined || Object.hasOwn(values, given) ? values : { ...values, [given]: given || t.on };
    const choose = (event: Event) => session.configure({ [key]: typed(event) === 'own' ? undefined : typed(event) });
    return html`<label class="option">${t.system[key]}
      <select @change=${choose}>
        <option value="own" .selected=${given === undefined}>${unset}</option>
        ${Object.entries(all).map(([value, text]) => html`<option value=${value} .selected=${given === value}>${text}</option>`)}
      </select>
    </label>`;
  }

  private option(key: Exclude<keyof Options, keyof SystemOptions | 'reduce'>, label: string, placeholder: string) {
    const { session } = this;
    const change = (event: Event) => {
      const input = event.target as HTMLInputElement;
      if (!input.reportValidity()) return;
      session.tune({ [key]: input.value === '' ? undefined : input.valueAsNumber });
    };
    return html`<label class="option">${label}
      <input type="number" min=${key === 'seed' ? 0 : 1} max=${key === 'seed' ? Number.MAX_SAFE_INTEGER : 4e9}
        placeholder=${placeholder} .value=${String(session.options[key] ?? '')} @change=${change} />
    </label>`;
  }
}

import { css, html } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { SystemOptions } from '../engine/system.ts';
import type { Messages } from '../i18n/index.ts';
import { deviceBudgetMb, type Options } from '../state/options.ts';
import { SAMPLED_RUNS } from '../state/sampling.ts';
import { SessionElement, typed } from './session-element.ts';

/** The content of the Options menu. */
@customElement('tessera-options')
export class OptionFields extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      .option { display: flex; align-items: center; justify-content: space-between; gap: 16px; padding: 4px 10px; }
      .option :is(input, select) { width: 140px; flex: none; }
      .option input:invalid { border-color: var(--bad); }
    `,
  ];

  protected override render() {
    const { session, t } = this;
    return html`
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
      <button class="item" @click=${() => session.sample()}>${t.sampleRuns(SAMPLED_RUNS)}</button>`;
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

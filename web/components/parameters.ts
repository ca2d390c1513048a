import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { SessionElement, typed } from './session-element.ts';

/** A field for each of the model's parameters. */
@customElement('tessera-parameters')
export class Parameters extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      :host { display: contents; }
      :host([compact]) .parameters { flex: none; flex-wrap: nowrap; max-width: 45%; overflow-x: auto; }
      :host([compact]) label { flex: none; white-space: nowrap; }
      .parameters { gap: 6px 14px; }
      .parameters label { display: flex; align-items: center; gap: 6px; min-width: 0; font: 13px var(--mono); }
      .parameters input { min-height: 28px; max-width: 100%; }
    `,
  ];

  protected override render() {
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
}

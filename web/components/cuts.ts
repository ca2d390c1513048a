/** The places at which a program is shrunk, each with a field for its size. */
import { html, type TemplateResult } from 'lit';
import type { Cut } from '../engine/types.ts';
import type { Session } from '../state/session.ts';

/** `shrink` is the option that gave these cuts. */
export function cutFields(session: Session, cuts: Cut[], shrink: string): TemplateResult {
  const resize = (line: number, field: HTMLInputElement): void => {
    if (!field.reportValidity()) return;
    const others = shrink.split(',').filter((part) => !part.startsWith(`${line}:`));
    void session.shrinkTo([...others, `${line}:${field.valueAsNumber}`].join());
  };
  const field = (cut: Cut): TemplateResult => html`<label class="cut">
    ${session.t.cutTo(cut)}
    <input type="number" required min="1" max="1000000" .value=${String(cut.to)}
      @change=${(event: Event) => resize(cut.line, event.target as HTMLInputElement)} />
  </label>`;
  return html`${cuts.map(field)}`;
}

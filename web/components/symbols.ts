import { html, type TemplateResult } from 'lit';

/** Drawn rather than typed: fonts disagree on these, and some turn them into emoji. */
const PATHS = {
  first: 'M3.5 3v10M12.5 3 7 8l5.5 5',
  back: 'M10.5 3 5 8l5.5 5',
  forward: 'M5.5 3 11 8l-5.5 5',
  last: 'M12.5 3v10M3.5 3 9 8l-5.5 5',
  play: 'M4.5 2.8v10.4L13 8z',
  pause: 'M5 3v10M11 3v10',
  lineBack: 'M9 4h5M9 8h5M9 12h5M4 12.5V3.5M1.5 6 4 3.5 6.5 6',
  lineForward: 'M9 4h5M9 8h5M9 12h5M4 3.5v9M1.5 10 4 12.5 6.5 10',
  continueBack: 'M14 8H8M10.5 5.5 8 8l2.5 2.5M5 8a1.5 1.5 0 1 1-3 0 1.5 1.5 0 0 1 3 0',
  continueForward: 'M2 8h6M5.5 5.5 8 8l-2.5 2.5M14 8a1.5 1.5 0 1 1-3 0 1.5 1.5 0 0 1 3 0',
  open: 'm4.5 6.5 3.5 3.5 3.5-3.5',
  close: 'm4 4 8 8M12 4l-8 8',
  pencil: 'M3 13v-2.5L10.5 3 13 5.5 5.5 13z',
  reset: 'M3 2.5v3.5h3.5M3.3 6A5.2 5.2 0 1 1 2.9 9',
  leave: 'M9.5 2.5h4v4M13.5 2.5 8 8M11.5 9.5v4h-9v-9h4',
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  search: 'm10.5 10.5 3.5 3.5M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0',
  theme: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M9.5 3v10M11 3.5v9M12.5 5v6',
};

export type SymbolName = keyof typeof PATHS;

export const symbol = (name: SymbolName): TemplateResult =>
  html`<svg class="symbol" viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]}></path></svg>`;

/** It stays focusable while it has nothing to do, so that keyboard users keep their place. */
export function symbolButton(
  name: SymbolName,
  label: string,
  act: () => void,
  classes = '',
  enabled = true,
): TemplateResult {
  // What lies under the pointer after a removal is something else.
  const isMeant = ({ detail }: MouseEvent): boolean => enabled && (name !== 'close' || detail < 2);
  return html`<button class="icon ${classes}" aria-label=${label} title=${label} aria-disabled=${!enabled}
    @click=${(event: MouseEvent) => isMeant(event) && act()}>${symbol(name)}</button>`;
}

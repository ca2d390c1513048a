import { html, nothing } from 'lit';
import type { Messages } from '../i18n/index.ts';
import { typed } from './session-element.ts';
import { symbolButton } from './symbols.ts';

/** Controls for a list that is shown `size` items at a time. Nothing, where one page holds it. */
export function pager(t: Messages, offset: number, size: number, total: number, go: (offset: number) => void) {
  if (total <= size) return nothing;
  const pages = Math.ceil(total / size);
  const page = Math.floor(offset / size) + 1;
  const goToPage = (wanted: number) => go((Math.min(Math.max(Math.trunc(wanted) || 1, 1), pages) - 1) * size);
  return html`<div class="row pager">
    ${symbolButton('back', t.previousPage, () => goToPage(page - 1), 'small', page > 1)}
    <input inputmode="numeric" aria-label=${t.page} size=${String(pages).length + 1} .value=${String(page)}
      @change=${(event: Event) => goToPage(Number(typed(event)))} />
    <span class="muted">/ ${t.count(pages)}</span>
    ${symbolButton('forward', t.nextPage, () => goToPage(page + 1), 'small', page < pages)}
  </div>`;
}

/** Widgets take their heights just after the browser has gone to the heading that the address names. */

let hasMoved = (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming)?.type !== 'navigate';
const noteMove = (): void => {
  hasMoved = true;
};
for (const type of ['wheel', 'touchmove', 'keydown', 'pointerdown']) {
  addEventListener(type, noteMove, { capture: true, passive: true, once: true });
}

/** Goes there again, unless the reader has moved on. */
export function keepAnchor(model: HTMLElement): void {
  const target = hasMoved ? null : document.querySelector(':target');
  if (target && model.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING) target.scrollIntoView();
}

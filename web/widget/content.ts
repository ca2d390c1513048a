/** A `<tessera-model>`'s source, as Markdown and single-page sites leave it. */
import { dedent } from './attributes.ts';

/** Markdown takes the element for part of a paragraph, and so closes it before its source. */
function strayHolder(model: HTMLElement): Element | undefined {
  const paragraph = model.parentElement;
  const isEmpty = !model.hasAttribute('src') && !model.firstElementChild && !model.textContent?.trim();
  const next = isEmpty && paragraph?.matches('p') && !model.nextSibling ? paragraph.nextElementSibling : null;
  return next?.matches('pre, script[type^="text/"]') ? next : undefined;
}

export function gatherContent(model: HTMLElement): void {
  const stray = strayHolder(model);
  if (stray) model.append(stray);
  // MkDocs Material runs every script of a page that it has swapped in as JavaScript, whatever its type.
  for (const script of model.querySelectorAll('script:not([src])')) {
    script.replaceWith(Object.assign(document.createElement('pre'), { textContent: script.textContent }));
  }
}

export const inlineText = (model: HTMLElement): string =>
  dedent((model.querySelector('pre') ?? model).textContent ?? '');

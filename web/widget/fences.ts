/** Turns the code blocks that Markdown makes into widgets. */
import { ATTRIBUTES } from './attributes.ts';

/** A comment survives every Markdown dialect and highlighter. What follows the opening fence does not. */
const MARKER = /^\s*(?:#|\/\/)[ \t]*tessera(?::(.*))?[ \t]*\n/;
const SETTING = /([a-z]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;

function upgrade(block: HTMLPreElement): void {
  if (block.closest('tessera-model')) return;
  const text = (block.querySelector('code') ?? block).textContent ?? '';
  const marker = MARKER.exec(text);
  if (!marker && !block.closest('.language-tessera') && !block.querySelector('.language-tessera')) return;

  const widget = document.createElement('tessera-model');
  for (const [, name, ...values] of (marker?.[1] ?? '').matchAll(SETTING)) {
    if (ATTRIBUTES.some((known) => known === name)) widget.setAttribute(name, values.find(Boolean) ?? '');
  }
  // A highlighter may rewrite the block later, so the source is kept apart from it.
  const source = document.createElement('script');
  source.type = 'text/python';
  source.textContent = text.slice(marker?.[0].length);
  block.replaceWith(widget);
  widget.append(source, block);
}

/** Slide decks and single-page sites render their Markdown after the page has loaded, so this keeps watching. */
export function upgradeFences(): void {
  const upgradeAll = (): void => document.querySelectorAll('pre').forEach(upgrade);
  upgradeAll();
  const hasBlock = (node: Node): boolean =>
    node instanceof Element && (node.matches('pre') || !!node.querySelector('pre'));
  new MutationObserver((changes) => {
    if (changes.some(({ addedNodes }) => [...addedNodes].some(hasBlock))) upgradeAll();
  }).observe(document.documentElement, { childList: true, subtree: true });
}

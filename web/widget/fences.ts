/** Turns the code blocks that Markdown makes into widgets. */
import { SYSTEM_OPTIONS } from '../engine/system.ts';
import { ATTRIBUTES } from './attributes.ts';

/** A comment survives every Markdown dialect and highlighter. What follows the opening fence does not. */
const MARKER = /^\s*((?:#|\/\/)[ \t]*tessera)[ \t]*(?:[:：](.*))?\n/;
const SETTING = /([^\s=,]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;
const OWN_ATTRIBUTES: string[] = ATTRIBUTES.filter((name) => !SYSTEM_OPTIONS.some((option) => option === name));
/** What Pygments puts around a block that has a column of line numbers. */
const NUMBERED = '.highlighttable, .codehilitetable';

/** Without line numbers, which Pygments puts into the lines and reveal.js into a table. */
function textOf(block: HTMLPreElement): string {
  const code = (block.querySelector('code') ?? block).cloneNode(true) as HTMLElement;
  for (const number of code.querySelectorAll('.linenos, .lineno')) number.remove();
  const rows = [...code.querySelectorAll('.hljs-ln-code')];
  return rows.length > 0 ? rows.map((row) => `${row.textContent}\n`).join('') : (code.textContent ?? '');
}

function upgrade(block: HTMLPreElement): void {
  if (block.closest('tessera-model, .linenos')) return;
  const text = textOf(block);
  const marker = MARKER.exec(text);
  if (!marker && !block.closest('.language-tessera') && !block.querySelector('.language-tessera')) return;

  const widget = document.createElement('tessera-model');
  const options: string[] = [];
  for (const [setting, name, ...values] of (marker?.[2] ?? '').matchAll(SETTING)) {
    if (OWN_ATTRIBUTES.includes(name)) widget.setAttribute(name, values.find(Boolean) ?? '');
    else options.push(setting);
  }
  // The rest stays in the model, where the engine reads it and names what it does not know.
  const optionLine = options.length > 0 ? `${marker?.[1]}: ${options.join(' ')}\n` : '';
  // A highlighter may rewrite the block later, so the source is kept apart from it.
  widget.append(
    Object.assign(document.createElement('pre'), { textContent: optionLine + text.slice(marker?.[0].length) }),
  );
  const whole = block.closest(NUMBERED) ?? block;
  whole.replaceWith(widget);
  widget.append(whole);
}

/** Slide decks and single-page sites render their Markdown after the page has loaded, so this keeps watching. */
export function upgradeFences(): void {
  // Until then a block may have only the start of its text.
  if (document.readyState === 'loading') {
    document.addEventListener('DOMContentLoaded', upgradeFences);
    return;
  }
  const upgradeAll = (): void => document.querySelectorAll('pre').forEach(upgrade);
  upgradeAll();
  const hasBlock = (node: Node): boolean =>
    node instanceof Element && (node.matches('pre') || !!node.querySelector('pre'));
  new MutationObserver((changes) => {
    if (changes.some(({ addedNodes }) => [...addedNodes].some(hasBlock))) upgradeAll();
  }).observe(document.documentElement, { childList: true, subtree: true });
}

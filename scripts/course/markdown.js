/** Markdown to HTML, for lessons and the reference. Raw HTML stays text. */
import MarkdownIt from 'markdown-it';

/** The pages of docs/ that can be read in the playground. */
export const REFERENCE = ['models', 'system', 'scaling'];

/** `[7](#states 'N=2')` states what the engine finds, and a test holds it to that. */
const FACT = /^#(states|outputs|output|steps)$/;

const markdown = new MarkdownIt();

/** @param {string} heading */
const anchor = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} -]/gu, '')
    .replaceAll(' ', '-');

/**
 * Where a link leads within the page, if anywhere.
 * @param {string} href
 * @param {string} page
 */
function address(href, page) {
  if (/^https?:/.test(href)) return href;
  const [, file = page, section] = /^(?:.*?([\w-]+)\.md)?(?:#(.*))?$/.exec(href) ?? [];
  return REFERENCE.includes(file) ? `#reference=${file}${section ? `/${section}` : ''}` : undefined;
}

/**
 * @param {string} text
 * @param {string} [page] The page of the reference that this is.
 * @param {string[]} [anchors] For its headings in order, in place of their own.
 */
export function render(text, page = '', anchors = []) {
  const tokens = markdown.parse(text, {});
  /** @type {{ kind: string, value: string, settings: string }[]} */
  const facts = [];
  /** @type {string[]} */
  const headings = [];
  for (const [at, block] of tokens.entries()) {
    if (block.type === 'heading_open') {
      block.attrSet('id', anchors[headings.length] ?? anchor(tokens[at + 1].content));
      headings.push(String(block.attrGet('id')));
    }
    // What scrolls sideways must be within reach of the keyboard.
    if (block.type === 'table_open') block.attrSet('tabindex', '0');
    const parts = block.children ?? [];
    for (const [index, link] of parts.entries()) {
      if (link.type !== 'link_open') continue;
      const href = String(link.attrGet('href'));
      const kind = page ? undefined : FACT.exec(href)?.[1];
      if (kind) facts.push({ kind, value: parts[index + 1].content, settings: String(link.attrGet('title') ?? '') });
      const target = kind ? undefined : address(href, page);
      const end = parts.slice(index).find(({ type }) => type === 'link_close');
      link.attrs = target ? [['href', target]] : null;
      if (!target && end) link.tag = end.tag = kind === 'output' ? 'samp' : 'span';
    }
  }
  return { html: markdown.renderer.render(tokens, markdown.options, {}), facts, headings };
}

/**
 * A page's first heading, and what follows it.
 * @param {string} text
 */
export function titled(text) {
  const [, title, body] = /^\s*# +([^\n]+)\n(.*)/s.exec(text) ?? [];
  return { title: title?.trim(), body };
}

/** Reads the pages of the manual that the playground shows, in English and from zh/ in Chinese. */
import { join } from 'node:path';
import { TaskError } from '../shell.js';
import { readText } from './lessons.js';
import { REFERENCE, render, titled } from './markdown.js';

/**
 * @param {string} path
 * @param {string} id
 * @param {string[]} [anchors] Those of the English page, so that one address serves both.
 */
function readPage(path, id, anchors) {
  const { title, body } = titled(readText(path));
  const { html, headings } = render(body, id, anchors);
  if (anchors && anchors.length !== headings.length) throw new TaskError(`${path} needs the English page's headings.`);
  return { page: { id, title, html }, headings };
}

/** @param {string} docs */
export function readReference(docs) {
  const pages = REFERENCE.map((id) => {
    const { page, headings } = readPage(join(docs, `${id}.md`), id);
    return { en: page, zh: readPage(join(docs, 'zh', `${id}.md`), id, headings).page };
  });
  return { en: pages.map(({ en }) => en), zh: pages.map(({ zh }) => zh) };
}

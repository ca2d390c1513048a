/** Writes web/course/generated/: the catalogue, which is part of the page, and the texts, which load on demand. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../shell.js';
import { readChapters } from './lessons.js';
import { readReference } from './reference.js';

const GENERATED = join(root, 'web/course/generated');

export function buildCourse() {
  const chapters = readChapters(join(root, 'examples'));
  const catalogue = chapters.map(({ title, lessons }) => ({
    title,
    examples: lessons.map(({ id, title, source, comments }) => ({ id, title, source, comments })),
  }));
  const lessons = chapters.flatMap((chapter) => chapter.lessons);
  const reference = readReference(join(root, 'docs'));
  /** Each language's texts stand together, where they compress best. */
  const texts = (/** @type {'en' | 'zh'} */ language) =>
    Object.fromEntries(lessons.map(({ id, text }) => [id, text[language]]));
  const tasks = Object.fromEntries(lessons.map(({ id, task }) => [id, task]));
  mkdirSync(GENERATED, { recursive: true });
  writeFileSync(join(GENERATED, 'catalogue.json'), JSON.stringify(catalogue));
  writeFileSync(join(GENERATED, 'course.json'), JSON.stringify({ reference, tasks, en: texts('en'), zh: texts('zh') }));
}

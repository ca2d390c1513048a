/** Reads the lessons in examples/. docs/course.md has their format. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { TaskError } from '../shell.js';
import { render, titled } from './markdown.js';

const SECTIONS = {
  question: ['Question', '问题'],
  answer: ['Answer', '答案'],
  goal: ['Task', '任务'],
  hint: ['Hint', '提示'],
  solution: ['Solution', '解答'],
};
const SETTINGS = ['task', 'model', 'define', 'edit', 'expect'];

/** @param {string} path */
export function readText(path) {
  if (!existsSync(path)) throw new TaskError(`${path} is missing.`);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)).replace(/\r\n?/g, '\n');
  } catch {
    throw new TaskError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  }
}

/** @param {string} folder */
const inOrder = (folder) => readdirSync(folder).sort(new Intl.Collator('en', { numeric: true }).compare);

/** @param {string} path */
function readPage(path) {
  const [, front = '', text] = /^(?:\s*---\s*\n(.*?)\n---\s*\n)?(.*)/s.exec(readText(path)) ?? [];
  const { title, body } = titled(text);
  if (!title) throw new TaskError(`${path} must begin with a title, such as "# Pipes".`);
  const [intro, ...rest] = body.split(new RegExp(`^## +(${Object.values(SECTIONS).flat().join('|')}) *$`, 'm'));
  const sections = Object.entries(SECTIONS).map(([key, headings]) => {
    const at = rest.findIndex((part) => headings.includes(part));
    if (at < 0) throw new TaskError(`${path} has no section "## ${headings[0]}" or "## ${headings[1]}".`);
    return /** @type {const} */ ([key, render(rest[at + 1])]);
  });
  const parts = [/** @type {const} */ (['intro', render(intro)]), ...sections];
  return {
    front,
    title,
    text: Object.fromEntries(parts.map(([key, { html }]) => [key, html])),
    facts: parts.flatMap(([key, { facts }]) =>
      facts.map((fact) => ({ ...fact, isOfTask: ['goal', 'hint', 'solution'].includes(key) })),
    ),
  };
}

/**
 * @param {string} path
 * @param {string} front
 * @returns {Record<string, string | undefined>}
 */
function readSettings(path, front) {
  const refuse = (/** @type {string} */ reason) => new TaskError(`${path}: ${reason}`);
  let settings;
  try {
    settings = parse(front, { schema: 'failsafe' }) ?? {};
  } catch (error) {
    throw refuse(/** @type {Error} */ (error).message);
  }
  if (!['predict', 'schedule', 'fix'].includes(settings.task)) throw refuse('task must be predict, schedule or fix.');
  const wrong = Object.keys(settings).find((name) => !SETTINGS.includes(name) || typeof settings[name] !== 'string');
  if (wrong) throw refuse(`"${wrong}" is no setting, or has no plain value. There are ${SETTINGS.join(', ')}.`);
  if (settings.task === 'fix' && !settings.edit) throw refuse('edit must name what the student may change.');
  return settings;
}

/**
 * @param {string} folder
 * @param {string} stem Such as `4-pipes`.
 */
function readLesson(folder, stem) {
  const id = stem.replace(/^\d+-/, '');
  const paths = [`${stem}.md`, `${stem}.zh.md`].map((name) => join(folder, name)).filter(existsSync);
  const [en, zh = en] = paths.map(readPage);
  const { task: kind, model = `${id}.py`, define = '', edit = '', expect } = readSettings(paths[0], en.front);
  const solution = kind === 'fix' ? readText(join(folder, model.replace(/\.py$/, '.solution.py'))) : undefined;
  return {
    id,
    title: { en: en.title, zh: zh.title },
    source: readText(join(folder, `${id}.py`)),
    text: { en: en.text, zh: zh.text },
    task: {
      kind,
      define,
      edit,
      expect,
      solution,
      source: model === `${id}.py` ? undefined : readText(join(folder, model)),
    },
    facts: { en: en.facts, zh: zh.facts },
  };
}

/** @param {string} examples */
export function readChapters(examples) {
  const folders = inOrder(examples).map((name) => join(examples, name));
  const chapters = folders
    .filter((folder) => existsSync(join(folder, 'chapter.json')))
    .map((folder) => {
      const stems = new Set(inOrder(folder).flatMap((name) => /^(.+?)(?:\.zh)?\.md$/.exec(name)?.[1] ?? []));
      const { en, zh } = JSON.parse(readText(join(folder, 'chapter.json')));
      return { title: { en: en ?? zh, zh: zh ?? en }, lessons: [...stems].map((stem) => readLesson(folder, stem)) };
    });
  const ids = chapters.flatMap(({ lessons }) => lessons.map(({ id }) => id));
  const repeated = ids.find((id, at) => ids.indexOf(id) !== at);
  if (repeated) throw new TaskError(`Two lessons are called ${repeated}.`);
  return chapters;
}

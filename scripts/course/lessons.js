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
const SETTINGS = ['task', 'model', 'define', 'edit', 'expect', 'variation', 'comments'];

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
    settings: readSettings(path, front),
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
 * @returns {Record<string, string | undefined> & { comments?: Record<string, string> }}
 */
function readSettings(path, front) {
  let settings;
  try {
    settings = parse(front, { schema: 'failsafe' }) || {};
  } catch (error) {
    throw new TaskError(`${path}: ${/** @type {Error} */ (error).message}`);
  }
  const isPlain = (/** @type {string} */ name) =>
    (name === 'comments' ? Object.values(settings[name]) : [settings[name]]).every((it) => typeof it === 'string');
  const wrong = Object.keys(settings).find((name) => !SETTINGS.includes(name) || !isPlain(name));
  if (wrong)
    throw new TaskError(`${path}: "${wrong}" is no setting, or has no plain value. There are ${SETTINGS.join(', ')}.`);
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
  const own = existsSync(join(folder, `${id}.c`)) ? `${id}.c` : `${id}.py`;
  const { task: kind = '', model = own, define = '', edit = '', expect } = en.settings;
  if (!['predict', 'schedule', 'fix'].includes(kind))
    throw new TaskError(`${paths[0]}: task must be predict, schedule or fix.`);
  if (kind === 'fix' && !edit) throw new TaskError(`${paths[0]}: edit must name what the student may change.`);
  const beside = (/** @type {string} */ role) => join(folder, model.replace(/\.(py|c)$/, `.${role}.$1`));
  const [english, chinese = english] = [en.settings.variation, zh.settings.variation];
  return {
    id,
    title: { en: en.title, zh: zh.title },
    source: readText(join(folder, own)),
    comments: zh.settings.comments ?? {},
    text: { en: { ...en.text, variation: english }, zh: { ...zh.text, variation: chinese } },
    task: {
      kind,
      define,
      edit,
      expect,
      solution: kind === 'fix' ? readText(beside('solution')) : undefined,
      judge: english === undefined ? undefined : readText(beside('judge')),
      source: model === own ? undefined : readText(join(folder, model)),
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

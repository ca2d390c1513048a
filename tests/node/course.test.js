// What the lessons state is what the engine finds. tests/browser/course/ works through their tasks.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check } from '../../dist/lib/node.js';
import { readChapters } from '../../scripts/course/lessons.js';
import { root, temporaryFolder } from '../support.js';

/** Far fewer than any device checks in a second. The benchmark's group `scaling` has the times. */
const MOST_STATES = 10_000;

const MEASURES = {
  states: ({ states }) => states,
  outputs: ({ outputCount }) => outputCount,
  steps: ({ findings }, expect) => findings.find(({ kind }) => (expect ?? kind) === kind).trace.length,
};

/** Capitals are parameters, and the rest are options. */
function optionsOf(settings) {
  const pairs = settings.split(' ').flatMap((pair) => (pair ? [pair.split('=')] : []));
  const isParameter = ([name]) => name === name.toUpperCase();
  return {
    define: Object.fromEntries(pairs.filter(isParameter)),
    ...Object.fromEntries(pairs.filter((pair) => !isParameter(pair))),
  };
}

for (const { id, source, task, facts, text, comments } of readChapters(join(root, 'examples')).flatMap(
  (it) => it.lessons,
)) {
  test(`lesson ${id}`, async () => {
    const checkPart = (isOfTask, settings) =>
      isOfTask
        ? check(task.source ?? source, optionsOf(`${task.define} ${settings}`))
        : check(source, optionsOf(settings));
    for (const isOfTask of [false, true]) {
      const { complete, states } = await checkPart(isOfTask, '');
      assert.ok(complete && states <= MOST_STATES, `${states} states`);
    }
    for (const { kind, value, settings, isOfTask } of [...facts.en, ...facts.zh]) {
      const result = await checkPart(isOfTask, settings);
      if (kind === 'output') assert.ok(result.outputs.includes(value), `${value} is not among ${result.outputs}`);
      else
        assert.equal(
          Number(value.replaceAll(',', '')),
          MEASURES[kind](result, isOfTask ? task.expect : undefined),
          `${kind} ${settings}`,
        );
    }
    const shown = [source, task.source, task.solution].join('\n');
    const comment = source.includes('#include') ? /\/\/ (?!tessera:)(.+)/g : /# (?!tessera:)(.+)/g;
    const written = [...shown.matchAll(comment)].map((match) => match[1]);
    assert.deepEqual(new Set(Object.keys(comments)), new Set(written), 'the comments that have a translation');
    assert.equal(task.judge !== undefined, task.kind === 'fix');
    assert.doesNotMatch(JSON.stringify(text).replace(/<code>.*?<\/code>/g, ''), /\*\*|\]\(/, 'Markdown is left over');
  });
}

function editedChapter(edit) {
  const examples = temporaryFolder();
  const folder = join(examples, 'chapter');
  cpSync(join(root, 'examples/2-processes'), folder, { recursive: true });
  edit((name, change) => writeFileSync(join(folder, name), change(readFileSync(join(folder, name), 'utf8'))), folder);
  return readChapters(examples)[0].lessons.find(({ id }) => id === 'pipes');
}

test('a lesson saved on Windows is the same lesson', () => {
  const onWindows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const saved = editedChapter((edit) => {
    for (const name of ['4-pipes.md', '4-pipes.zh.md', 'pipes.py', 'chapter.json']) edit(name, onWindows);
  });
  assert.deepEqual(
    saved,
    editedChapter(() => {}),
  );
});

test('a lesson needs one language, and its HTML stays text', () => {
  const { text } = editedChapter((edit, folder) => {
    rmSync(join(folder, '4-pipes.zh.md'));
    edit('4-pipes.md', (lesson) => `${lesson}\n<img src=x onerror=alert(1)> [a](javascript:alert(1))`);
  });
  assert.deepEqual(text.zh, text.en);
  assert.doesNotMatch(text.en.solution, /<img|href/);
});

test('a mistake in a lesson is named with its file', () => {
  for (const [from, to, message] of [
    ['## Hint', '## Clue', /4-pipes.md has no section "## Hint"/],
    ['task: fix', 'task: mend', /4-pipes.md: task must be/],
    ['edit: read_all', 'edits: read_all', /"edits" is no setting/],
    ['edit: read_all', 'model: gone.py\nedit: x', /gone.solution.py is missing/],
  ]) {
    assert.throws(() => editedChapter((edit) => edit('4-pipes.md', (lesson) => lesson.replace(from, to))), message);
  }
});

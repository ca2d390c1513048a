// Each `fix` task of the course, marked by the page's own code with right and wrong answers.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { readChapters } from '../../scripts/course/lessons.js';
import { importSource, startSession } from '../links/session.js';
import { root } from '../support.js';
import { ANSWERS } from './answers.js';

const { withDefinitions } = await importSource('tasks/definitions.ts');
const { departure, looksFixed } = await importSource('tasks/judge.ts');
const { markFix } = await importSource('tasks/trials.ts');
const session = await startSession();
after(() => session.dispose());

async function outcomeOf(task, source, options) {
  await session.open({ source, options });
  const departed = departure(task, session);
  if (departed !== undefined) return `changes ${departed}`;
  if (session.problem) return session.problem.message;
  if (!looksFixed(session)) return session.machine.conclusion.verdict === 'findings' ? 'wrong' : 'undecided';
  const { mark, reason } = await markFix(session, task);
  return { pass: 'right', fail: 'lucky' }[mark] ?? `${mark}: ${reason}`;
}

/** With the body of each of these Python functions replaced. */
const emptied = (source, names, body) =>
  names.reduce(
    (text, name) => text.replace(new RegExp(`(def ${name}\\(.*\\n)(?:    .*\\n)+`), `$1    ${body}\n`),
    source,
  );

const lessons = readChapters(join(root, 'examples')).flatMap((chapter) => chapter.lessons);

function taskOf(id) {
  const { source, task } = lessons.find((lesson) => lesson.id === id);
  const start = { source: task.source ?? source };
  const variation = { code: task.judge };
  return { kind: 'fix', start, edit: task.edit.split(' '), code: task.solution, isGraded: true, variation };
}

for (const { id } of lessons.filter(({ task }) => task.kind === 'fix')) {
  test(`answers to ${id}`, async () => {
    const task = taskOf(id);
    const { right, lucky, wrong, forbidden = {} } = ANSWERS[id];
    const solved = withDefinitions(task.start.source, task.code);
    const cases = [
      ...Object.entries({ right: [task.code, ...right], lucky, wrong: ['', ...wrong] }).flatMap(([expected, codes]) =>
        codes.map((code) => [expected, code, withDefinitions(task.start.source, code)]),
      ),
      ...Object.entries(forbidden).flatMap(([name, codes]) =>
        codes.map((code) => [`changes ${name}`, code, `${solved}\n${code}\n`]),
      ),
    ];
    const mistaken = [];
    for (const [expected, code, source] of cases) {
      const outcome = await outcomeOf(task, source);
      if (outcome !== expected) mistaken.push(`${outcome}, not ${expected}:\n${code}`);
    }
    for (const body of ['pass', 'exit()']) {
      const outcome = await outcomeOf(task, emptied(task.start.source, task.edit, body));
      if (outcome !== 'wrong' && outcome !== 'lucky') mistaken.push(`${outcome} with ${body}`);
    }
    assert.deepEqual(mistaken, []);
  });
}

test('spurious wake-ups may be turned on, but no other option changed', async () => {
  const task = taskOf('condition-variable');
  const solved = withDefinitions(task.start.source, task.code);
  assert.equal(await outcomeOf(task, solved, { spurious: 'on' }), 'right');
  assert.equal(await outcomeOf(task, solved, { preempt: 'on' }), 'changes preempt');
});

test('harmless imports, helpers and prototypes are welcome', async () => {
  for (const [id, before] of [
    [
      'pipes',
      'import os, sys\nfrom os import close\nfrom mosaic import *\nfrom mosaic import sys_fork\ndata = piece = 1',
    ],
    ['contexts', 'def ready(): pass\nname = "x"\n"""A note."""'],
    [
      'message-passing',
      "#include <stdio.h>\n#define ONE 1\nvoid *reader(void *); /* { */ static int unused, thread = '}';",
    ],
  ]) {
    const task = taskOf(id);
    assert.equal(await outcomeOf(task, `${before}\n${withDefinitions(task.start.source, task.code)}`), 'right', id);
  }
});

test("a widget's task allows atomic() and exits that its author uses, but no exit that cuts the check short", async () => {
  const inWidget = async (id, code) => {
    const task = { ...taskOf(id), isGraded: undefined, variation: undefined };
    return outcomeOf(task, withDefinitions(task.start.source, code));
  };
  assert.equal(await inWidget('broken-lock', ANSWERS['broken-lock'].lucky[1]), 'right');
  assert.equal(await inWidget('contexts', ANSWERS.contexts.lucky[0]), 'lucky');
  const helped =
    'def collect(children):\n    if sys_fork() == 0: sys_exit(0)\n    return sum(sys_wait()[1] for _ in "abc")';
  assert.equal(await inWidget('zombies', helped), 'right');
});

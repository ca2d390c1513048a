// Reductions and symbolic inputs beside their targets, and the lessons' models. Times are of the whole command.
import { join } from 'node:path';
import { check } from '../../dist/lib/node.js';
import { readChapters } from '../../scripts/course/lessons.js';
import { cli, root } from '../support.js';
import { median, time } from './report.js';
import { measureHarmony, measureTessera } from './whole-command.js';

const file = (name) => join(root, 'tests/bench/models', name);

const ROWS = [
  ['lost-total', '--reduce -DN=3 -DT=4 -DLEAST=2', '', '27,000 states, and less time than Harmony'],
  ['lost-total', '--reduce -DN=4 -DT=5 -DLEAST=3', 'at_end', '30 s'],
  ['lock-philosophers', '--reduce -DN=10 -DORDERED=False', 'deadlock', '10 s'],
  ['lock-philosophers', '--reduce -DN=10 -DORDERED=True', '', '10 s'],
  ['symbolic-equation', '--check', 'assertion', '1 s'],
  ['symbolic-midpoint', '--check', 'assertion', '1 s'],
  ['symbolic-abs', '--check', '', '1 s'],
];

async function timed(work) {
  const started = performance.now();
  return { ...(await work()), seconds: (performance.now() - started) / 1000 };
}

function ours([name, flags, kinds]) {
  const result = measureTessera(cli, [file(`${name}.py`), ...flags.split(' ')]);
  const found = [...new Set(result.findings.map(({ kind }) => kind))].join();
  if (!result.complete || found !== kinds) throw new Error(`${name} ${flags} found '${found}', not '${kinds}'`);
  return result;
}

const line = (name, samples, target) =>
  `| ${name} | ${samples[0].states.toLocaleString('en')} | ${time(median(samples.map(({ seconds }) => seconds)))} | ${target} |`;

/** A Markdown table. */
export async function measureScaling(rounds, hasHarmony) {
  const lines = ['| Model | States | Time | Target |', '|---|---|---|---|'];
  for (const row of ROWS) {
    const [own, peer] = [[], []];
    for (let round = 0; round < rounds; round++) {
      own.push(ours(row));
      if (row === ROWS[0] && hasHarmony) peer.push(measureHarmony(file('lost-total.hny'), []));
    }
    lines.push(line(`${row[0]} ${row[1].replaceAll('-D', '')}`, own, row[3]));
    if (peer.length > 0) lines.push(line('The same in Harmony', peer, ''));
  }
  const lessons = [];
  for (const { id, source, task } of readChapters(join(root, 'examples')).flatMap((chapter) => chapter.lessons)) {
    for (const text of [source, task.source].filter(Boolean)) lessons.push({ id, ...(await timed(() => check(text))) });
  }
  const [slowest] = lessons.toSorted((a, b) => b.seconds - a.seconds);
  return [...lines, line(`The slowest lesson, ${slowest.id}, in the API`, [slowest], '1 s')].join('\n');
}

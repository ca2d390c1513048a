import { existsSync, statSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { which } from '../../scripts/shell.js';
import { mosaic, node, spin, startChromium, warm } from './contenders.js';
import { measurePage } from './page.js';
import { comparisons, median, table } from './report.js';
import { allRows } from './rows.js';
import { measureScaling } from './scaling.js';

const USAGE = `Usage: npm run bench -- [--rounds N] [--skip warm|chromium|spin|mosaic]... [--list] [GROUP or part of a row's name]...
The group "page" times the playground itself, and "scaling" reductions, symbolic inputs and the lessons.
Set MOSAIC to the path of mosaic.py, or of its folder, to compare with it.`;

function refuse(message) {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

function findMosaic() {
  if (!process.env.MOSAIC) return undefined;
  const path = resolve(process.env.INIT_CWD ?? '.', process.env.MOSAIC);
  if (!existsSync(path)) refuse(`MOSAIC is set to ${path}, which does not exist.`);
  return statSync(path).isDirectory() ? join(path, 'mosaic.py') : path;
}

/** The contenders take turns, so that a busy spell on the machine slows them all. */
async function measure(row, contenders, rounds) {
  const samples = new Map(contenders.filter((contender) => contender.takes(row)).map((contender) => [contender, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [contender, taken] of samples) taken.push(await contender.measure(row));
  }
  const [first] = samples.get(node);
  if (!first.complete) fail(`${row.name}: the search is incomplete`);
  const by = {};
  for (const [{ name }, taken] of samples) {
    by[name] = { ...taken[0], seconds: median(taken.map((sample) => sample.seconds)) };
    for (const key of ['states', 'edges', 'outputs']) {
      const expected = row[key] ?? first[key];
      const wrong = taken.find((sample) => key in sample && sample[key] !== expected);
      if (wrong) fail(`${row.name}: ${name} counts ${wrong[key]} ${key}, not ${expected}`);
    }
  }
  return { row, by };
}

function fail(message) {
  console.error(`MISMATCH ${message}`);
  process.exitCode = 1;
}

const { values, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '3' },
    skip: { type: 'string', multiple: true, default: [] },
    list: { type: 'boolean' },
    help: { type: 'boolean' },
  },
});
const mosaicPath = findMosaic();
const isWanted = (row) => wanted.some((word) => word === row.group || row.name.includes(word));
const rows = allRows(mosaicPath).filter((row) => wanted.length === 0 || isWanted(row));
const extras = Object.entries({ page: measurePage, scaling: measureScaling }).filter(
  ([group]) => wanted.length === 0 || wanted.includes(group),
);
if (rows.length === 0 && extras.length === 0) refuse('No row matches.');
if (!/^[1-9]\d*$/.test(values.rounds)) refuse('--rounds takes a whole number above 0.');
if (values.list || values.help) {
  console.log([USAGE, '', ...rows.map((row) => `${row.group.padEnd(12)} ${row.name}`)].join('\n'));
  process.exit();
}

for (const [, measureGroup] of extras) console.log(`${await measureGroup(Number(values.rounds))}\n`);
if (rows.length === 0) process.exit();

const optional = {
  warm: () => warm,
  chromium: startChromium,
  spin: () =>
    which('spin') && which('cc') ? spin() : console.error('Leaving out SPIN: it needs spin and cc on PATH.'),
  mosaic: () =>
    mosaicPath ? mosaic(mosaicPath) : console.error('Leaving out MOSAIC: the variable MOSAIC is not set.'),
};
const chosen = Object.keys(optional).filter((name) => !values.skip.includes(name));
const contenders = [node, ...(await Promise.all(chosen.map((name) => optional[name]())))].filter(Boolean);

const results = [];
try {
  for (const row of rows) {
    const result = await measure(row, contenders, Number(values.rounds));
    const times = Object.entries(result.by).map(([name, { seconds }]) => `${name} ${seconds.toFixed(4)} s`);
    console.error(`${row.name}: ${times.join('; ')}`);
    results.push(result);
  }
} finally {
  await Promise.all(contenders.map((contender) => contender.stop?.()));
}
console.log(`\nMedians of ${values.rounds} on ${cpus().length} × ${cpus()[0].model}, Node ${process.version}.\n`);
console.log(`${table(results)}\n`);
for (const line of comparisons(results)) console.log(`- ${line}`);

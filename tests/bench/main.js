import { existsSync, statSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { which } from '../../scripts/shell.js';
import { baseline, mosaic, node, spin, startChromium, warm } from './contenders.js';
import { measurePage } from './page.js';
import { comparisons, median, table } from './report.js';
import { allRows, SCRIPT_ROWS } from './rows.js';
import { measureScaling } from './scaling.js';
import { measureScripts } from './scripts.js';

const USAGE = `Usage: npm run bench -- [--rounds N] [--timeout SECONDS] [--skip CONTENDER]... [--list] [GROUP or part of a row's name]...
The group "page" times the playground itself, and "scaling" reductions, symbolic inputs and the lessons.
--timeout ends each command of the group "scripts". --skip takes warm, chromium, spin, mosaic, harmony or baseline.
Set MOSAIC to the path of mosaic.py, or of its folder, to compare with it, and BASELINE to an earlier release's cli.js.`;

function refuse(message) {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

/** The path in an environment variable, which names a file, or the folder that holds it as `fileName`. */
function pathIn(variable, fileName) {
  if (!process.env[variable]) return undefined;
  const path = resolve(process.env.INIT_CWD ?? '.', process.env[variable]);
  if (!existsSync(path)) refuse(`${variable} is set to ${path}, which does not exist.`);
  return statSync(path).isDirectory() ? join(path, fileName) : path;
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
    timeout: { type: 'string' },
    skip: { type: 'string', multiple: true, default: [] },
    list: { type: 'boolean' },
    help: { type: 'boolean' },
  },
});
const isSkipped = (name) => values.skip.includes(name);
const mosaicPath = pathIn('MOSAIC', 'mosaic.py');
const baselinePath = isSkipped('baseline') ? undefined : pathIn('BASELINE', 'cli.js');
const hasHarmony = !isSkipped('harmony') && Boolean(which('harmony'));
const rounds = Number(values.rounds);
const timeout = values.timeout === undefined ? undefined : Number(values.timeout);

const isWanted = (row) => wanted.length === 0 || wanted.some((word) => word === row.group || row.name.includes(word));
const named = allRows(mosaicPath).filter(isWanted);
const rows = allRows(mosaicPath).filter((row) => isWanted(row) || named.some(({ beside }) => beside === row.name));
const scriptRows = SCRIPT_ROWS.filter(isWanted);
const extras = Object.entries({ page: measurePage, scaling: () => measureScaling(rounds, hasHarmony) }).filter(
  ([group]) => wanted.length === 0 || wanted.includes(group),
);
const everyRow = [...rows, ...scriptRows];
if (everyRow.length === 0 && extras.length === 0) refuse('No row matches.');
if (!/^[1-9]\d*$/.test(values.rounds)) refuse('--rounds takes a whole number above 0.');
if (timeout !== undefined && !(Number.isFinite(timeout) && timeout > 0)) refuse('--timeout takes a number above 0.');
if (values.list || values.help) {
  console.log([USAGE, '', ...everyRow.map((row) => `${row.group.padEnd(12)} ${row.name}`)].join('\n'));
  process.exit();
}

if (!hasHarmony && !isSkipped('harmony') && scriptRows.some((row) => row.harmony)) {
  console.error('Leaving out Harmony: it needs harmony on PATH.');
}
if (!baselinePath && !isSkipped('baseline') && everyRow.some((row) => row.baseline)) {
  console.error('Leaving out the earlier release: the variable BASELINE is not set.');
}

console.log(`Medians of ${rounds} on ${cpus().length} × ${cpus()[0].model}, Node ${process.version}.\n`);
for (const [, measureGroup] of extras) console.log(`${await measureGroup(rounds)}\n`);
if (scriptRows.length > 0) {
  console.log(`${measureScripts(scriptRows, { rounds, timeout, hasHarmony, baseline: baselinePath, fail })}\n`);
}
if (rows.length === 0) process.exit();

const optional = {
  warm: () => warm,
  chromium: startChromium,
  spin: () =>
    which('spin') && which('cc') ? spin() : console.error('Leaving out SPIN: it needs spin and cc on PATH.'),
  mosaic: () =>
    mosaicPath ? mosaic(mosaicPath) : console.error('Leaving out MOSAIC: the variable MOSAIC is not set.'),
  baseline: () => baselinePath && baseline(baselinePath),
};
const chosen = Object.keys(optional).filter((name) => !isSkipped(name));
const contenders = [node, ...(await Promise.all(chosen.map((name) => optional[name]())))].filter(Boolean);

const results = [];
try {
  for (const row of rows) {
    const result = await measure(row, contenders, rounds);
    const times = Object.entries(result.by).map(([name, { seconds }]) => `${name} ${seconds.toFixed(4)} s`);
    console.error(`${row.name}: ${times.join('; ')}`);
    results.push(result);
  }
} finally {
  await Promise.all(contenders.map((contender) => contender.stop?.()));
}
console.log(`${table(results)}\n`);
for (const line of comparisons(results)) console.log(`- ${line}`);

// Ordinary `threading` scripts with reductions, beside Harmony or an earlier release. Times are of the whole command.
import { cli } from '../support.js';
import { figure, markdown, median, megabytes, time } from './report.js';
import { pairs } from './rows.js';
import { measureHarmony, measureTessera } from './whole-command.js';

/** The most that the command line allows. Its default depends on the machine. */
const MAX_MEMORY_MB = 3000;

const release = (name, path, takes) => ({
  name,
  takes,
  measure(row, timeout) {
    const defines = pairs(row).map((pair) => `-D${pair}`);
    const result = measureTessera(path, [row.file, '--reduce', `--max-memory=${MAX_MEMORY_MB}`, ...defines], timeout);
    if (result.findings?.length > 0) throw new Error(`${row.name}: ${name} finds: ${result.findings[0].message}`);
    return result;
  },
});

const ours = release('Tessera', cli, () => true);

const twin = {
  name: 'Tessera, on its twin in C',
  takes: (row) => row.c,
  measure: (row, timeout) => ours.measure({ ...row, file: row.file.replace(/\.py$/, '.c') }, timeout),
};

const harmony = {
  name: 'Harmony',
  takes: (row) => row.harmony,
  measure: (row, timeout) => measureHarmony(row.file.replace(/\.py$/, '.hny'), pairs(row), timeout),
};

/** The contenders take turns. One that does not finish gets no further turn, and that attempt is its result. */
function measure(row, contenders, { rounds, timeout }) {
  const samples = new Map(contenders.filter((contender) => contender.takes(row)).map((contender) => [contender, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [contender, taken] of samples) {
      if (taken.every(({ complete }) => complete)) taken.push(contender.measure(row, timeout));
    }
  }
  return [...samples].map(([{ name }, taken]) => {
    const last = taken.at(-1);
    const seconds = last.complete ? median(taken.map((sample) => sample.seconds)) : last.seconds;
    return { ...last, name, seconds, bytes: Math.max(...taken.map((sample) => sample.bytes)) };
  });
}

function speedUp(own, peer) {
  if (own === peer || !own.complete) return '';
  return `${peer.complete ? '' : 'over '}${figure(peer.seconds / own.seconds)}×`;
}

const duration = ({ complete, seconds }) => `${complete ? '' : 'unfinished at '}${time(seconds)}`;

const COLUMNS = [
  ['Script, reduced', ({ row, result, own }) => (result === own ? row.name : '')],
  ['Checker', ({ result }) => result.name],
  ['States', ({ result }) => (result.states === undefined ? '' : figure(result.states))],
  ['Whole command', ({ result }) => duration(result)],
  ['Peak memory', ({ result }) => megabytes(result.bytes)],
  ["Tessera's speed over it", ({ result, own }) => speedUp(own, result)],
  ['Target', ({ row, result, own }) => (result === own ? row.target : '')],
];

/** A Markdown table. `baseline` is the path of an earlier release's cli.js, and `fail` reports a wrong result. */
export function measureScripts(rows, { hasHarmony, baseline, fail, ...settings }) {
  const earlier = baseline && release('Baseline', baseline, (row) => row.baseline);
  const contenders = [ours, twin, hasHarmony && harmony, earlier].filter(Boolean);
  const lines = rows.flatMap((row) => {
    const results = measure(row, contenders, settings);
    const [own] = results;
    console.error(`${row.name}: ${results.map((result) => `${result.name} ${duration(result)}`).join('; ')}`);
    if (!own.complete) fail(`${row.name}: the search is incomplete`);
    else if (JSON.stringify(own.outputs) !== JSON.stringify([row.output])) {
      fail(`${row.name}: the outputs are ${JSON.stringify(own.outputs)}, not ${JSON.stringify([row.output])}`);
    }
    const inC = results.find(({ name }) => name === twin.name);
    if (inC && !inC.complete) fail(`${row.name}: the search of its twin in C is incomplete`);
    return results.map((result) => ({ row, result, own }));
  });
  return markdown(COLUMNS, lines);
}

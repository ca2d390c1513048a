// What the benchmark measures. `states` and `edges`, where given, are what every contender must count.
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const own = (name) => fileURLToPath(new URL(`models/${name}.py`, import.meta.url));

function row(group, name, settings, rest) {
  const define = Object.fromEntries(settings.split(' ').map((pair) => pair.split('=')));
  return { group, name: `${name} ${settings}`, file: own(name), define, ...rest };
}

export const pairs = (row) => Object.entries(row.define).map((pair) => pair.join('='));

// SPIN gets a hash table of 2^`table` slots and a stack of `depth` steps, each sized for the row.
const spin = (table, depth) => ({ table, depth });

const OWN_ROWS = [
  row('small', 'lost-update', 'N=4 T=2', { states: 1464, spin: spin(16, 100), mosaic: true, warm: true }),
  row('small', 'filter-lock', 'N=2 T=3', { spin: spin(16, 10_000), mosaic: true, warm: true }),
  row('small', 'philosophers', 'T=4', { spin: spin(16, 10_000), mosaic: true, warm: true }),
  row('mosaic', 'lost-update', 'N=3 T=3', { states: 52_685, edges: 136_039, mosaic: true, warm: true }),
  row('mosaic', 'fork-rounds', 'N=2', { states: 557, edges: 766, mosaic: true, warm: true }),
  row('mosaic', 'torn-append', 'N=8', { states: 3595, edges: 3594, mosaic: true, warm: true }),
  row('spin', 'lost-update', 'N=5 T=3', { states: 1_013_906, edges: 2_799_013, spin: spin(22, 100) }),
  row('spin', 'lost-update', 'N=3 T=4', { states: 6_319_894, edges: 22_464_181, spin: spin(24, 100) }),
  row('spin', 'filter-lock', 'N=4 T=4', { spin: spin(22, 200_000) }),
  row('spin', 'philosophers', 'T=8', { spin: spin(22, 500_000) }),
  row('interpreter', 'shared-log', 'N=2 T=3', { states: 2444, edges: 2473, mosaic: true, warm: true }),
  row('interpreter', 'shared-log', 'N=1 T=6', { rateOver: 'shared-log N=2 T=3', baseline: true }),
  row('interpreter', 'shared-log', 'N=4 T=3', { rateOver: 'shared-log N=2 T=3', baseline: true }),
  row('kernel', 'unused-getpid', 'N=5 T=3', { states: 1_013_906, edges: 2_799_013, beside: 'lost-update N=5 T=3' }),
  row('kernel', 'locked-counter', 'T=5 N=3', { beside: 'lost-update N=5 T=3' }),
  row('large', 'filter-lock', 'N=40 T=4', { growsFrom: 'filter-lock N=4 T=4' }),
  row('large', 'lost-update', 'N=7 T=3', { growsFrom: 'lost-update N=5 T=3' }),
  row('large', 'fork-rounds', 'N=3', { states: 36_602_929, edges: 54_176_733, outputs: 3_225_600 }),
];

const ownFields = (threads, target) =>
  row('scripts', 'own-fields', `T=${threads}`, { output: `[${Array(threads).fill(10).join(', ')}]\n`, target });

/** Checked with reductions. Each has one `output`, whatever the schedule. */
export const SCRIPT_ROWS = [
  row('scripts', 'locked-counter', 'T=10 N=5', { output: '', harmony: true, c: true, target: "Harmony's speed" }),
  row('scripts', 'bounded-buffer', 'T=3 N=3', { output: '', harmony: true, c: true, target: "Harmony's speed" }),
  row('scripts', 'bounded-buffer', 'T=4 N=3', {
    output: '',
    harmony: true,
    c: true,
    target: "Harmony's speed, in 3 GB",
  }),
  row('scripts', 'worker-pool', 'W=4 J=6', { output: '55\n', baseline: true, target: '20 times release 68176d7' }),
  ownFields(4, 'Under 500 states'),
  ownFields(8, 'States linear in T'),
  ownFields(16, 'States linear in T'),
];

// The table in MOSAIC's paper, without fork-buf N=3, which MOSAIC cannot finish and which is fork-rounds N=3 above.
const PUBLISHED = {
  'fork-buf': { 'N=1': 15, 'N=2': 557 },
  'cond-var': { 'N=1 T_p=1 T_c=1': 33, 'N=1 T_p=1 T_c=2': 306, 'N=2 T_p=1 T_c=2': 2799, 'N=2 T_p=2 T_c=1': 4666 },
  'xv6-log': { 'N=2': 55, 'N=4': 265, 'N=8': 6157, 'N=10': 28_687 },
  tocttou: { 'P=2': 33, 'P=3': 97, 'P=4': 367, 'P=5': 1402 },
  'parallel-inc': { 'N=1 T=2': 40, 'N=2 T=2': 164, 'N=2 T=3': 6635, 'N=3 T=3': 52_685 },
  'fs-crash': { 'N=2': 90, 'N=4': 332, 'N=8': 5136, 'N=10': 20_498 },
};

/** `mosaic` is the path of mosaic.py, beside which its examples are found. */
export function allRows(mosaic) {
  if (!mosaic) return OWN_ROWS;
  const published = Object.entries(PUBLISHED).flatMap(([name, sizes]) => {
    const file = join(dirname(mosaic), 'examples', `${name}.py`);
    return Object.entries(sizes).map(([settings, states]) =>
      row('table', name, settings, { file, states, mosaic: true, warm: true }),
    );
  });
  return [...OWN_ROWS, ...published];
}

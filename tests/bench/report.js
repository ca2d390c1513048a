// Turns medians into Markdown. A result is { row, by: { [contender]: { seconds, states, bytes? } } }.
const OURS = ['Node', 'Node, warm', 'Chromium'];
const PEERS = ['SPIN', 'MOSAIC', 'Baseline'];

export const figure = (value) =>
  value.toLocaleString('en', value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
export const time = (seconds) => (seconds < 1 ? `${figure(seconds * 1000)} ms` : `${figure(seconds)} s`);
const rate = ({ states, seconds }) => states / seconds;
export const megabytes = (bytes) => `${figure(bytes / 2 ** 20)} MB`;
const memory = ({ bytes, states }) => `${megabytes(bytes)}, ${figure(bytes / states)} B/state`;

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Such as "Node 2.1×, Chromium 2×". */
function ratios(by, ratio) {
  return OURS.filter((name) => by[name])
    .map((name) => `${name.replace('Node, ', '')} ${figure(ratio(name))}×`)
    .join(', ');
}

function speedUp(by, peer) {
  // SPIN's clock ticks every 10 ms.
  if (!by[peer] || (peer === 'SPIN' && by.SPIN.seconds < 0.1)) return '';
  return ratios(by, (name) => by[peer].seconds / by[name].seconds);
}

const COLUMNS = [
  ['Model', ({ row }) => row.name],
  ['States', ({ by }) => figure(by.Node.states)],
  ...[...OURS, ...PEERS].map((name) => [name, ({ by }) => (by[name] ? time(by[name].seconds) : '')]),
  ...PEERS.map((peer) => [`Speed over ${peer}`, ({ by }) => speedUp(by, peer)]),
  ['Peak memory', ({ by }) => memory(by.Node)],
  ["SPIN's memory", ({ by }) => (by.SPIN ? memory(by.SPIN) : '')],
];

/** Each of `layout` is a column's title and a function from a line to its cell. Empty columns are left out. */
export function markdown(layout, lines) {
  const columns = layout
    .map(([title, cell]) => [title, ...lines.map(cell)])
    .filter((cells) => cells.slice(1).some(Boolean))
    .map(([title, ...cells]) => {
      const width = Math.max(...[title, ...cells].map((cell) => cell.length));
      return [title, '-'.repeat(width), ...cells].map((cell) => cell.padEnd(width));
    });
  return columns[0].map((_, line) => `| ${columns.map((cells) => cells[line]).join(' | ')} |`).join('\n');
}

export const table = (results) => markdown(COLUMNS, results);

/** The comparisons that take more than one row. */
export function* comparisons(results) {
  const named = (name) => results.find(({ row }) => row.name === name)?.by;
  for (const { row, by } of results) {
    const peer = named(row.rateOver)?.MOSAIC;
    if (peer) {
      const over = ratios(by, (name) => rate(by[name]) / rate(peer));
      yield `${row.name}, states a second over MOSAIC's on ${row.rateOver}: ${over}`;
    }
    const plain = named(row.beside);
    if (plain) {
      const over = ratios(by, (name) => rate(by[name]) / rate(plain[name]));
      yield `${row.name}, states a second over those of ${row.beside}: ${over}`;
    }
    const smaller = named(row.growsFrom);
    if (smaller) {
      const growth = (key) => `${figure(by.Node[key] / smaller.Node[key])}×`;
      const costs = `${growth('seconds')} the time and ${growth('bytes')} the memory`;
      yield `${row.name} over ${row.growsFrom}, in Node: ${growth('states')} the states, ${costs}`;
    }
  }
  const published = results.filter(({ row, by }) => row.group === 'table' && by.MOSAIC);
  if (published.length > 0) {
    const total = (name) => published.reduce((sum, { by }) => sum + by[name].seconds, 0);
    const over = ratios(published[0].by, (name) => total('MOSAIC') / total(name));
    yield `${published.length} rows of MOSAIC's table together: MOSAIC ${time(total('MOSAIC'))}; speed over it: ${over}`;
  }
}

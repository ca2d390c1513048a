// Holds Tessera's result for a script against what CPython does with it.
import { check } from '../../dist/lib/node.js';

/** More than a generated script needs. Reaching it is a disagreement. */
const MOST_STATES = 2_000_000;
/** Imitating a difference adds schedules. */
const RUNS_WITH_DIFFERENCES = 20_000;

const isHang = ({ kind }) => kind === 'deadlock' || kind === 'livelock';

/** An exception in a thread that never entered the script has the line 0 in CPython, and any line in Tessera. */
function isSameException({ type, line }, finding) {
  if (line !== 0 && line !== finding.line) return false;
  if (finding.kind === 'assertion') return type === 'AssertionError';
  return finding.kind === 'exception' && new RegExp(`\\b${type}\\b`).test(finding.message);
}

/** Tessera lists a hang under the line of one of its threads. */
const isSameHang = (lines, finding) => isHang(finding) && lines.includes(finding.line);
const isSameRace = (lines, finding) => finding.kind === 'race' && lines.includes(finding.line);

function missedBy(tessera, python, hangsCanMerge) {
  const lacks = (matches) => (wanted) => !tessera.findings.some((finding) => matches(wanted, finding));
  const isListed = hangsCanMerge ? (_, finding) => isHang(finding) : isSameHang;
  return [
    ...python.outputs.filter((text) => !tessera.outputs.includes(text)).map((text) => `output ${JSON.stringify(text)}`),
    ...python.exceptions.filter(lacks(isSameException)).map(({ type, line }) => `exception ${type} at line ${line}`),
    ...python.hangs.filter(lacks(isListed)).map((lines) => `hang at lines ${lines.join(', ')}`),
    ...python.races.filter(lacks(isSameRace)).map((lines) => `race at lines ${lines.join(', ')}`),
  ];
}

function happensIn(python, finding) {
  // A race is no behaviour of CPython's. It is right where two accesses can come in either order, with nothing between.
  if (finding.kind === 'race') return python.racingLines.includes(finding.line);
  return (
    python.hangs.some((lines) => isSameHang(lines, finding)) ||
    [...python.exceptions, ...python.laterExceptions].some((exception) => isSameException(exception, finding))
  );
}

function inventedBy(tessera, python) {
  const outputs = [...python.outputs, ...python.laterOutputs];
  return [
    ...tessera.outputs.filter((text) => !outputs.includes(text)).map((text) => `output ${JSON.stringify(text)}`),
    ...tessera.findings
      .filter((finding) => !happensIn(python, finding))
      .map(({ kind, line, message }) => `${kind} at line ${line}: ${message}`),
  ];
}

/**
 * The rows of "Differences from CPython and POSIX" in docs/system.md that let Tessera find more. A rule excuses only
 * what CPython does too once it imitates that difference (cpython/differences.py).
 */
export const RULES = { notify: (source) => source.includes('.notify(') };

/** Gives the `disagreements` as sentences, CPython's `outcomes`, and the `rules` that had to be used. */
export async function compare(python, source, budget) {
  const outcomes = await python.enumerate(source, budget);
  const differences = Object.keys(RULES).filter((name) => RULES[name](source));
  const disagreements = [];
  let imitated;
  for (const reduce of [false, true]) {
    const tessera = await check(source, { reduce, maxStates: MOST_STATES });
    const report = (text) => disagreements.push(`${reduce ? 'reduced' : 'full'}: ${text}`);
    for (const { line, message } of tessera.unsupported ?? []) report(`unsupported at line ${line}: ${message}`);
    if (!tessera.complete || tessera.outputCount > tessera.outputs.length) {
      report('incomplete');
      continue;
    }
    // A reduced search postpones joins, and lists the hangs at one join as one (docs/scaling.md).
    const hangsCanMerge = reduce && source.includes('.join()');
    for (const missed of missedBy(tessera, outcomes, hangsCanMerge)) report(`misses ${missed}`);
    if (!outcomes.complete) continue;
    let invented = inventedBy(tessera, outcomes);
    if (invented.length > 0 && differences.length > 0) {
      imitated ??= await python.enumerate(source, { searched: RUNS_WITH_DIFFERENCES, differences });
      invented = inventedBy(tessera, imitated);
    }
    for (const extra of invented) report(`invents ${extra}`);
  }
  return { disagreements, outcomes, rules: imitated ? differences : [] };
}

// `node tests/oracle/shrink.js SEED|FILE` cuts a script down while Tessera and CPython disagree in the same way.
import { readFileSync } from 'node:fs';
import { compare } from './compare.js';
import { startPython } from './python.js';

const depth = (line) => line.search(/\S/);
const kindOf = (disagreement) => disagreement.split(' ', 3).join(' ');

/** The script without the statement at `start`, with `pass` for it, and with its body for it. */
function* smallerAt(lines, start) {
  let end = start + 1;
  while (end < lines.length && depth(lines[end]) > depth(lines[start])) end++;
  const body = lines.slice(start + 1, end).map((line) => line.slice(depth(lines[start + 1]) - depth(lines[start])));
  yield lines.toSpliced(start, end - start);
  if (lines[start].trim() !== 'pass')
    yield lines.toSpliced(start, end - start, `${' '.repeat(depth(lines[start]))}pass`);
  if (body.length > 0) yield lines.toSpliced(start, end - start, ...body);
}

async function shrink(python, source) {
  const original = await compare(python, source);
  const [first] = original.disagreements;
  if (!first) return source;
  const exceptions = new Set(original.outcomes.exceptions.map(({ type }) => type));

  async function stillDisagrees(lines) {
    // A cut often leaves a script that does not compile.
    const result = await compare(python, `${lines.join('\n')}\n`).catch(() => undefined);
    return (
      result?.disagreements.some((each) => kindOf(each) === kindOf(first)) &&
      result.outcomes.exceptions.every(({ type }) => exceptions.has(type))
    );
  }

  let lines = source.split('\n').filter((line) => line.trim());
  for (let before; before !== lines; ) {
    before = lines;
    for (let start = lines.length - 1; start >= 0; start--) {
      for (const smaller of smallerAt(lines, start)) {
        if (!(await stillDisagrees(smaller))) continue;
        lines = smaller;
        break;
      }
    }
  }
  return `${lines.join('\n')}\n`;
}

const subjects = process.argv.slice(2);
if (subjects.length === 0) {
  console.error('Usage: node tests/oracle/shrink.js SEED|FILE...');
  process.exit(2);
}
const python = startPython();
try {
  for (const subject of subjects) {
    const source = /^\d+$/.test(subject) ? await python.generate(Number(subject)) : readFileSync(subject, 'utf8');
    const smallest = await shrink(python, source);
    const { disagreements, outcomes } = await compare(python, smallest);
    const verdicts = disagreements.length > 0 ? disagreements : ['Tessera agrees.'];
    console.log([`${smallest}# ${subject} in CPython: ${JSON.stringify(outcomes)}`, ...verdicts].join('\n# '), '\n');
  }
} finally {
  python.close();
}

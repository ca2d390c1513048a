// The oracle's Python half, as one process that serves many requests.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { cpython, root } from '../support.js';

/** Limits on an enumeration: runs of the search, and random runs to add if those do not cover every schedule. */
const BUDGET = { searched: 300, random: 50 };

/** Ask one thing at a time, and call `close` at the end. */
export function startPython() {
  const child = spawn(cpython(), ['-B', join(root, 'tests/oracle/serve.py')], { stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  async function ask(...request) {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    const { value: line, done } = await replies.next();
    if (done) throw new Error("The oracle's Python process has ended.");
    const { value, error } = JSON.parse(line);
    if (error) throw new Error(error);
    return value;
  }

  return {
    generate: (seed) => ask('generate', seed),
    /** `differences` names the documented differences that CPython is to imitate. */
    enumerate: (source, { searched = BUDGET.searched, random = BUDGET.random, differences = [] } = {}) =>
      ask('enumerate', source, searched, random, differences),
    variants: (source, seed) => ask('variants', source, seed),
    close: () => child.stdin.end(),
  };
}

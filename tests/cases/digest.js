// The digests in cases.json: SHA-256 over JSON as Python's json.dumps(sort_keys=True, ensure_ascii=False) writes it.
import { createHash } from 'node:crypto';

const STATE_KEYS = ['current', 'heaps', 'stdout', 'store_persist', 'store_buffer'];
const CONTEXT_KEYS = ['name', 'heap', 'pc', 'locals'];

/** JSON.parse would take 1.0 for 1 and round large integers, so each number keeps its text, behind this mark. */
const NUMBER = '\ud800';

export function parseExactly(json) {
  const token = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.eE+-]*)/g;
  return JSON.parse(json.replace(token, (text, number) => (number ? `"\\ud800${number}"` : text)));
}

export const byCodePoint = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));

function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(', ')}]`;
  if (typeof value === 'string' && value.startsWith(NUMBER)) return value.slice(1);
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  const keys = Object.keys(value).sort(byCodePoint);
  return `{${keys.map((key) => `${JSON.stringify(key)}: ${canonical(value[key])}`).join(', ')}}`;
}

export function digest(texts) {
  const sorted = [...texts].sort(byCodePoint);
  return createHash('sha256').update(canonical(sorted)).digest('hex').slice(0, 16);
}

const pick = (object, keys) => Object.fromEntries(keys.map((key) => [key, object[key]]));

function dump(vertex) {
  return canonical({
    ...pick(vertex, STATE_KEYS),
    choices: vertex.choices.map(canonical).sort(byCodePoint),
    contexts: vertex.contexts.map((context) => context && pick(context, CONTEXT_KEYS)),
  });
}

/** Digests of a graph's distinct states and edges. Crash numbers follow write order, so they are left out. */
export function graphDigests({ vertices, edges }) {
  const dumps = vertices.map(dump);
  const short = new Map(vertices.map((vertex, index) => [vertex.hashcode, digest([dumps[index]])]));
  const edge = ([from, to, label]) =>
    `${short.get(from)} ${short.get(to)} ${label.startsWith(NUMBER) ? 'crash' : label}`;
  return { dumps: digest(new Set(dumps)), edges: digest(new Set(edges.map(edge))) };
}

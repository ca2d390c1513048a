/** Reading and writing `<tessera-model>`'s attributes. */
import { type Files, isFiles } from '../engine/invocation.ts';
import { SYSTEM_OPTIONS } from '../engine/system.ts';
import type { Defines, Label } from '../engine/types.ts';

export const ATTRIBUTES = [
  'src',
  'define',
  'view',
  'trace',
  'step',
  'stop',
  'loop',
  'readonly',
  'lang',
  'theme',
  'playground',
  'task',
  'goal',
  'hint',
  'solution',
  'edit',
  'expect',
  'stdin',
  'args',
  'files',
  ...SYSTEM_OPTIONS,
] as const;
export type Attributes = Partial<Record<(typeof ATTRIBUTES)[number], string>>;

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
/** A value runs to the next `NAME=` that is outside quotes. */
const DEFINITION = new RegExp(
  String.raw`[\s,;]*(${NAME})\s*=\s*((?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|.)*?)(?=[\s,;]+${NAME}\s*=|[\s;]*$)`,
  'gsuy',
);

/** `N=2 NAMES=['a', 'b']`. Gives nothing for text of another form. */
export function parseDefines(text: string): Defines | undefined {
  const pairs = [...text.matchAll(DEFINITION)].map(([, name, value]) => [name, value]);
  return pairs.length > 0 || text.trim() === '' ? Object.fromEntries(pairs) : undefined;
}

export function formatDefines(defines: Defines): string {
  const write = ([name, value]: [string, string]): string => {
    const standsAlone = parseDefines(`${name}=${value} _=0`)?.[name] === value && !/^[^'"]*['"][^'"]*$/.test(value);
    // Only text that is no Python literal can be mistaken, and it means itself as a string.
    return `${name}=${standsAlone ? value : JSON.stringify(value)}`;
  };
  return Object.entries(defines).map(write).join(' ');
}

/** `main, spawn, t2`, or a JSON array where a label has a comma. Gives nothing for a bad array. */
export function parseTrace(text: string): Label[] | undefined {
  if (!text.trimStart().startsWith('[')) {
    const labels = text.split(',').map((label) => label.trim());
    return labels.filter(Boolean).map((label) => (/^\d+$/.test(label) ? Number(label) : label));
  }
  try {
    const labels: unknown[] = JSON.parse(text);
    return labels.every((label) => typeof label === 'string' || typeof label === 'number') ? labels : undefined;
  } catch {
    return undefined;
  }
}

export function formatTrace(labels: Label[]): string {
  const plain = labels.join(', ');
  return JSON.stringify(parseTrace(plain)) === JSON.stringify(labels) ? plain : JSON.stringify(labels);
}

/** A JSON object of texts by path. Gives nothing for anything else. */
export function parseFiles(text: string): Files | undefined {
  try {
    const files: unknown = JSON.parse(text);
    return isFiles(files) ? files : undefined;
  } catch {
    return undefined;
  }
}

/** Inline source is indented to suit the HTML around it. */
export function dedent(text: string): string {
  const lines = text
    .replace(/^\s*\n/, '')
    .trimEnd()
    .split('\n');
  const margin = /^[ \t]*/.exec(lines[0])?.[0] ?? '';
  const isShared = lines.every((line) => line.startsWith(margin) || line.trim() === '');
  return `${lines.map((line) => (isShared ? line.slice(margin.length) : line)).join('\n')}\n`;
}

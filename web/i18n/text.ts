/** Text for monospace places, the same in every language. */
import type { Finding, PendingWrite, ThreadView, Variable } from '../engine/types.ts';

const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\u{1f000}-\u{3ffff}]|\p{Emoji_Presentation}/u;
/** Invisible on a page, and partly forbidden in SVG files. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\ufffe\uffff]/gu;
const ESCAPES: Record<string, string> = { '\n': '\\n', '\t': '\\t', '\r': '\\r' };

export const threadName = (thread: number): string => `t${thread + 1}`;
export const threadId = (thread: number): number => 1001 + thread;

const widthOf = (character: string): number => (character > '\u10ff' && WIDE.test(character) ? 2 : 1);

export function columns(text: string): number {
  let total = 0;
  for (const character of text) total += widthOf(character);
  return total;
}

export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (found) => ESCAPES[found] ?? `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export const quoted = (text: string): string => `'${printable(text)}'`;

function fitting(characters: string[], room: number): string[] {
  let used = 0;
  const over = characters.findIndex((character) => {
    used += widthOf(character);
    return used > room - 1;
  });
  return columns(characters.join('')) <= room ? characters : [...characters.slice(0, over), '…'];
}

/** One printable line of at most `room` columns. */
export const clip = (text: string, room: number): string =>
  fitting([...printable(text.slice(0, 4 * room))], room).join('');

/** The same, keeping the end. */
export const clipStart = (text: string, room: number): string =>
  fitting([...printable(text)].reverse(), room)
    .reverse()
    .join('');

/** Lines of at most `room` columns, broken after a blank or a comma where there is one. */
export function wrap(text: string, room: number): string[] {
  const lines = [''];
  const words = printable(text).match(/[^ ,]*[ ,]+|.+/g) ?? [];
  for (const piece of words.flatMap((word) => (columns(word.trimEnd()) > room ? [...word] : word))) {
    if (columns((lines.at(-1) + piece).trimEnd()) > room) lines.push('');
    lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trimEnd());
}

/** With objects by their labels. */
export const briefly = ({ brief, text }: Variable): string => brief ?? text;

export const assignments = (variables: Variable[]): string[] => variables.map((it) => `${it.name} = ${briefly(it)}`);

/** Such as `t2 worker`: beside its label, the program's own name for it, or else its function. */
export function threadTitle(index: number, thread?: ThreadView): string {
  const name = thread?.name ? `‘${thread.name}’` : thread?.frames[0]?.function.replace('<module>', 'main');
  return [threadName(index), name].filter(Boolean).join(' ');
}

/** The first few items, so that a sentence about many stays a sentence. */
export const few = (items: string[], most = 6): string[] =>
  items.length > most ? [...items.slice(0, most), '…'] : items;

/** A lone thread that goes round is no deadlock to a beginner. */
export const isLoneLoop = ({ threads, trace }: Finding): boolean =>
  threads.length === 1 && !threads[0].obstacle && !trace.some((label) => label === 'spawn' || label === 'fork');

export const endsHarness = ({ failure }: Finding): boolean =>
  /the submission ends the harness/.test(failure?.message ?? '');

export interface Explanation {
  title: string;
  detail: string;
}

/** In the notation of system calls, which is the same in every language. */
export function pendingWriteText({ kind, name, detail }: PendingWrite): string {
  return {
    block: detail ? `${name}=${detail}` : name,
    data: `write(${name}, ${detail})`,
    size: `size(${name}, ${detail})`,
    create: `create(${name})`,
    remove: `remove(${name})`,
    rename: `rename(${name}, ${detail})`,
  }[kind];
}

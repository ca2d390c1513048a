/** Text for monospace places, the same in every language. */
import type { PendingWrite, Variable } from '../engine/types.ts';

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

function printable(text: string): string {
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

export const assignments = (variables: Variable[]): string[] => variables.map(({ name, text }) => `${name} = ${text}`);

/** The first few items, so that a sentence about many stays a sentence. */
export const few = (items: string[], most = 6): string[] =>
  items.length > most ? [...items.slice(0, most), '…'] : items;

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

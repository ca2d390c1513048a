/** Holds texts against the outputs that a search has found. */
import type { Model, StateId } from './types.ts';

export interface Output {
  text: string;
  state: StateId;
}

export interface Explained {
  text: string;
  isPossible: boolean;
  /** Its longest beginning that an output has too. */
  prefix: string;
  /** The output that it is, or else the one with that beginning. */
  nearest?: Output;
}

/** Of all the outputs' texts. Those of a program that prints for ever would fill any memory. */
const MOST_BYTES = 100_000_000;

export interface Listing {
  outputs: Output[];
  /** No output that the search has found was left off for lack of room or time. */
  isWhole: boolean;
}

export function allOutputs(model: Model): Listing {
  const { rows, total } = model.outcomes({ offset: 0, count: 2 ** 31, maxBytes: MOST_BYTES });
  return { outputs: rows.map(({ text, state }) => ({ text, state })), isWhole: rows.length === total };
}

function commonStart(one: string, other: string): string {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  // Half of a surrogate pair is no character.
  return one.slice(0, length).replace(/[\ud800-\udbff]$/, '');
}

export function explain(outputs: Output[], texts: string[]): Explained[] {
  const sorted = outputs.toSorted((a, b) => (a.text < b.text ? -1 : Number(a.text > b.text)));
  return texts.map((text) => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle].text < text) low = middle + 1;
      else high = middle;
    }
    // The longest common beginning is with a neighbour in sorted order.
    const neighbours = [sorted[low], sorted[low - 1]].filter(Boolean);
    const shared = (output: Output): number => commonStart(text, output.text).length;
    const [nearest] = neighbours.toSorted((a, b) => shared(b) - shared(a));
    return { text, isPossible: nearest?.text === text, prefix: commonStart(text, nearest?.text ?? ''), nearest };
  });
}

/** Typed or pasted outputs are parted by lines of `---`, or else by blank lines if they have several, or else by lines. */
export function splitOutputs(pasted: string, areMultiline: boolean): string[] {
  const text = pasted.replace(/\r\n?/g, '\n');
  const ruler = /^[ \t]*---+[ \t]*$/m;
  const parts = text.split(ruler.test(text) ? ruler : areMultiline ? /\n\s*\n/ : '\n');
  return parts.map(loosely).filter((part) => part !== '');
}

/** Blanks at the ends of lines are lost or added in typing and pasting. */
export const loosely = (text: string): string => text.replace(/[ \t]+$/gm, '').trim();

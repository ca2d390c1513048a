/** Reads the outputs that a student has typed, as people type them. */
import { loosely, type Output, splitOutputs } from '../engine/conformance.ts';

export interface Prediction {
  right: Output[];
  missed: Output[];
  impossible: string[];
}

const SEPARATORS = /[\s,;、]+/;
const CONJUNCTIONS = /^(?:and|or|&)$|以及|或者|还有|[和或与及]/i;
const QUOTED = /^['"‘“](.*)['"’”]$/s;
const BRACKETED = /^[{[](.*)[}\]]$/s;
const FULL_STOP = /[.。]$/;

const plain = (text: string): string => loosely(text.normalize('NFKC'));

/** Outputs without blanks or commas may be listed on one line. Punctuation counts only where some output has the like. */
function namedIn(typed: string, possible: string[]): string[] {
  const has = (pattern: RegExp): boolean => possible.some((text) => pattern.test(text));
  const without = (pattern: RegExp, kept: string) => (text: string) =>
    has(pattern) ? text : text.replace(pattern, kept);
  const [unstopped, unquoted] = [without(FULL_STOP, ''), without(QUOTED, '$1')];
  const parts = has(SEPARATORS)
    ? splitOutputs(typed, has(/\n/))
    : without(
        BRACKETED,
        '$1',
      )(unstopped(typed.trim()))
        .split(SEPARATORS)
        .flatMap((word) => (has(CONJUNCTIONS) ? word : word.split(CONJUNCTIONS)));
  return parts.map((part) => unquoted(unstopped(plain(part)))).filter(Boolean);
}

/** Full-width letters count as plain ones. */
export function markPrediction(outputs: Output[], typed: string): Prediction {
  const possible = outputs.filter(({ text }) => plain(text) !== '');
  const texts = possible.map(({ text }) => plain(text));
  const named = new Set(namedIn(plain(typed), texts));
  return {
    right: possible.filter(({ text }) => named.has(plain(text))),
    missed: possible.filter(({ text }) => !named.has(plain(text))),
    impossible: [...named].filter((text) => !texts.includes(text)),
  };
}

/** Standard error is no part of a state. What a path has written there is gathered from its steps. */
import type { ErrorText, Step } from './types.ts';

export const errorTextOf = ({ action }: Step): ErrorText | undefined =>
  'stderr' in action ? action.stderr : undefined;

export const standardError = (steps: Step[]): string => steps.map((step) => errorTextOf(step)?.text ?? '').join('');

export interface ConsolePiece {
  text: string;
  isError: boolean;
}

/** The console at the end of these steps, with what they wrote to standard error in its place. */
export function withStandardError(console: string, steps: Step[]): ConsolePiece[] {
  const errors = steps.flatMap((step) => errorTextOf(step) ?? []);
  if (errors.length === 0) return [{ text: console, isError: false }];
  const [bytes, decoder] = [new TextEncoder().encode(console), new TextDecoder('utf-8', { ignoreBOM: true })];
  const pieces: ConsolePiece[] = [];
  const add = (text: string, isError: boolean): void => {
    const last = pieces.at(-1);
    if (last?.isError === isError) last.text += text;
    else if (text !== '') pieces.push({ text, isError });
  };
  let shown = 0;
  for (const { text, offset } of errors) {
    add(decoder.decode(bytes.subarray(shown, offset)), false);
    add(text, true);
    shown = offset;
  }
  add(decoder.decode(bytes.subarray(shown)), false);
  return pieces;
}

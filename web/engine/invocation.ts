/** What a program is started with besides its main file. */

/** Texts by path, such as `helper.py` or `shop/cart.py`. */
export type Files = Record<string, string>;

export type Invocation = {
  /** Absent where none is given, which is not the same as an empty one. */
  stdin?: string;
  args?: string[];
  files?: Files;
  /** The lines that a student has handed in, such as `3-9,1000001-1999999`. They cannot weaken the check. */
  submission?: string;
};

const isText = (value: unknown): value is string => typeof value === 'string';

export const isWords = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText);

export const isFiles = (value: unknown): value is Files =>
  Object.prototype.toString.call(value) === '[object Object]' && Object.values(value as object).every(isText);

/** Leaves out what is empty or malformed. */
export function invocationOf({
  stdin,
  args,
  files,
  submission,
}: Partial<Record<keyof Invocation, unknown>>): Invocation {
  return {
    ...(isText(stdin) && { stdin }),
    ...(isWords(args) && args.length > 0 && { args }),
    ...(isFiles(files) && Object.keys(files).length > 0 && { files }),
    ...(isText(submission) && { submission }),
  };
}

/** Words are parted by blanks. Quotes of either kind keep blanks and the other kind, and may be left open. */
export function splitWords(text: string): string[] {
  const words = text.match(/(?:"[^"]*"?|'[^']*'?|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"?|'([^']*)'?/g, '$1$2'));
}

export function joinWords(words: string[]): string {
  return words.map((word) => (/^[^\s"']+$/.test(word) ? word : `"${word.replaceAll('"', `"'"'"`)}"`)).join(' ');
}

/** Which language a program is in. It follows from the main file's text alone, so no link or draft has to hold it. */

export type Language = 'python' | 'c';

const MARKS_OF_C =
  /^[ \t]*(?:#[ \t]*include[ \t]*[<"]|#define[ \t]|(?:int|void|char|long|unsigned|static|struct|typedef)[ \t]+[\w*])|\)\s{0,99}\{/m;
const MARKS_OF_PYTHON = /^def \w+\(.*\):\s*?$/m;

/** A first look, for when there is no parser at hand. Whatever parses as Python is Python all the same. */
export const looksLikeC = (source: string): boolean => MARKS_OF_C.test(source) && !MARKS_OF_PYTHON.test(source);

/** Python could have such a line only within a string. */
export const isSurelyC = (source: string): boolean =>
  /^(?:int|void) main ?\(/m.test(source) && !/"""|'''|\\\s+(?:int|void) main/.test(source) && looksLikeC(source);

/** Those whose engines have to be started before any is asked about this source. */
export const languagesFor = (source: string): Language[] =>
  isSurelyC(source) ? ['c'] : looksLikeC(source) ? ['python', 'c'] : ['python'];

export const isCFile = (path: string): boolean => /\.[ch]$/.test(path);

export const extensionFor = (source: string): string => (looksLikeC(source) ? '.c' : '.py');

/** Makes a function remember its answer for each language, unless that is a failure. */
export function onceEach<T>(load: (language: Language) => Promise<T>): typeof load {
  const answers = new Map<Language, Promise<T>>();
  return (language) => {
    const answer = answers.get(language) ?? load(language);
    answers.set(language, answer);
    answer.catch(() => answers.delete(language));
    return answer;
  };
}

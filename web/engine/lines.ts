/** The engine names a line in any of a program's files by one number. The main file's lines are themselves. */
import type { Files } from './invocation.ts';

/** Equal to the engine's. */
const LINES_PER_FILE = 1_000_000;

export interface Located {
  line: number;
  /** Absent for the main file. */
  file?: string;
}

/** The number that an editor shows. */
export const lineInFile = (line: number): number => line % LINES_PER_FILE;

/** What the engine adds to the numbers of a file's lines. */
export const lineOffset = (file: string | undefined, files: Files = {}): number =>
  file === undefined ? 0 : (Object.keys(files).indexOf(file) + 1) * LINES_PER_FILE;

/** All that a further file could have, as the option `submission` names them. */
export const linesOfFile = (file: string, files: Files): string =>
  `${lineOffset(file, files) + 1}-${lineOffset(file, files) + LINES_PER_FILE - 1}`;

export const locate = (line: number, files: Files = {}): Located => ({
  line,
  file: Object.keys(files)[Math.floor(line / LINES_PER_FILE) - 1],
});

/** As the API and the summary have it. */
export const publicPlace = ({ line, file }: Located): Located => ({ line: lineInFile(line), ...(file && { file }) });

/** `3`, or `helper.py:3`. */
export const shortPlace = ({ line, file }: Located): string => (file ? `${file}:${lineInFile(line)}` : String(line));

/** `L3`, or `helper.py:3`. */
export const placeTag = (place: Located): string => (place.file ? shortPlace(place) : `L${place.line}`);

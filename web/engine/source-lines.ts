/** A program's text, by the engine's numbers of lines. */
import type { Files } from './invocation.ts';
import { type Located, lineOffset, locate } from './lines.ts';

export interface Source {
  lines: Map<number, string>;
  locate(line: number): Located;
}

export function sourceOf(main: string, files: Files = {}): Source {
  const lines = new Map<number, string>();
  for (const [file, text] of [[undefined, main] as const, ...Object.entries(files)]) {
    const offset = lineOffset(file, files);
    for (const [index, code] of text.split(/\r\n?|\n/).entries()) lines.set(offset + index + 1, code);
  }
  return { lines, locate: (line) => locate(line, files) };
}

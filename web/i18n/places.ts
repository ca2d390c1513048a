/** A line of the program in words, with its file unless that is the main one. */
import { type Located, lineInFile } from '../engine/lines.ts';

export const englishLine = ({ line, file }: Located): string => `line ${lineInFile(line)}${file ? ` of ${file}` : ''}`;

export const chineseLine = ({ line, file }: Located): string => `${file ? ` ${file} ` : ''}第 ${lineInFile(line)} 行`;

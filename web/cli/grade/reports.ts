/** The formats of `tessera grade`. */
import { stringify } from 'csv-stringify/sync';
import { publicFinding } from '../../api/results.ts';
import { MARKS } from '../../engine/verify/mark.ts';
import { columns, printable } from '../../i18n/text.ts';
import { encodeLink } from '../../publish/link.ts';
import { withMarks } from '../../publish/standalone.ts';
import { playgroundPage } from '../html.ts';
import type { Grade } from '../options.ts';
import { displayName } from '../streams.ts';
import { count } from '../text.ts';
import type { Marked } from './marking.ts';

function text(marked: Marked[]): string {
  const rows = marked.map(({ file, result, message }) => [printable(file), result, printable(message)]);
  const width = Math.max(...rows.map(([file]) => columns(file)));
  const line = ([file, result, message]: string[]) =>
    `${file}${' '.repeat(width - columns(file))}  ${result.padEnd(11)}  ${message}\n`;
  const totals = MARKS.flatMap((mark) => {
    const { length } = marked.filter(({ result }) => result === mark);
    return length > 0 ? `${length} ${mark}` : [];
  });
  return `${rows.map(line).join('')}\n${count(marked.length, 'submission')}: ${totals.join(', ')}.\n`;
}

function summary(marked: Marked[]): string {
  const submissions = marked.map(({ file, result, message, findings }) => ({
    file,
    result,
    message,
    findings: findings.map(publicFinding),
  }));
  return `${JSON.stringify({ submissions }, null, 2)}\n`;
}

function csv(marked: Marked[]): string {
  const rows = marked.map(({ file, result, findings, message }) => {
    return [file, result, [...new Set(findings.map(({ kind }) => kind))].join(' '), message];
  });
  // Without the mark, Excel reads the file in the system's own encoding.
  const bom = /\P{ASCII}/u.test(rows.join());
  return stringify(rows, {
    header: true,
    columns: ['file', 'result', 'findings', 'message'],
    escape_formulas: true,
    bom,
  });
}

async function html(marked: Marked[], { file: harness, defines }: Grade, source: string): Promise<string> {
  const row = async ({ file, result, message, findings, options }: Marked) => {
    const traces = findings.length > 0 ? findings : [{ trace: [], loopStart: undefined }];
    const linkTo = ({ trace, loopStart }: (typeof traces)[number]) =>
      encodeLink({ source, defines, options, view: 'timeline', trace, loopStart }).catch(() => '');
    const links = options ? await Promise.all(traces.map(linkTo)) : [];
    return { file, result, message, findings, links };
  };
  return withMarks(await playgroundPage(), { harness: displayName(harness), rows: await Promise.all(marked.map(row)) });
}

export const REPORTS = { text, summary, csv, html };

#!/usr/bin/env node
import { version } from '../../package.json';
import { Unstarted } from '../api/compile.ts';
import { runJob } from './job.ts';
import { HELP, parseRequest, UsageError } from './options.ts';
import { unstartedNotice, unsupportedLine } from './text.ts';

/** Apart from 0 to 3, so that a grading script never takes Tessera's own failure for a verdict. */
const INTERNAL_ERROR = 70;

try {
  const request = parseRequest(process.argv.slice(2));
  if (request.command === 'help') console.log(HELP.trimEnd());
  else if (request.command === 'version') console.log(version);
  else if (request.command === 'serve') await (await import('./serve.ts')).serve(request.port);
  else if (request.command === 'conform') process.exitCode = await (await import('./conform.ts')).conform(request);
  else if (request.command === 'compare') process.exitCode = await (await import('./compare.ts')).compare(request);
  else if (request.command === 'grade') process.exitCode = await (await import('./grade/grade.ts')).grade(request);
  else process.exitCode = await runJob(request);
} catch (error) {
  if (error instanceof Unstarted) {
    console.error('tessera:', [unstartedNotice(error), ...error.result.unsupported.map(unsupportedLine)].join('\n'));
    process.exitCode = 3;
  } else {
    const isUsage = error instanceof UsageError;
    console.error('tessera:', isUsage ? error.message.trimEnd() : error);
    process.exitCode = isUsage ? 2 : INTERNAL_ERROR;
  }
}

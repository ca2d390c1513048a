import { type ParseArgsConfig, parseArgs } from 'node:util';
import type { Defines } from '../engine/types.ts';

/** Wrong usage, or a model that cannot be read or started. The exit status is 2. */
export class UsageError extends Error {}

export const HELP = `Usage:
  tessera [-r|--run] MODEL    follow one path, each choice at random (the default)
  tessera -c|--check MODEL    try every path, breadth first
  tessera serve [--port N]    serve the playground on this computer

MODEL is a Python file, or - for standard input.

Options:
  -D NAME=VALUE       set a parameter to a Python literal, or else to a string
  --seed S            repeat a run
  --max-states N      stop after N states (a run otherwise stops after 10,000 steps)
  --timeout SECONDS   stop after this time
  --max-memory MB     stop a check at this much memory
  --format FORMAT     json (the default), summary, text, dot or html
  -h, --help          show this help
  --version           show the version

Exit status: 0 nothing wrong, 1 a finding, 2 wrong usage or a model that cannot start,
3 a check stopped by a limit.
`;

const FORMATS = ['json', 'summary', 'text', 'dot', 'html'] as const;
export type Format = (typeof FORMATS)[number];

export interface Job {
  command: 'run' | 'check';
  file: string;
  format: Format;
  defines: Defines;
  seed?: number;
  maxStates?: number;
  timeout?: number;
  maxMemory?: number;
}

export type Request = Job | { command: 'help' } | { command: 'version' } | { command: 'serve'; port?: number };

function parse<T extends ParseArgsConfig>(config: T): ReturnType<typeof parseArgs<T>> {
  try {
    return parseArgs(config);
  } catch (error) {
    // The sentences after the first give advice about dashes that rarely applies.
    throw new UsageError(`${(error as Error).message.split(/\.\s/)[0]}. See tessera --help.`);
  }
}

function whole(flag: string, text: string | undefined, least: number, most = 2 ** 53 - 1): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new UsageError(`${flag} takes a whole number from ${least} to ${most}, not '${text}'.`);
}

function seconds(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (Number.isFinite(Number(text)) && Number(text) > 0) return Number(text);
  throw new UsageError(`--timeout takes a number of seconds above 0, not '${text}'.`);
}

function define(text: string): [string, string] {
  const match = /^\s*([^=\s]+)\s*=(.*)$/s.exec(text);
  if (!match) throw new UsageError(`-D takes NAME=VALUE, not '${text}'.`);
  return [match[1], match[2]];
}

const help = { type: 'boolean', short: 'h' } as const;

export function parseRequest(args: string[]): Request {
  if (args[0] === 'serve') {
    const { values } = parse({ args: args.slice(1), options: { help, port: { type: 'string' } } });
    return values.help ? { command: 'help' } : { command: 'serve', port: whole('--port', values.port, 0, 65535) };
  }
  const { values, positionals } = parse({
    args,
    allowPositionals: true,
    options: {
      help,
      version: { type: 'boolean' },
      run: { type: 'boolean', short: 'r' },
      check: { type: 'boolean', short: 'c' },
      define: { type: 'string', short: 'D', multiple: true },
      seed: { type: 'string' },
      'max-states': { type: 'string' },
      timeout: { type: 'string' },
      'max-memory': { type: 'string' },
      format: { type: 'string', default: 'json' },
    },
  });
  if (values.help) return { command: 'help' };
  if (values.version) return { command: 'version' };
  if (values.run && values.check) throw new UsageError('Choose either --run or --check.');
  if (positionals.length === 0) throw new UsageError(`Name a model.\n\n${HELP}`);
  if (positionals.length > 1) throw new UsageError(`Name one model, not ${positionals.join(' and ')}.`);
  const format = FORMATS.find((name) => name === values.format);
  if (!format) throw new UsageError(`--format takes one of ${FORMATS.join(', ')}, not '${values.format}'.`);
  return {
    command: values.check ? 'check' : 'run',
    file: positionals[0],
    format,
    defines: Object.fromEntries((values.define ?? []).map(define)),
    seed: whole('--seed', values.seed, 0),
    maxStates: whole('--max-states', values['max-states'], 1),
    timeout: seconds(values.timeout),
    maxMemory: whole('--max-memory', values['max-memory'], 1),
  };
}

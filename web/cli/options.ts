import { type ParseArgsConfig, parseArgs } from 'node:util';
import { isCFile } from '../engine/language.ts';
import { type SystemOptions, systemOf } from '../engine/system.ts';
import type { Defines } from '../engine/types.ts';
import { VERIFY_SECONDS } from '../engine/verify/evidence.ts';

/** Wrong usage, or a model that cannot be read or started. The exit status is 2. */
export class UsageError extends Error {}

/** `/dev/stdin` cannot be opened on Windows, nor where the input is a socket. */
export const isStandardInput = (file: string): boolean => file === '-' || file === '/dev/stdin';

export const HELP = `Usage:
  tessera verify MODEL        say whether anything is wrong, by whatever works in 10 seconds
  tessera [-r|--run] MODEL    follow one path, each choice at random (the default)
  tessera -c|--check MODEL    try every path, breadth first
  tessera --sample N MODEL    follow N paths, with a scheduler made for finding bugs
  tessera conform MODEL -- COMMAND...
                              run a real program again and again, and hold its outputs against the model's
  tessera compare SPEC IMPL   see whether every output of IMPL is one of SPEC
  tessera grade HARNESS SUBMISSION...
                              check each file or folder as the harness's module submission, or linked with it
  tessera serve [--port N]    serve the playground on this computer

MODEL is a Python or C file, or - for standard input. It can import or include the files beside it.
The words after MODEL -- are its arguments, except with conform.

Options:
  -D NAME=VALUE       set a parameter to a Python literal, or else to a string; in C, define a macro
  --with FILE         link another C file
  -I FOLDER           look there too for the headers that it includes
  --stdin FILE        what the program reads as its input, or - for standard input
  --file PATH         put this file in the program's directory, which otherwise starts empty
  --stdout DEVICE     buffer what is printed as for a tty (C's default) or a pipe, or leave it unbuffered (Python's)
  --preempt           switch threads before each access to shared memory (or --no-preempt)
  --memory MODEL      sc (the default), tso for a store buffer in each thread, or pso to let stores pass each other
  --fairness KIND     weak (the default), or strong to take in the end what is possible again and again
  --crashes N         let the power fail up to N times; recover() then starts
  --spurious          let a condition variable wake without a notification
  --reduce            check a smaller graph with the same outputs and findings
  --shrink SIZE       cut loops, pools and random draws to this size, or those of one line with LINE:SIZE
  --input NAME=N      fix the value of a symbolic input
  --runs N            for conform: how often to run the program (100)
  --run-timeout S     for conform: the seconds that one run may take (10)
  --jobs N            for grade: how many submissions to check at once (one for each core)
  --seed S            repeat a run, or the samples
  --max-states N      stop after N states (a long run otherwise keeps only its end)
  --timeout SECONDS   stop after this time
  --max-memory MB     stop a check at this much memory
  --format FORMAT     json (the default), summary, text, dot, html, or svg for the timeline of a finding or a run;
                      for grade: text (the default), summary, csv or html
  -h, --help          show this help
  --version           show the version

Exit status: 0 nothing wrong, 1 a finding, 2 wrong usage or a model that cannot start,
3 a check stopped by a limit or of a shrunk program, or a path that needs something that Tessera lacks.
`;

const FORMATS = ['json', 'summary', 'text', 'dot', 'html', 'svg'] as const;
export type Format = (typeof FORMATS)[number];

export interface Job {
  command: 'run' | 'check' | 'sample' | 'verify';
  file: string;
  format: Format;
  defines: Defines;
  system: SystemOptions;
  stdinFile?: string;
  givenFiles?: string[];
  headerFolders?: string[];
  reduce?: boolean;
  /** The number of runs. */
  sample?: number;
  seed?: number;
  maxStates?: number;
  timeout?: number;
  maxMemory?: number;
}

export interface Conform extends Omit<Job, 'command'> {
  command: 'conform';
  program: string[];
  runs: number;
  runTimeout: number;
}

export interface Compare extends Omit<Job, 'command'> {
  command: 'compare';
  /** `file` is the implementation. */
  specification: string;
}

const GRADE_FORMATS = ['text', 'summary', 'csv', 'html'] as const;
/** For each submission. */
const GRADE_SECONDS = 30;

export interface Grade extends Omit<Job, 'command' | 'format'> {
  command: 'grade';
  /** `file` is the harness. */
  submissions: string[];
  format: (typeof GRADE_FORMATS)[number];
  timeout: number;
  jobs?: number;
}

export type Request =
  Job | Conform | Compare | Grade | { command: 'help' } | { command: 'version' } | { command: 'serve'; port?: number };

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

function seconds(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (Number.isFinite(Number(text)) && Number(text) > 0) return Number(text);
  throw new UsageError(`${flag} takes a number of seconds above 0, not '${text}'.`);
}

/** The first is the default. */
function formatAmong<T extends string>(formats: readonly T[], text: string | undefined): T {
  const format = formats.find((name) => name === (text ?? name));
  if (!format) throw new UsageError(`--format takes one of ${formats.join(', ')}, not '${text}'.`);
  return format;
}

/** As in gcc, a macro with no value is 1. */
function define(text: string, isForC: boolean): [string, string] {
  const match = /^\s*([^=\s]+)\s*=(.*)$/s.exec(isForC && !text.includes('=') ? `${text}=1` : text);
  if (!match) throw new UsageError(`-D takes NAME=VALUE, not '${text}'.`);
  return [match[1], match[2]];
}

const help = { type: 'boolean', short: 'h' } as const;

export function parseRequest(args: string[]): Request {
  if (args[0] === 'serve') {
    const { values } = parse({ args: args.slice(1), options: { help, port: { type: 'string' } } });
    return values.help ? { command: 'help' } : { command: 'serve', port: whole('--port', values.port, 0, 65535) };
  }
  const verb = (['conform', 'compare', 'verify', 'grade'] as const).find((name) => name === args[0]);
  const end = verb === 'conform' && args.includes('--') ? args.indexOf('--') : args.length;
  const {
    values,
    positionals: words,
    tokens,
  } = parse({
    args: args.slice(verb ? 1 : 0, end),
    allowPositionals: true,
    tokens: true,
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
      format: { type: 'string' },
      reduce: { type: 'boolean' },
      sample: { type: 'string' },
      input: { type: 'string', multiple: true },
      preempt: { type: 'boolean' },
      'no-preempt': { type: 'boolean' },
      memory: { type: 'string' },
      fairness: { type: 'string' },
      crashes: { type: 'string' },
      spurious: { type: 'boolean' },
      shrink: { type: 'string' },
      stdin: { type: 'string' },
      stdout: { type: 'string' },
      file: { type: 'string', multiple: true },
      with: { type: 'string', multiple: true },
      include: { type: 'string', short: 'I', multiple: true },
      jobs: { type: 'string' },
      runs: { type: 'string' },
      'run-timeout': { type: 'string' },
    },
  });
  // A model whose name begins with a dash comes after the -- itself.
  const dashes = tokens.find(({ kind }) => kind === 'option-terminator')?.index ?? Infinity;
  const before = tokens.filter(({ kind, index }) => kind === 'positional' && index < dashes).length;
  const positionals = words.slice(0, Math.max(before, verb === 'compare' ? 2 : 1));
  if (values.help) return { command: 'help' };
  if (values.version) return { command: 'version' };
  if (values.run && values.check) throw new UsageError('Choose either --run or --check.');
  if (values.reduce && values.run) throw new UsageError('--reduce goes with --check, not with --run.');
  const isSampled = values.sample !== undefined;
  if (isSampled && (verb || values.run || values.reduce))
    throw new UsageError('--sample goes with no other way of running.');
  if ((verb === 'verify' || verb === 'grade') && (values.run || values.check || values.reduce || values['max-states']))
    throw new UsageError(`${verb} chooses its own ways of running. Its limits are --timeout and --max-memory.`);
  if (verb === 'grade' && values.shrink) throw new UsageError('grade takes no --shrink: a pass is a full check.');
  if (verb === 'grade' && positionals.length < 2) throw new UsageError('Name a harness, and then the submissions.');
  if (verb !== 'grade' && values.jobs) throw new UsageError('Only grade has --jobs.');
  if (positionals.length === 0) throw new UsageError(`Name a model.\n\n${HELP}`);
  if (verb === 'conform' && end >= args.length - 1) throw new UsageError('Name the program after --.');
  if (verb !== 'conform' && (values.runs ?? values['run-timeout']))
    throw new UsageError('Only conform has --runs and --run-timeout.');
  if (verb !== 'grade' && positionals.length !== (verb === 'compare' ? 2 : 1)) {
    const wanted = verb === 'compare' ? 'two models, SPEC and IMPL' : 'one model';
    throw new UsageError(`Name ${wanted}, not ${positionals.join(' and ')}.`);
  }
  if (values.stdin !== undefined && isStandardInput(values.stdin) && positionals.some(isStandardInput))
    throw new UsageError('Standard input can hold the model or its input, but not both.');
  const formats: readonly Format[] =
    verb === 'verify' || isSampled ? ['text', 'summary', 'svg'] : verb ? ['text', 'summary'] : FORMATS;
  const flags = {
    system: systemOf({
      ...values,
      preempt: values['no-preempt'] ? false : values.preempt,
      inputs: values.input?.join(),
      stdin: undefined,
      args: words.slice(positionals.length),
    }),
    stdinFile: values.stdin,
    givenFiles: [...(values.with ?? []), ...(values.file ?? [])],
    headerFolders: values.include,
    reduce: values.reduce,
    sample: whole('--sample', values.sample, 1),
    defines: Object.fromEntries((values.define ?? []).map((text) => define(text, positionals.some(isCFile)))),
    seed: whole('--seed', values.seed, 0),
    maxStates: whole('--max-states', values['max-states'], 1),
    timeout: seconds('--timeout', values.timeout),
    maxMemory: whole('--max-memory', values['max-memory'], 1),
  };
  if (verb === 'grade') {
    const [[file, ...submissions], format] = [positionals, formatAmong(GRADE_FORMATS, values.format)];
    const [timeout, jobs] = [flags.timeout ?? GRADE_SECONDS, whole('--jobs', values.jobs, 1)];
    return { ...flags, command: verb, file, submissions, format, timeout, jobs };
  }
  const job = { ...flags, file: positionals[positionals.length - 1], format: formatAmong(formats, values.format) };
  if (verb === 'compare') return { ...job, command: verb, specification: positionals[0] };
  if (verb === 'verify') return { ...job, command: verb, timeout: job.timeout ?? VERIFY_SECONDS };
  if (!verb) return { ...job, command: isSampled ? 'sample' : values.check || values.reduce ? 'check' : 'run' };
  const runTimeout = seconds('--run-timeout', values['run-timeout']) ?? 10;
  return {
    ...job,
    command: verb,
    program: args.slice(end + 1),
    runs: whole('--runs', values.runs, 1) ?? 100,
    runTimeout,
  };
}

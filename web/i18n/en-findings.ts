/** Findings and problems in English, from their structured details. */
import type {
  Fates,
  Finding,
  Obstacle,
  PendingWrite,
  Problem,
  Racer,
  StuckThread,
  Unsupported,
  Variable,
} from '../engine/types.ts';
import { isCompileError, lacksInput, withAdvice } from './advice.ts';
import { englishLine } from './places.ts';
import { assignments, type Explanation, endsHarness, few, isLoneLoop, threadName } from './text.ts';

const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);
const values = (read: Variable[]): string => few(assignments(read)).join(', ');
const withValues = (read: Variable[]): string => (read.length > 0 ? ` with ${values(read)}` : '');
const names = (threads: StuckThread[]): string =>
  new Intl.ListFormat('en').format(few(threads.map(({ thread }) => threadName(thread))));

export function waiting({ kind, name, holders }: Obstacle): string {
  const others = few(holders.map(threadName)).join(', ');
  return {
    lock: `for ${name}, which ${others} holds`,
    join: `for ${others} to end`,
    child: `for a child (${others}) to exit`,
    read: `to read a pipe that ${others} can still write`,
    write: `to write a full pipe that ${others} can read`,
    filelock: `for the lock on a file, which ${others} holds`,
    signal: 'for a signal',
    continue: 'to be continued, since it was stopped',
    condition: `to be notified on ${name}`,
    event: `for ${name} to be set`,
    semaphore: `for ${name} to be released`,
    barrier: `for others to reach ${name}`,
    get: `for an item in ${name}`,
    put: `for room in ${name}`,
    tasks: `for the tasks in ${name} to be done`,
  }[kind];
}

const access = ({ thread, variable, isWrite, ...at }: Racer): string =>
  `${threadName(thread)} is about to ${isWrite ? 'write' : 'read'} ${variable} on ${englishLine(at)}`;

function places(threads: StuckThread[], verb: string): string {
  const place = ({ thread, function: name, waitsOn, obstacle, ...at }: StuckThread) => {
    const cause = obstacle ? waiting(obstacle) : waitsOn.length > 0 && `on ${values(waitsOn)}`;
    return `${threadName(thread)} ${verb} ${englishLine(at)}${name === '<module>' ? '' : ` in ${name}`}${cause ? `, waiting ${cause}` : ''}.`;
  };
  return few(threads.map(place), 4).join(' ');
}

function pendingWrite({ kind, name, detail }: PendingWrite): string {
  return {
    block: detail ? `block ${name} as ${detail}` : `block ${name}`,
    data: `the write of ${detail} to ${name}`,
    size: `the new size of ${name} (${detail})`,
    create: `the creation of ${name}`,
    remove: `the removal of ${name}`,
    rename: `the renaming of ${name} to ${detail}`,
  }[kind];
}

export function powerLoss({ keeps, loses }: Fates): string {
  const list = (writes: PendingWrite[]) => new Intl.ListFormat('en').format(writes.map(pendingWrite)) || 'nothing';
  if (keeps.length + loses.length === 0) return 'The power failed with everything synced.';
  return `The power failed. It kept ${list(keeps)}. It lost ${list(loses)}.`;
}

export function finding(found: Finding): Explanation {
  const [line, { trace }] = [englishLine(found), found];
  const way =
    trace.length === 0 ? 'in the first state' : `after ${trace.length} ${trace.length === 1 ? 'step' : 'steps'}`;
  const who = found.property ?? (found.thread === undefined ? 'a thread' : threadName(found.thread));
  const isC = found.language === 'c';
  if (endsHarness(found))
    return {
      title: `${capitalised(line)} ends the program early`,
      detail: 'The code that checks the work has to run to its end.',
    };
  switch (found.kind) {
    case 'linearizability':
      return {
        title: `The call on ${line} can give a result that no order of the calls explains`,
        detail: `${found.failure?.message ?? found.message} (in ${who}, ${way})`,
      };
    case 'assertion':
    case 'exception': {
      const title =
        found.kind === 'assertion'
          ? `The assertion on ${line} can fail`
          : `${capitalised(line)} can raise an exception`;
      return { title, detail: `${found.failure?.message ?? found.message} (in ${who}, ${way})` };
    }
    case 'memory':
    case 'undefined': {
      const harm = found.kind === 'memory' ? 'can misuse memory' : 'can have undefined behaviour';
      return {
        title: `${capitalised(line)} ${harm}`,
        detail: `${(found.failure?.message ?? found.message).replace(/^it /, 'It ')} (in ${who}, ${way})`,
      };
    }
    case 'runaway':
      return {
        title: `The loop on ${line} runs away`,
        detail: isC
          ? 'It goes round for ever, and nothing can stop it.'
          : 'It makes no system call, so no other thread can ever run. A loop that waits needs sys_sched().',
      };
    case 'deadlock':
      if (isLoneLoop(found)) {
        const detail = `It keeps coming back to the same state, at ${englishLine(found.threads[0])}.`;
        return { title: 'The program can go round for ever', detail };
      }
      return {
        title: `Deadlock: ${names(found.threads)} can be stuck for ever`,
        detail: `${places(found.threads, 'is at')}${found.mayBeIdle ? ` (Mark a thread that is meant to idle with ${isC ? 'TESSERA_DAEMON' : '@daemon'}.)` : ''}`,
      };
    case 'race':
      return {
        title: `Race on ${found.racers[0].variable}`,
        detail: `${found.racers.map(access).join(', while ')}. Guard it with a lock${found.isGraded ? '' : ', or declare it racy on purpose'}.`,
      };
    case 'livelock':
      return {
        title: `Livelock: ${names(found.threads) || 'threads'} can keep running and never finish`,
        detail: `${places(found.threads, 'circles through')} Other paths do finish.`,
      };
    case 'invariant':
      return {
        title: `${found.property} can be broken${withValues(found.read)}`,
        detail: `The invariant on ${line} is false ${way}.`,
      };
    case 'at_end':
      if (found.failure) return { title: capitalised(found.failure.message), detail: `A run ends so ${way}.` };
      return found.neverEnds
        ? {
            title: `${found.property} is never met: no run ends`,
            detail: `The @at_end property on ${line} needs a final state.`,
          }
        : {
            title: `${found.property} can fail: a run ends${withValues(found.read) || ' with it false'}`,
            detail: `The @at_end property on ${line} is false ${way}.`,
          };
    case 'unreachable':
      return {
        title: `${found.property} is never true`,
        detail: `No state satisfies the @reachable property on ${line}.`,
      };
    case 'starvation': {
      if (found.loopStart === undefined) {
        return {
          title: `${found.property} can stay false for good`,
          detail: `A run ends${withValues(found.read)} ${way}, with the property on ${line} false.`,
        };
      }
      const starving = found.threads.length > 0 ? `: ${names(found.threads)} can starve` : '';
      const loop = `Steps ${found.loopStart + 1} to ${trace.length} can repeat for ever${withValues(found.read)}, though every thread ${found.threads.some((it) => it.obstacle) ? 'that is not blocked ' : ''}gets turns.`;
      return {
        title: `${found.property} can stay false for ever${starving}`,
        detail: `${loop} ${places(found.threads, 'never gets past')}`,
      };
    }
  }
}

export function unsupported({ message, ...at }: Omit<Unsupported, 'trace'>): Explanation {
  const need = lacksInput(message) ? 'reads input' : 'needs something that Tessera lacks';
  return { title: `${capitalised(englishLine(at))} ${need}`, detail: withAdvice(message, 'en') };
}

const PROBLEMS: Record<Problem['code'], string> = {
  syntax: 'Syntax error',
  unsupported: 'Not supported',
  character: 'A character that cannot be read as code',
  empty: 'The model is empty',
  limit: 'Past a limit',
  'no-main': 'Nothing runs',
  'undefined-parameter': 'A parameter needs a value',
  'unknown-define': 'Unknown parameter',
  option: 'An option cannot be used',
  time: 'The time ran out',
  'top-level': 'The top level raised an exception',
};

export function problem({ code, message, line, file, name }: Problem): Explanation {
  const what = code === 'syntax' && isCompileError(message) ? 'Compile error' : PROBLEMS[code];
  return {
    title: line === undefined ? what : `${capitalised(englishLine({ line, file }))}: ${what}`,
    detail:
      code === 'undefined-parameter'
        ? `The model uses ${name} without defining it. Fill in its field above the editor.`
        : message,
  };
}

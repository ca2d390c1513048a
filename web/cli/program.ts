/** Runs a real program once, with no shell. */
import { spawn } from 'node:child_process';
import { UsageError } from './options.ts';

/** More than a model's console can hold. */
const MOST_BYTES = 6_000_000;

export interface Observation {
  output: string;
  end: 'exited' | 'failed' | 'timed out';
}

export function observe([command, ...args]: string[], seconds: number, input = ''): Promise<Observation> {
  // In a group of its own, so that the processes that it forks can be ended with it.
  const hasGroups = process.platform !== 'win32';
  const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'ignore'], detached: hasGroups });
  // A program need not read all of its input.
  child.stdin.on('error', () => {}).end(input);
  const stop = (): void => {
    child.stdout.destroy();
    try {
      if (child.pid) process.kill(hasGroups ? -child.pid : child.pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  };
  const interrupt = (): void => {
    stop();
    process.exit(130);
  };
  process.once('SIGINT', interrupt);
  const chunks: Buffer[] = [];
  let [bytes, isLate] = [0, false];
  child.stdout.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > MOST_BYTES) stop();
  });
  const timer = setTimeout(
    () => {
      isLate = true;
      stop();
    },
    Math.min(seconds * 1000, 2 ** 31 - 1),
  );
  return new Promise<Observation>((resolve, reject) => {
    child.on('error', (error) => reject(new UsageError(`Cannot run ${command}: ${error.message}`)));
    // This waits for every process that shares its output, orphans too.
    child.on('close', (status) => {
      resolve({
        output: Buffer.concat(chunks).toString(),
        end: isLate ? 'timed out' : status === 0 ? 'exited' : 'failed',
      });
    });
  }).finally(() => {
    clearTimeout(timer);
    process.off('SIGINT', interrupt);
  });
}

import { MEGABYTE } from '../api/explore.ts';
import type { Progress } from '../engine/types.ts';
import { count } from './text.ts';

const INTERVAL_SECONDS = 0.2;
const CLEAR_LINE = '\r\x1b[K';

/** One line on standard error that rewrites itself, on a terminal only. */
export class ProgressLine {
  #shownAt = 0;
  #isShown = false;

  show({ states, depth, bytes, seconds, findingCount }: Progress): void {
    this.#write(seconds, [
      count(states, 'state'),
      `${count(Math.round(states / seconds), 'state')}/s`,
      `depth ${depth}`,
      `${Math.round(bytes / MEGABYTE)} MB`,
      count(findingCount, 'finding'),
    ]);
  }

  /** `used` is a share of the run's limits. */
  showRun(used: number, seconds: number): void {
    this.#write(seconds, ['a long run', `${Math.floor(used * 100)}% of its limit used`]);
  }

  showMarked(done: number, all: number): void {
    this.#show([`${done} of ${count(all, 'submission')} marked`]);
  }

  #write(seconds: number, parts: string[]): void {
    if (seconds - this.#shownAt < INTERVAL_SECONDS) return;
    this.#shownAt = seconds;
    this.#show(parts);
  }

  #show(parts: string[]): void {
    if (!process.stderr.isTTY) return;
    this.#isShown = true;
    process.stderr.write(CLEAR_LINE + parts.join(', ').slice(0, (process.stderr.columns || 80) - 1));
  }

  clear(): void {
    if (this.#isShown) process.stderr.write(CLEAR_LINE);
  }
}

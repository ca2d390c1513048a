import { TimeLimit } from '../time-limit.ts';
import type { Evidence } from './evidence.ts';
import { type Task, WAYS, type Way, type WayName } from './ways.ts';

/** Of the time, where ways share a thread. */
const SHARES: Record<WayName, number> = { exact: 0.45, hunt: 0.2, shrunk: 0.35 };

/** Runs some ways side by side in one thread. */
export class Turns {
  private running: { way: Way; share: number; seconds: number }[];

  constructor(task: Task, names: WayName[]) {
    const limit = new TimeLimit(task.seconds);
    this.running = names.map((name) => ({ way: WAYS[name](task, limit), share: SHARES[name], seconds: 0 }));
  }

  get isOver(): boolean {
    return this.running.length === 0;
  }

  /** Gives a slice to the way that is furthest behind its share. */
  take(): Evidence | undefined {
    const [next] = this.running.toSorted((one, other) => one.seconds / one.share - other.seconds / other.share);
    const began = performance.now();
    const { value, done } = next.way.next();
    next.seconds += (performance.now() - began) / 1000;
    if (done) this.running = this.running.filter((it) => it !== next);
    return value ?? undefined;
  }

  /** Frees their models. */
  end(): void {
    for (const { way } of this.running.splice(0)) way.return();
  }
}

import { started } from './engines.ts';

const cuts = (): number => [...started.keys()].reduce((sum, engine) => sum + engine.cuts(), 0);

function setDeadline(remaining: number): void {
  for (const engine of started.keys()) engine.setDeadline(remaining);
}

/** One allowance of wall-clock time, for all the engine's calls on behalf of a job. It starts when it is made. */
export class TimeLimit {
  private readonly end: number;

  constructor(seconds = Infinity) {
    this.end = performance.now() / 1000 + seconds;
  }

  /** In seconds, and below 0 once it has passed. */
  get remaining(): number {
    return this.end - performance.now() / 1000;
  }

  /** For calls that have a partial answer when the time is up. The work must be synchronous. */
  within<T>(work: () => T, grace = 0): T {
    setDeadline(this.remaining + grace);
    try {
      return work();
    } finally {
      setDeadline(Infinity);
    }
  }

  /** For any other calls. Gives nothing if the engine had to give up. */
  attempt<T>(work: () => T, grace = 0): T | undefined {
    if (this.remaining + grace <= 0) return undefined;
    const before = cuts();
    const result = this.within(work, grace);
    return cuts() === before ? result : undefined;
  }
}

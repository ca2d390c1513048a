import type { RemoteModel } from '../engine/client.ts';
import type { Change, Evaluation, Step } from '../engine/types.ts';
import type { Trace, Within } from './trace.ts';

const PLAY_MS = 600;
/** Steps asked about at once while scanning, and taken at random when a scan passes the trace's end. */
const SCAN_STEPS = 500;

export type Direction = 1 | -1;
export type Place = Pick<Change, 'scope' | 'owner' | 'name'>;

/** What Continue stops at: a line about to run, or a change in an expression's value. */
export interface Triggers {
  breakpoints: ReadonlySet<number>;
  watches: readonly string[];
}

interface Hit {
  position: number;
  within?: Within;
}

const textOf = (value: Evaluation): string | undefined => ('text' in value ? value.text : undefined);

/** The ways of moving along a trace. Going past its end takes a random choice. */
export class Stepper {
  playing = false;
  private timer?: ReturnType<typeof setTimeout>;
  /** Moves wait for one another, so that a quick second key press starts where the first ended. */
  private moves: Promise<unknown> = Promise.resolve();
  private readonly model: RemoteModel;
  private readonly trace: Trace;
  private readonly changed: () => void;

  constructor(model: RemoteModel, trace: Trace, changed: () => void) {
    this.model = model;
    this.trace = trace;
    this.changed = changed;
  }

  /** Resolves to whether there was anywhere to go. */
  step(direction: Direction): Promise<boolean> {
    return this.inTurn(async () => {
      const { trace } = this;
      if (direction === 1 ? !(await this.nextStep()) : trace.position === 0 && !trace.within) return false;
      await trace.goTo(direction === -1 && trace.within ? trace.position : trace.position + direction);
      return true;
    });
  }

  /** Takes one of the choices on show, unless the trace has moved on since they were drawn. */
  choose(step: Step): Promise<void> {
    this.pause();
    return this.inTurn(async () => {
      if (step.from === this.trace.current) await this.trace.take([step]);
    });
  }

  /** Takes a choice by its place on the page of choices, wherever the moves before it have led. */
  chooseAt(index: number): Promise<void> {
    return this.inTurn(async () => {
      const { trace } = this;
      if (trace.within) return;
      const [step] = await this.model.ask('choices', trace.current, trace.choiceOffset + index, 1);
      if (step?.from === trace.current) await trace.take([step]);
    });
  }

  toEnd(direction: Direction): Promise<void> {
    return this.inTurn(() => this.trace.goTo(direction === 1 ? Infinity : 0));
  }

  stepLine(direction: Direction): Promise<void> {
    return this.inTurn(async () => {
      const { trace } = this;
      if (direction === 1) await this.nextStep();
      const position = trace.within || direction === 1 ? trace.position : trace.position - 1;
      const step: Step | undefined = trace.steps[position];
      if (!step) return;
      const stops = trace.within?.stops ?? (await trace.stopsOf(trace.steps, position));
      const index = (trace.within?.index ?? (direction === 1 ? -1 : stops.length)) + direction;
      if (stops[index]) await trace.goTo(position, { stops, index });
      else await trace.goTo(direction === 1 ? position + 1 : position);
    });
  }

  /** Goes to the nearest trigger, or else to that end of the trace. Resolves to whether one was hit. */
  continue(direction: Direction, triggers: Triggers): Promise<boolean> {
    return this.inTurn(async () => {
      const { trace } = this;
      let hit = await this.scan(trace.steps, direction, triggers);
      if (!hit && direction === 1 && trace.loopStart === undefined) {
        const longer = [
          ...trace.steps,
          ...(await this.model.ask('wander', trace.stateAt(trace.steps.length), SCAN_STEPS)),
        ];
        hit = await this.scan(longer, direction, triggers);
        const needed = hit ? hit.position + (hit.within ? 1 : 0) : longer.length;
        if (needed > trace.steps.length) trace.replace(longer.slice(0, needed));
      }
      await trace.goTo(hit?.position ?? (direction === 1 ? trace.steps.length : 0), hit?.within);
      return hit !== undefined;
    });
  }

  /** Goes to just after the step that last wrote a place. Resolves to whether any did. */
  toLastWrite(place: Place): Promise<boolean> {
    return this.inTurn(async () => {
      const { trace } = this;
      const wrote = (change: Change) =>
        change.scope === place.scope &&
        change.owner === place.owner &&
        (place.scope === 'console' || change.name === place.name);
      const threads = trace.moment?.view.threads ?? [];
      // A new thread's arguments and a child's copy of memory are written by the call that makes them.
      const made = ({ action }: Step) => {
        if (action.call !== 'spawn' && action.call !== 'fork') return false;
        if (place.scope === 'local') return action.child === place.owner;
        const inMemory = place.scope === 'heap' || place.scope === 'global';
        return inMemory && action.call === 'fork' && threads[action.child]?.process === place.owner;
      };
      for (let end = trace.position; end > 0; end -= SCAN_STEPS) {
        const start = Math.max(0, end - SCAN_STEPS);
        const steps = trace.steps.slice(start, end);
        const details = await trace.detailsOf(steps);
        const index = steps.findLastIndex((step, at) => details[at].changes.some(wrote) || made(step));
        if (index < 0) continue;
        await trace.goTo(start + index + 1);
        return true;
      }
      return false;
    });
  }

  toggle(): void {
    if (this.playing) this.pause();
    else void this.play();
  }

  /** Plays to the end of the trace, round and round a lasso's loop, or on at random from the end. */
  private async play(): Promise<void> {
    const { trace } = this;
    const atEnd = () => trace.position === trace.steps.length;
    this.playing = true;
    if (atEnd() && trace.moment?.view.choiceCount === 0) await trace.goTo(0);
    const improvising = atEnd() && trace.loopStart === undefined;
    const tick = async () => {
      const moved = await this.step(1);
      const more = !atEnd() || trace.loopStart !== undefined || (improvising && trace.moment?.view.choiceCount !== 0);
      if (!moved || !more) this.pause();
      else if (this.playing) this.schedule(tick);
    };
    this.changed();
    if (this.playing) this.schedule(tick);
  }

  pause(): void {
    clearTimeout(this.timer);
    if (!this.playing) return;
    this.playing = false;
    this.changed();
  }

  private schedule(tick: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(tick, PLAY_MS);
  }

  private inTurn<T>(move: () => Promise<T>): Promise<T> {
    const result = this.moves.then(move);
    this.moves = result.catch(() => {});
    return result;
  }

  private async nextStep(): Promise<Step | undefined> {
    const { trace } = this;
    // The end of a lasso is the start of its loop.
    if (trace.position === trace.steps.length && trace.loopStart !== undefined) await trace.goTo(trace.loopStart);
    if (trace.position === trace.steps.length) {
      const { steps } = trace;
      const more = await this.model.ask('wander', trace.current, 1);
      if (more.length > 0 && trace.steps === steps) trace.replace([...steps, ...more]);
    }
    return trace.steps[trace.position];
  }

  private async scan(
    steps: Step[],
    direction: Direction,
    { breakpoints, watches }: Triggers,
  ): Promise<Hit | undefined> {
    const { trace } = this;
    const { position, within } = trace;
    // Each as the step's own thread sees it, so that turning to another process is no change.
    const valuesAt = (chunk: Step[], end: 'from' | 'to') => {
      const [ids, threads] = [chunk.map((step) => step[end]), chunk.map((step) => step.thread)];
      return Promise.all(watches.map((watch) => this.model.ask('watch', watch, ids, threads)));
    };
    const all = steps.map((_, index) => index);
    const order = direction === 1 ? all.slice(position) : all.slice(0, within ? position + 1 : position).reverse();

    for (let start = 0; start < order.length; start += SCAN_STEPS) {
      const indices = order.slice(start, start + SCAN_STEPS);
      const chunk = indices.map((index) => steps[index]);
      const details = breakpoints.size > 0 ? await trace.detailsOf(chunk) : [];
      const [before, after] = await Promise.all([valuesAt(chunk, 'from'), valuesAt(chunk, 'to')]);
      for (const [at, index] of indices.entries()) {
        if (details[at]?.lines.some((line) => breakpoints.has(line))) {
          const stops = await trace.stopsOf(steps, index);
          const ahead = (stop: number) => !within || index !== position || (stop - within.index) * direction > 0;
          const matches = stops.flatMap(({ line }, stop) => (breakpoints.has(line) && ahead(stop) ? [stop] : []));
          const found = matches.at(direction === 1 ? 0 : -1);
          if (found !== undefined) return { position: index, within: { stops, index: found } };
        }
        // An expression that fails here, such as another thread's local, has not changed.
        const texts = after.map((column) => textOf(column[at]));
        if (texts.some((text, watch) => text !== undefined && text !== textOf(before[watch][at]))) {
          return { position: direction === 1 ? index + 1 : index };
        }
      }
    }
    return undefined;
  }
}

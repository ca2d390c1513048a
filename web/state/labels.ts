/** Follows a trace through states whose objects have lasting labels, such as `Node#2`. */
import type { RemoteModel } from '../engine/client.ts';
import type { StateId, Step } from '../engine/types.ts';

/** Labels begin afresh after a jump over more steps than this. */
const REACH = 500;

export class Labels {
  /** For each step, the labelled twins of the states before and after it. */
  private readonly ends = new WeakMap<Step, [StateId, StateId]>();
  private readonly model: RemoteModel;

  constructor(model: RemoteModel) {
    this.model = model;
  }

  /** Known once `follow` has passed the step. */
  before = (step: Step): StateId => this.ends.get(step)?.[0] ?? step.from;
  after = (step: Step): StateId => this.ends.get(step)?.[1] ?? step.to;

  /** Labels the steps from `start` to `end`. */
  async follow(steps: Step[], start: number, end: number): Promise<void> {
    const missing = steps.slice(start, end).findIndex((step) => !this.ends.has(step));
    if (missing < 0) return;
    let first = start + missing;
    while (first > Math.max(0, start - REACH) && !this.ends.has(steps[first - 1])) first--;
    const stretch = steps.slice(first, end);
    const from = first > 0 ? this.after(steps[first - 1]) : stretch[0].from;
    const states = await this.model.ask(
      'labelled',
      from,
      stretch.map(({ label }) => label),
    );
    for (const [index, to] of states.slice(1).entries()) this.ends.set(stretch[index], [states[index], to]);
  }

  /** The twin of the state after so many steps from `first`. */
  async at(steps: Step[], position: number, first: StateId): Promise<StateId> {
    if (position === 0) return (await this.model.ask('labelled', first, []))[0];
    await this.follow(steps, position - 1, position);
    return this.after(steps[position - 1]);
  }
}

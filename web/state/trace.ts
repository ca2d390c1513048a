import type { RemoteModel } from '../engine/client.ts';
import { DROPPED_START } from '../engine/long-run.ts';
import type { Label, LineStop, StateId, StateView, Step, StepDetail } from '../engine/types.ts';
import { Labels } from './labels.ts';

export const CHOICES_PER_PAGE = 8;
const KEPT_BRANCHES = 20;
const CACHED_DETAILS = 50_000;

/** A trace and a place in it. Labels outlive the model that they came from. */
export interface Bookmark {
  labels: Label[];
  position: number;
  /** For a lasso, the index in `labels` at which the loop begins. */
  loopStart?: number;
  /** These are as in `Snapshot`. */
  stop?: number;
  coarse?: boolean;
}

/** A place inside the step that follows the position: just before `stops[index]` runs. */
export interface Within {
  stops: LineStop[];
  index: number;
}

/** All that is shown of the current place, loaded together so that the panes never disagree. */
export interface Moment {
  /** Steps taken, and steps in the trace. */
  position: number;
  length: number;
  view: StateView;
  /** The state one step or line earlier. */
  previous?: StateView;
  /** The step that led here, or that is under way. */
  step?: Step;
  /** The line about to run, inside a step. */
  line?: number;
  choices: Step[];
  choiceOffset: number;
}

export const edgeKey = (step: Step): string => `${step.from}:${step.label}`;

export function sharedPrefix(a: Label[], b: Label[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** One path through a model, the current place on it, and the paths that were left for it. */
export class Trace {
  /** Replaced, never changed, so that views can compare it by identity. */
  steps: Step[] = [];
  /** Steps taken so far. */
  position = 0;
  within?: Within;
  loopStart?: number;
  branches: Bookmark[] = [];
  /** Where the page of choices starts. */
  choiceOffset = 0;
  moment?: Moment;
  /** The step that the user last chose, as against playing or jumping to it. */
  picked?: Step;
  /** Counts the times that a whole trace has been opened, as by Show me. */
  openings = 0;
  /** The model's first state. */
  readonly origin: StateId;
  /** Where the steps begin: later than the origin, if they are the end of a long run. */
  first: StateId;
  /** Of the objects in its states. */
  readonly objectLabels: Labels;
  /** By a step's labelled origin and its label. */
  private readonly details = new Map<string, StepDetail>();
  private showing = 0;
  private readonly model: RemoteModel;
  private readonly changed: () => void;

  constructor(model: RemoteModel, first: StateId, changed: () => void) {
    this.model = model;
    this.objectLabels = new Labels(model);
    this.origin = first;
    this.first = first;
    this.changed = changed;
  }

  get current(): StateId {
    return this.stateAt(this.position);
  }

  get labels(): Label[] {
    return this.steps.map((step) => step.label);
  }

  get isStartDropped(): boolean {
    return this.first !== this.origin;
  }

  /** The labels as the engine follows them. */
  get path(): Label[] {
    return this.isStartDropped ? [DROPPED_START, ...this.labels] : this.labels;
  }

  /** Without its start, a trace cannot be opened again. */
  get bookmark(): Bookmark {
    if (this.isStartDropped) return { labels: [], position: 0 };
    return { labels: this.labels, position: this.position, stop: this.within?.index, loopStart: this.loopStart };
  }

  stateAt(position: number): StateId {
    return position === 0 ? this.first : this.steps[position - 1].to;
  }

  /** Known once `detailsOf` has fetched it. */
  detailOf(step: Step): StepDetail | undefined {
    return this.details.get(edgeKey({ ...step, from: this.objectLabels.before(step) }));
  }

  /** Those of the steps from `start` to `end`, with the labels that last through the trace. */
  async detailsIn(start: number, end: number): Promise<StepDetail[]> {
    const { steps } = this;
    await this.objectLabels.follow(steps, start, end);
    return this.detailsOf(steps.slice(start, end));
  }

  async detailsOf(steps: Step[]): Promise<StepDetail[]> {
    const known = steps.map((step) => this.detailOf(step));
    const missing = steps
      .filter((_, index) => !known[index])
      .map((step) => ({ ...step, from: this.objectLabels.before(step) }));
    if (missing.length === 0) return known as StepDetail[];
    const fetched = await this.model.ask(
      'details',
      missing.map((step) => [step.from, step.label]),
    );
    if (this.details.size > CACHED_DETAILS) this.details.clear();
    for (const [index, step] of missing.entries()) this.details.set(edgeKey(step), fetched[index]);
    let next = 0;
    return known.map((detail) => detail ?? fetched[next++]);
  }

  /** The states after so many steps, with those labels. */
  async viewsAt(positions: number[]): Promise<StateView[]> {
    const { steps, first, objectLabels } = this;
    await objectLabels.follow(steps, Math.max(0, Math.min(...positions) - 1), Math.max(...positions));
    return this.model.ask('views', await Promise.all(positions.map((at) => objectLabels.at(steps, at, first))));
  }

  goTo(position: number, within?: Within): Promise<void> {
    this.position = Math.max(0, Math.min(position, this.steps.length));
    this.within = within;
    return this.refresh(0);
  }

  /** Takes `steps` from the state at `position`. What followed there is kept if it agrees, or else as a branch. */
  take(steps: Step[], position = this.position): Promise<void> {
    const agrees = steps.every((step, index) => this.steps[position + index]?.label === step.label);
    if (!agrees) this.replace([...this.steps.slice(0, position), ...steps]);
    if (steps.length === 1) this.picked = this.steps[position];
    return this.goTo(position + steps.length);
  }

  /** Replays labels as far as they fit, and gives the index of the first that does not. */
  async open({ labels, position, stop, loopStart, coarse }: Bookmark): Promise<number | undefined> {
    const { steps, mismatch, places } = await this.model.ask('replay', labels, coarse);
    const amongSteps = (index: number): number => places[index] ?? steps.length;
    this.replace(
      steps,
      mismatch === undefined && loopStart !== undefined ? amongSteps(loopStart) : undefined,
      this.origin,
    );
    this.openings++;
    const at = amongSteps(position);
    const stops = stop !== undefined && at < steps.length ? await this.stopsOf(this.steps, at) : [];
    await this.goTo(at, stop !== undefined && stops[stop] ? { stops, index: stop } : undefined);
    return mismatch;
  }

  /** Where one of these steps can be stopped, line by line. */
  async stopsOf(steps: Step[], index: number): Promise<LineStop[]> {
    await this.objectLabels.follow(steps, index, index + 1);
    return this.model.ask('lineStops', this.objectLabels.before(steps[index]), steps[index].label);
  }

  /** Changes the steps. The caller then goes to a position on them. */
  replace(steps: Step[], loopStart?: number, first = this.first): void {
    const left = this.bookmark;
    const moved = steps.findIndex((step, index) => step !== this.steps[index]);
    // A step of the graph can come twice in a trace, and in more than one.
    this.steps = moved < 0 ? steps : steps.map((step, index) => (index < moved ? step : { ...step }));
    this.first = first;
    this.loopStart = loopStart;
    this.keep(left);
  }

  /** Remembers a path, and forgets those that are only a beginning of it or of the current one. */
  keep(branch: Bookmark): void {
    const covers = (labels: Label[], other: Bookmark) => sharedPrefix(other.labels, labels) === other.labels.length;
    const current = this.bookmark.labels;
    this.branches = [branch, ...this.branches.filter((other) => !covers(branch.labels, other))]
      .filter((other) => !covers(current, other))
      .slice(0, KEPT_BRANCHES);
  }

  /** Loads the current moment, with the page of choices that starts at `choiceOffset`. */
  async refresh(choiceOffset = this.choiceOffset): Promise<void> {
    const turn = ++this.showing;
    this.choiceOffset = choiceOffset;
    const { position, within, current, steps, objectLabels, model } = this;
    const { length } = steps;
    const stop = within?.stops[within.index];
    const step: Step | undefined = steps[within ? position : position - 1];
    if (within) await objectLabels.follow(steps, position, position + 1);
    const labelled = await objectLabels.at(steps, position, this.first);
    const before = within?.stops[within.index - 1]?.state ?? (step && objectLabels.before(step));
    const [view, [previous], choices] = await Promise.all([
      model.ask('viewWithLabels', stop?.state ?? current, stop?.state ?? labelled),
      model.ask('views', before === undefined ? [] : [before]),
      within ? [] : model.ask('choices', current, choiceOffset, CHOICES_PER_PAGE),
    ]);
    await this.detailsOf(step ? [step, ...choices] : choices);
    if (turn !== this.showing) return;
    this.moment = { position, length, view, previous, step, line: stop?.line, choices, choiceOffset };
    this.changed();
  }
}

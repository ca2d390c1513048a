import type { RemoteModel } from '../engine/client.ts';
import type { ChoicePage, Region } from '../engine/queries.ts';
import type { StateId, StateView, Step } from '../engine/types.ts';
import type { Search } from '../state/search.ts';
import { edgeKey, type Trace } from '../state/trace.ts';

/** A graph of up to this many states is drawn whole. */
const WHOLE_STATES = 60;
/** And up to this many, on request. */
export const MOST_STATES = 500;
export const EDGES_PER_PAGE = 8;
/** States opened below the end of a trace. */
const OPENING_STATES = 14;
/** Steps drawn either side of the current one, and how near their end it may come before more are. */
const WINDOW = 12;
const MARGIN = 2;
/** Objects have the trace's labels for so many steps either side. */
const LABELLED_STEPS = 60;
/** Following a trace starts afresh once the picture has grown past this. */
const CROWDED_STATES = 120;

/** The states that can be reached from the root, in breadth-first order, each with its drawn edges. */
export type Subgraph = Map<StateId, Step[]>;

/** Decides which part of the graph is drawn, and fetches it. */
export class Explorer {
  readonly views = new Map<StateId, StateView>();
  readonly pages = new Map<StateId, ChoicePage>();
  /** States that the user has taken out of a folded chain. */
  readonly unfolded = new Set<StateId>();
  graph: Subgraph = new Map();
  whole = false;
  /** The steps that lead to the topmost state drawn. */
  above: Step[] = [];
  /** Grows when the user changes what is drawn. */
  revision = 0;
  /** Edges of the trace, drawn even where their page of choices is not. */
  private readonly walked = new Map<string, Step>();
  /** The first state of the trace for which the picture was begun. */
  private surveyed?: StateId;
  private searchRevision = 0;
  private readonly model: RemoteModel;
  private readonly trace: Trace;
  private readonly search: Search;
  private readonly changed: () => void;

  constructor(model: RemoteModel, trace: Trace, search: Search, changed: () => void) {
    this.model = model;
    this.trace = trace;
    this.search = search;
    this.changed = changed;
  }

  /** Brings the drawn part up to date with the trace and the search. */
  async follow(): Promise<void> {
    if (this.surveyed !== this.trace.first) await this.survey(WHOLE_STATES);
    if (this.searchRevision !== this.search.revision) {
      this.searchRevision = this.search.revision;
      this.addViews(await this.model.ask('views', [...this.views.keys()]));
    }
    const { steps, position, first } = this.trace;
    const around = (reach: number) => steps.slice(Math.max(0, position - reach), position + reach);
    const drawn = (step: Step) => this.graph.get(step.from)?.some(({ label }) => label === step.label);
    const current = steps[position - 1]?.to ?? first;
    const near = around(MARGIN);
    if (this.graph.has(current) && this.pages.has(current) && near.every(drawn)) return;

    const reachable = this.graph.has(near[0]?.from ?? current);
    const afresh = this.graph.size === 0 || !reachable || (!this.whole && this.graph.size > CROWDED_STATES);
    if (afresh) this.reset(steps.slice(0, Math.max(0, position - WINDOW)));
    const window = afresh ? around(WINDOW) : steps.slice(Math.max(0, position - MARGIN), position + WINDOW);
    for (const step of window) this.walked.set(edgeKey(step), step);
    const ids = new Set([current, ...window.flatMap((step) => [step.from, step.to])]);
    const closed = [...ids].filter((id) => !this.pages.has(id));
    this.add(await this.model.ask('expand', closed, 0, EDGES_PER_PAGE));
    if (afresh && position === steps.length) {
      this.add(await this.model.ask('survey', current, OPENING_STATES, EDGES_PER_PAGE));
    }
  }

  /** Its views, with objects numbered as they are in the trace, and elsewhere as on the way from it. */
  async labelledViews(): Promise<Map<StateId, StateView>> {
    const { views, graph, trace } = this;
    const isNumbered = ({ processes }: StateView) =>
      processes.some(({ objects }) => objects.some(({ label }) => label.includes('#')));
    if (![...views.values()].some(isNumbered)) return views;
    const { steps, position, objectLabels } = trace;
    const [start, end] = [Math.max(0, position - LABELLED_STEPS), position + LABELLED_STEPS];
    await objectLabels.follow(steps, start, end);
    // A state that comes twice is shown as it was last seen.
    const passed = [...steps.slice(position, end), ...steps.slice(start, position)].filter(({ to }) => views.has(to));
    const twins = new Map(passed.map((step) => [step.to, objectLabels.after(step)]));
    const labelled = await this.model.ask('viewsWithLabels', twins, [...graph.values()].flat());
    return new Map([...views, ...labelled.map((view) => [view.id, view] as const)]);
  }

  /** Shows a page of a state's choices. */
  async expand(id: StateId, offset = 0): Promise<void> {
    this.add(await this.model.ask('expand', [id], offset, EDGES_PER_PAGE));
    this.touch();
  }

  unfold(steps: Step[]): void {
    for (const step of steps) this.unfolded.add(step.to);
    this.touch();
  }

  async drawAll(): Promise<void> {
    await this.survey(MOST_STATES);
    this.touch();
  }

  /** Moves the stepper to a drawn state, changing the trace as little as it can, and then along `onward`. */
  async visit(id: StateId, onward: Step[] = []): Promise<void> {
    const { trace } = this;
    const places = [trace.first, ...trace.steps.map((step) => step.to)];
    const [nearest] = places
      .flatMap((state, position) => (state === id ? [position] : []))
      .sort((a, b) => Math.abs(a - trace.position) - Math.abs(b - trace.position));
    if (nearest !== undefined) return trace.take(onward, nearest);

    const from = new Map(places.slice(0, trace.position + 1).map((state, position) => [state, position]));
    const path = this.pathBetween([...from.keys()].reverse(), id);
    if (path) return trace.take([...path, ...onward], from.get(path[0].from));
    await trace.take([...this.above, ...(this.pathBetween([this.root], id) ?? []), ...onward], 0);
  }

  private get root(): StateId {
    return this.above.at(-1)?.to ?? this.trace.first;
  }

  /** The fewest drawn edges from any of `sources` to `target`. */
  private pathBetween(sources: StateId[], target: StateId): Step[] | undefined {
    const paths = new Map<StateId, Step[]>(sources.map((id) => [id, []]));
    for (const [id, path] of paths) {
      if (id === target) return path;
      for (const step of this.graph.get(id) ?? []) if (!paths.has(step.to)) paths.set(step.to, [...path, step]);
    }
    return undefined;
  }

  private async survey(budget: number): Promise<void> {
    const { first } = this.trace;
    const region = await this.model.ask('survey', first, budget, EDGES_PER_PAGE);
    if (this.surveyed !== first) this.reset([]);
    this.surveyed = first;
    if (!region.closed && budget === WHOLE_STATES) return;
    this.reset([]);
    this.whole = region.closed && !this.trace.isStartDropped;
    this.add(region);
  }

  private reset(above: Step[]): void {
    this.above = above;
    this.whole = false;
    this.graph = new Map();
    for (const collection of [this.views, this.pages, this.walked]) collection.clear();
  }

  private addViews(views: StateView[]): void {
    for (const view of views) this.views.set(view.id, view);
  }

  private add({ pages, views }: Region): void {
    this.addViews(views);
    for (const page of pages) this.pages.set(page.id, page);
    const walkedFrom = new Map<StateId, Step[]>();
    for (const step of this.walked.values()) walkedFrom.set(step.from, [...(walkedFrom.get(step.from) ?? []), step]);

    const graph: Subgraph = new Map(this.views.has(this.root) ? [[this.root, []]] : []);
    for (const id of graph.keys()) {
      const all = [...(this.pages.get(id)?.steps ?? []), ...(walkedFrom.get(id) ?? [])];
      const edges = [...new Map(all.map((step) => [step.label, step])).values()].filter(({ to }) => this.views.has(to));
      graph.set(id, edges);
      for (const { to } of edges) if (!graph.has(to)) graph.set(to, []);
    }
    this.graph = graph;
  }

  private touch(): void {
    this.revision++;
    this.changed();
  }
}

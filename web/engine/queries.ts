/** Questions that take many engine calls. They run in the worker, so that each costs one message. */
import { allOutputs } from './conformance.ts';
import { TimeLimit } from './time-limit.ts';
import type { Evaluation, Format, Label, Model, Problem, StateId, StateView, Step, StepDetail } from './types.ts';

/** A run of one state's choices, starting at `offset`. */
export interface ChoicePage {
  id: StateId;
  offset: number;
  steps: Step[];
}

export interface Region {
  pages: ChoicePage[];
  /** Every state that the pages name. */
  views: StateView[];
  /** No state was left unexpanded. */
  closed: boolean;
}

export interface DepthProfile {
  /** States in each run of `span` depths. */
  counts: number[];
  span: number;
  depths: number;
}

/** A survey gives up after this long, since each step of a runaway model is slow. */
const SURVEY_SECONDS = 0.7;

/** A problem is the user's to mend. Any other exception means that the engine is broken. */
export const isProblem = (thrown: unknown): thrown is Problem =>
  typeof thrown === 'object' && thrown !== null && 'code' in thrown;

export function queriesOn(model: Model) {
  const views = (ids: StateId[]): StateView[] => ids.map((id) => model.state(id));
  const page = (id: StateId, offset: number, size: number): ChoicePage => ({
    id,
    offset,
    steps: model.choices(id, offset, size),
  });

  function region(pages: ChoicePage[], closed: boolean): Region {
    const ids = new Set(pages.flatMap(({ id, steps }) => [id, ...steps.map((step) => step.to)]));
    return { pages, views: views([...ids]), closed };
  }

  /** A state with the labels of its labelled twin, which no search knows. */
  function viewWithLabels(id: StateId, labelled: StateId): StateView {
    const { depth, stuck, doomed } = model.state(id);
    return { ...model.state(labelled), id, depth, stuck, doomed };
  }

  return {
    views,

    viewWithLabels,

    /** The states at the ends of `steps`, with labels that go on from those of some that have labelled `twins`. */
    viewsWithLabels(twins: Map<StateId, StateId>, steps: Step[]): StateView[] {
      for (const { from, to, label } of steps) {
        if (!twins.has(to)) twins.set(to, model.labelled(twins.get(from) ?? from, [label])[1]);
      }
      return [...twins].map(([id, twin]) => viewWithLabels(id, twin));
    },

    outputs: () => allOutputs(model),

    /** A watch that does not compile has that as its value everywhere. */
    watch(expression: string, ids: StateId[], threads: number[] = []): Evaluation[] {
      try {
        return model.evaluate(expression, ids, threads);
      } catch (thrown) {
        if (!isProblem(thrown)) throw thrown;
        return ids.map(() => ({ error: thrown.message }));
      }
    },

    details: (edges: [StateId, Label][]): StepDetail[] => edges.map(([from, label]) => model.detail(from, label)),

    expand: (ids: StateId[], offset: number, pageSize: number): Region =>
      region(
        ids.map((id) => page(id, offset, pageSize)),
        false,
      ),

    /** Expands breadth first from `start`, until more than `budget` states are known. */
    survey(start: StateId, budget: number, pageSize: number): Region {
      const limit = new TimeLimit(SURVEY_SECONDS);
      const known = new Set([start]);
      const pages: ChoicePage[] = [];
      for (const id of known) {
        const next = known.size > budget ? undefined : limit.attempt(() => page(id, 0, pageSize));
        if (!next) return region(pages, false);
        pages.push(next);
        for (const step of next.steps) known.add(step.to);
      }
      return region(pages, true);
    },

    /** Up to `count` random steps from any state. */
    wander(start: StateId, count: number): Step[] {
      const steps: Step[] = [];
      for (let at = start; steps.length < count; ) {
        const { choiceCount } = model.state(at);
        if (choiceCount === 0) break;
        const [step] = model.choices(at, Math.floor(Math.random() * choiceCount), 1);
        steps.push(step);
        at = step.to;
      }
      return steps;
    },

    depthProfile(bars: number): DepthProfile {
      const depths = model.depths();
      const span = Math.max(1, Math.ceil(depths.length / bars));
      const counts = new Array<number>(Math.ceil(depths.length / span)).fill(0);
      depths.forEach((count, depth) => {
        counts[Math.floor(depth / span)] += count;
      });
      return { counts, span, depths: depths.length };
    },

    /** A blob crosses to the page without a copy. */
    exportBlob(format: Format, path?: Label[]): Blob {
      model.beginExport(format, path);
      const parts: Blob[] = [];
      for (let chunk = model.nextChunk(); chunk; chunk = model.nextChunk()) parts.push(new Blob([chunk as BlobPart]));
      return new Blob(parts, { type: format === 'json' ? 'application/json' : 'text/vnd.graphviz' });
    },
  };
}

/** Everything that can be asked of a compiled model from the page. */
export type Questions = Model & ReturnType<typeof queriesOn>;

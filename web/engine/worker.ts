/** The worker's script. One worker runs the engine for a session; another lays out graphs. */
import { expose } from 'comlink';
import { layOut } from '../graph/layout.ts';
import { engineFor, startEngine } from './engines.ts';
import { isProblem, type Questions, queriesOn } from './queries.ts';
import type { SystemOptions } from './system.ts';
import type { Defines, Model, Problem } from './types.ts';
import type { Evidence } from './verify/evidence.ts';
import { Turns } from './verify/turns.ts';
import type { Task, WayName } from './verify/ways.ts';

export type Answer<T> = { value: T } | { problem: Problem };

const models = new Map<number, { model: Model; queries: ReturnType<typeof queriesOn> }>();

let turns: Turns | undefined;

function answer<T>(work: () => T): Answer<T> {
  try {
    return { value: work() };
  } catch (thrown) {
    if (isProblem(thrown)) return { problem: thrown };
    throw thrown;
  }
}

const service = {
  layOut,

  startEngine,

  parameters: (source: string) => engineFor(source).parameters(source),

  compile: (id: number, source: string, defines: Defines, options: SystemOptions) =>
    answer(() => {
      const model = engineFor(source).compile(source, defines, options);
      models.set(id, { model, queries: queriesOn(model) });
    }),

  ask: (id: number, question: keyof Questions, args: unknown[]): Answer<unknown> =>
    answer(() => {
      const entry = models.get(id);
      if (!entry) throw new Error(`model ${id} has been freed`);
      const target = question in entry.queries ? entry.queries : entry.model;
      return Reflect.apply(Reflect.get(target, question), target, args);
    }),

  beginVerifying(task: Task, ways: WayName[]): void {
    turns = new Turns(task, ways);
  },

  verify: (): { news?: Evidence; isOver: boolean } => ({ news: turns?.take(), isOver: turns?.isOver ?? true }),

  free(id: number): void {
    models.get(id)?.model.free();
    models.delete(id);
  },
};

export type Service = typeof service;

expose(service);

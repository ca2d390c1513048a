import type { StateId, Step } from '../engine/types.ts';
import type { Subgraph } from './explorer.ts';

/** Shorter chains take no more room than their fold would. */
const SHORTEST_FOLD = 3;

/** A graph whose links are one step each, or a whole straight chain. */
export interface Folded {
  states: StateId[];
  links: Step[][];
}

/** Hides states with one way in and one way out, unless `keep` says otherwise. */
export function fold(graph: Subgraph, keep: (id: StateId) => boolean): Folded {
  const [root] = graph.keys();
  const waysIn = new Map<StateId, number>();
  for (const { to } of [...graph.values()].flat()) waysIn.set(to, (waysIn.get(to) ?? 0) + 1);
  const onlyWayOut = (id: StateId): Step | undefined => {
    const edges = graph.get(id) ?? [];
    return id !== root && edges.length === 1 && waysIn.get(id) === 1 && !keep(id) ? edges[0] : undefined;
  };

  const hidden = new Set<StateId>();
  const links: Step[][] = [];
  for (const [id, edges] of graph) {
    if (hidden.has(id)) continue;
    for (const edge of edges) {
      const chain = [edge];
      for (let next = onlyWayOut(edge.to); next; next = onlyWayOut(next.to)) chain.push(next);
      const folds = chain.length >= SHORTEST_FOLD && chain.at(-1)?.to !== id;
      if (folds) for (const step of chain.slice(1)) hidden.add(step.from);
      links.push(folds ? chain : [edge]);
    }
  }
  return { states: [...graph.keys()].filter((id) => !hidden.has(id)), links };
}

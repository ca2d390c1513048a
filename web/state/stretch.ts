/** Parts of a trace, loaded for the pictures of it. */
import type { StateView } from '../engine/types.ts';
import { positionsFor, type Stretch } from '../pictures/timeline.ts';
import type { Trace } from './trace.ts';

/** The steps from `start` to `end`, with all that the timeline needs of them. */
export async function stretchOf(trace: Trace, start: number, end: number): Promise<Stretch> {
  const { steps, loopStart } = trace;
  const positions = positionsFor(steps, start, end, loopStart);
  const [details, views] = await Promise.all([trace.detailsIn(start, end), trace.viewsAt(positions)]);
  return { steps, start, loopStart, details, views: new Map(positions.map((position, at) => [position, views[at]])) };
}

/** All of a short trace, and of a longer one about `size` steps. It changes only now and then as the position moves. */
export function rangeAround({ steps, position }: Trace, size: number): [number, number] {
  const third = Math.floor(size / 3);
  const start = Math.max(0, Math.min((Math.floor(position / third) - 1) * third, steps.length - size));
  return [start, Math.min(steps.length, start + size)];
}

/** The states from before step `start` to after step `end`. */
export const viewsIn = (trace: Trace, start: number, end: number): Promise<StateView[]> =>
  trace.viewsAt(Array.from({ length: end - start + 1 }, (_, offset) => start + offset));

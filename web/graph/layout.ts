/** Places boxes and links with dagre. It runs in a worker: a few hundred boxes take too long for a frame. */
import { Graph, graphlib, layout } from '@dagrejs/dagre';

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface LayoutRequest {
  /** In breadth-first order. */
  boxes: Size[];
  /** Between indices of different boxes. The size is the label's. */
  links: (Size & { from: number; to: number })[];
  /** Keeps choices in their order rather than untangling them, so that a growing picture stays put. */
  steady: boolean;
}

export interface Layout {
  centres: Point[];
  /** `via` is what a link passes between its ends. A link that closes a cycle runs upward. */
  routes: { via: Point[]; label: Point; upward: boolean }[];
}

/** Past this many links, untangling costs more time than it is worth. */
const UNTANGLED_LINKS = 250;

/** The strongly connected component of each box. */
function components({ boxes, links }: LayoutRequest): number[] {
  const graph = new Graph();
  for (const { from, to } of links) graph.setEdge(String(from), String(to));
  const component = boxes.map(() => -1);
  graphlib.alg.tarjan(graph).forEach((members, index) => {
    for (const member of members) component[Number(member)] = index;
  });
  return component;
}

export function layOut(request: LayoutRequest): Layout {
  const { boxes, links, steady } = request;
  const small = links.length <= UNTANGLED_LINKS;
  const component = components(request);
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ nodesep: 22, edgesep: 10, ranksep: 44, ranker: 'tight-tree' });
  for (const [index, { width, height }] of boxes.entries()) graph.setNode(`s${index}`, { width, height });

  // Left to itself, dagre breaks cycles depth first, which draws a long thin picture.
  const edges = links.map(({ from, to, width, height }, index) => {
    const upward = component[from] === component[to] && to < from;
    const [v, w] = upward ? [to, from] : [from, to];
    const edge = { v: `s${v}`, w: `s${w}`, name: `e${index}` };
    graph.setEdge(edge, { width, height, labelpos: 'c' });
    return { edge, upward };
  });
  layout(graph, { useDynamic: false, disableOptimalOrderHeuristic: steady || !small });

  // Untangling is blind to left and right, so the picture is mirrored if most choices came out reversed.
  const labelX = edges.map(({ edge }): number => graph.edge(edge).x);
  const leaning = links.reduce(
    (sum, { from }, index) =>
      sum + (links[index - 1]?.from === from ? Math.sign(labelX[index] - labelX[index - 1]) : 0),
    0,
  );
  const point = ({ x, y }: Point): Point => ({ x: leaning < 0 ? -x : x, y });
  return {
    centres: boxes.map((_, index) => point(graph.node(`s${index}`))),
    routes: edges.map(({ edge, upward }) => {
      const placed = graph.edge(edge);
      const via = placed.points.slice(1, -1).map(point);
      return { via: upward ? via.reverse() : via, label: point(placed), upward };
    }),
  };
}

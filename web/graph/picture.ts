/** Turns the explored part of a graph into placed boxes and curves. */
import type { StateId, StateView, Step } from '../engine/types.ts';
import type { Messages } from '../i18n/index.ts';
import { actionText } from '../i18n/steps.ts';
import { clip, columns } from '../i18n/text.ts';
import { CHARACTER, LINE } from '../pictures/markup.ts';
import type { Machine } from '../state/machine.ts';
import type { Session } from '../state/session.ts';
import { edgeKey } from '../state/trace.ts';
import { ARROW, arrowhead, curveThrough, selfLoop } from './curves.ts';
import { EDGES_PER_PAGE } from './explorer.ts';
import { fold } from './fold.ts';
import type { Layout, Point, Size } from './layout.ts';
import { layoutWorker } from './layout-client.ts';
import { type NodeLine, nodeLines, variableKeys } from './node-text.ts';

export const PADDING = 10;
export const LABEL_HEIGHT = 18;
const LABEL_COLUMNS = 36;
const LOOP_REACH = 26;
const LOOP_HEIGHT = 22;
const PAGER_WIDTH = 190;

export type Box = Point & Size;

/** Its point is the top left corner. */
export interface PlacedNode extends Box {
  view: StateView;
  lines: NodeLine[];
  /** Choices that a click would show. */
  unopened: number;
  /** Where its drawn choices start, if they take more than a page. */
  pageOffset?: number;
}

export interface PlacedLink {
  key: string;
  /** More than one for a folded chain. */
  steps: Step[];
  text: string;
  /** Its point is the centre. */
  label: Box;
  path: string;
  arrow: string;
  shape: 'down' | 'up' | 'self';
}

export interface Picture {
  /** As `variableKeys` gives them. */
  variables: Map<string, boolean>;
  nodes: Map<StateId, PlacedNode>;
  links: PlacedLink[];
  bounds: Box;
  /** Steps that lead to the topmost node. */
  above: number;
  /** What the layout depends on. A picture with the same key has the same one. */
  key: string;
  layout: Layout;
}

export const textWidth = (text: string): number => Math.ceil(columns(text) * CHARACTER);

function linkOf(steps: Step[], t: Messages) {
  const texts = steps.slice(0, 3).map((step) => actionText(step, t));
  const listed = `⋯ ${texts.join(', ')}`;
  // The first step may be one of several choices, so it is never hidden.
  const counted = `${clip(texts[0], LABEL_COLUMNS)} ⋯ ${t.steps(steps.length)}`;
  const folded = steps.length <= 3 && columns(listed) <= LABEL_COLUMNS ? listed : counted;
  const text = steps.length === 1 ? clip(texts[0], LABEL_COLUMNS) : folded;
  const size = { width: textWidth(text) + 12, height: LABEL_HEIGHT };
  return { key: edgeKey(steps[0]), steps, text, size, from: steps[0].from, to: steps[steps.length - 1].to };
}

/** Where a link meets a box: towards its next point, so that links fan out. */
function port(box: Box, towards: Point): Point {
  const centre = box.x + box.width / 2;
  const reach = box.width / 2 - 14;
  const x = centre + Math.max(-reach, Math.min(reach, (towards.x - centre) * 0.35));
  return { x, y: towards.y > box.y ? box.y + box.height : box.y };
}

function boundsOf(boxes: Box[]): Box {
  const margin = 34;
  const x = Math.min(...boxes.map((box) => box.x)) - margin;
  const y = Math.min(...boxes.map((box) => box.y)) - margin;
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + margin - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) + margin - y };
}

/** Moves a layout so that box `index` has its centre at `centre`. */
function anchored({ centres, routes }: Layout, index: number, centre: Point): Layout {
  const [dx, dy] = [centre.x - centres[index].x, centre.y - centres[index].y];
  const moved = ({ x, y }: Point): Point => ({ x: x + dx, y: y + dy });
  return {
    centres: centres.map(moved),
    routes: routes.map((route) => ({ ...route, via: route.via.map(moved), label: moved(route.label) })),
  };
}

/** The first of `anchors` that both pictures have stays where it was in `previous`. */
export async function draw(
  session: Session,
  machine: Machine,
  previous?: Picture,
  anchors: StateId[] = [],
): Promise<Picture> {
  const { explorer, trace } = machine;
  const { t, picks } = session;
  const worker = layoutWorker(session.host);
  await explorer.follow();
  const views = await explorer.labelledViews();
  const { pages, graph } = explorer;
  const above = explorer.above.length;
  const defaults = variableKeys(views.values());
  const shown = (key: string) => picks[key] ?? defaults.get(key) ?? false;
  const { current } = trace;
  const folded = fold(graph, (id) => id === current || explorer.unfolded.has(id) || views.get(id)?.choiceCount !== 1);
  const links = folded.links.map((steps) => linkOf(steps, t));
  const between = links.filter(({ from, to }) => from !== to);
  const selves = links.filter(({ from, to }) => from === to);

  const nodes = folded.states.map((id) => {
    const view = views.get(id) as StateView;
    const lines = nodeLines(view, shown, t);
    const loops = selves.filter(({ from }) => from === id);
    const pageOffset = view.choiceCount > EDGES_PER_PAGE ? pages.get(id)?.offset : undefined;
    const textRoom = Math.max(...lines.map(({ text }) => textWidth(text))) + 2 * PADDING;
    const width = Math.max(pageOffset === undefined ? 96 : PAGER_WIDTH, textRoom);
    const height = Math.max(lines.length * LINE + 2 * PADDING, loops.length * LOOP_HEIGHT + 8);
    const beside = Math.max(0, ...loops.map(({ size }) => size.width + LOOP_REACH - 8));
    return { view, lines, loops, width, height, beside, pageOffset, unopened: pages.has(id) ? 0 : view.choiceCount };
  });
  const indexOf = new Map(folded.states.map((id, index) => [id, index]));
  const request = {
    boxes: nodes.map(({ width, height, beside }) => ({ width: width + beside, height })),
    links: between.map(({ from, to, size }) => ({ from: indexOf.get(from) ?? 0, to: indexOf.get(to) ?? 0, ...size })),
    steady: !explorer.whole,
  };
  const key = JSON.stringify([folded.states, request]);
  let layout = key === previous?.key ? previous.layout : await worker.layOut(request);

  const anchor = [...anchors, ...folded.states].find((id) => indexOf.has(id) && previous?.nodes.has(id));
  const held = anchor === undefined ? undefined : previous?.nodes.get(anchor);
  if (held) {
    const index = indexOf.get(held.view.id) ?? 0;
    const x = held.x + (held.width + nodes[index].beside) / 2;
    layout = anchored(layout, index, { x, y: held.y + nodes[index].height / 2 });
  }

  const placed = new Map<StateId, PlacedNode>();
  const placedLinks: PlacedLink[] = [];
  for (const [index, { loops, beside, ...node }] of nodes.entries()) {
    const centre = layout.centres[index];
    const box = { ...node, x: centre.x - (node.width + beside) / 2, y: centre.y - node.height / 2 };
    placed.set(node.view.id, box);
    for (const [row, { size, ...link }] of loops.entries()) {
      const [x, y] = [box.x + box.width, centre.y + (row - (loops.length - 1) / 2) * LOOP_HEIGHT];
      const label = { ...size, x: x + LOOP_REACH - 8 + size.width / 2, y };
      placedLinks.push({
        ...link,
        label,
        shape: 'self',
        path: selfLoop(x, y, LOOP_REACH),
        arrow: arrowhead({ x, y: y + 6 }, -1, 0),
      });
    }
  }
  for (const [index, { size, from, to, ...link }] of between.entries()) {
    const { via, label, upward } = layout.routes[index];
    const direction = upward ? -1 : 1;
    const tip = port(placed.get(to) as Box, via[via.length - 1]);
    const points = [port(placed.get(from) as Box, via[0]), ...via, { x: tip.x, y: tip.y - direction * ARROW }];
    const shape = upward ? 'up' : 'down';
    placedLinks.push({
      ...link,
      label: { ...size, ...label },
      shape,
      path: curveThrough(points),
      arrow: arrowhead(tip, 0, direction),
    });
  }

  const labels = placedLinks.map(({ label }) => ({
    ...label,
    x: label.x - label.width / 2,
    y: label.y - label.height / 2,
  }));
  return {
    variables: defaults,
    nodes: placed,
    links: placedLinks,
    bounds: boundsOf([...placed.values(), ...labels]),
    above,
    key,
    layout,
  };
}

/** The graph and the timeline as files that stand alone. */
import { type CSSResult, html, render, type SVGTemplateResult, svg } from 'lit';
import { drawingStyles, drawPicture, marksOf } from '../graph/drawing.ts';
import { type Box, draw } from '../graph/picture.ts';
import type { Machine } from '../state/machine.ts';
import type { Session } from '../state/session.ts';
import { themeStyles } from '../styles/theme.ts';
import { threadStyles } from '../styles/threads.ts';
import { drawHeader, drawRows, HEADER, lanesOf, ROW, threadFunctions, timelineStyles } from '../timeline/drawing.ts';

/** Of a longer trace, the steps around the current one are exported. */
const MOST_ROWS = 200;
const LANE_ROOM = 1100;
/** What browsers allow a canvas. */
const MOST_PIXELS = { side: 16_000, area: 16_000_000 };

const SHAPE_STYLES = ['fill', 'stroke', 'stroke-width', 'stroke-opacity', 'stroke-dasharray', 'stroke-linecap'];
const TEXT_STYLES = ['fill', 'font-family', 'font-size', 'font-weight'];

export interface Drawing {
  svg: Blob;
  width: number;
  height: number;
}

/** Slide programs know no CSS variables, so each element gets its computed style as attributes. */
function flatten(root: SVGSVGElement): void {
  const styled = [...root.querySelectorAll('rect, path, circle, text')].map((element) => {
    const computed = getComputedStyle(element);
    const names = element.localName === 'text' ? TEXT_STYLES : SHAPE_STYLES;
    return {
      element,
      hidden: computed.display === 'none',
      values: names.map((name) => [name, computed.getPropertyValue(name)]),
    };
  });
  for (const { element, hidden, values } of styled) {
    for (const [name, value] of values) element.setAttribute(name, value === 'rgba(0, 0, 0, 0)' ? 'none' : value);
    if (hidden) element.remove();
  }
  for (const element of root.querySelectorAll('*')) {
    for (const name of element.getAttributeNames())
      if (/^(aria-|data-|role|tabindex|class)/.test(name)) element.removeAttribute(name);
  }
  const comments = document.createNodeIterator(root, NodeFilter.SHOW_COMMENT);
  for (let comment = comments.nextNode(); comment; comment = comments.nextNode()) (comment as Comment).remove();
}

function standalone(
  content: SVGTemplateResult,
  styles: CSSResult,
  { x, y, width, height }: Box,
  { theme }: Session,
): Drawing {
  const stage = Object.assign(document.createElement('div'), { hidden: true });
  const shadow = stage.attachShadow({ mode: 'open' });
  shadow.adoptedStyleSheets = [themeStyles, threadStyles, styles].flatMap(({ styleSheet }) => styleSheet ?? []);
  const picture = html`<svg class="themed" data-theme=${theme} viewBox="${x} ${y} ${width} ${height}" width=${width}
    height=${height}>
    <rect x=${x} y=${y} width=${width} height=${height} fill="var(--surface)"></rect>${content}
  </svg>`;
  render(picture, shadow);
  document.body.append(stage);
  const root = shadow.querySelector('svg') as SVGSVGElement;
  flatten(root);
  stage.remove();
  return { svg: new Blob([new XMLSerializer().serializeToString(root)], { type: 'image/svg+xml' }), width, height };
}

export async function graphDrawing(session: Session, machine: Machine): Promise<Drawing> {
  const picture = await draw(session, machine);
  const content = drawPicture(picture, marksOf(machine.trace), machine.trace.current, session.t);
  return standalone(content, drawingStyles, picture.bounds, session);
}

export async function timelineDrawing(session: Session, machine: Machine): Promise<Drawing> {
  const { steps, position } = machine.trace;
  const start = Math.max(0, Math.min(position - MOST_ROWS / 2, steps.length - MOST_ROWS));
  const end = Math.min(steps.length, start + MOST_ROWS);
  const lanes = lanesOf(steps, LANE_ROOM);
  const [names] = await Promise.all([
    threadFunctions(machine, lanes),
    machine.trace.detailsOf(steps.slice(start, end)),
  ]);
  const content = svg`${drawHeader(lanes, names)}
    <g transform="translate(0 ${HEADER - start * ROW})">${drawRows(machine, lanes, start, end, session.t)}</g>`;
  return standalone(
    content,
    timelineStyles,
    { x: 0, y: 0, width: lanes.width, height: HEADER + (end - start) * ROW + 8 },
    session,
  );
}

/** At twice the size, for slides, or as near to that as a canvas allows. */
export async function asPng({ svg, width, height }: Drawing): Promise<Blob> {
  const scale = Math.min(2, MOST_PIXELS.side / Math.max(width, height), Math.sqrt(MOST_PIXELS.area / (width * height)));
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

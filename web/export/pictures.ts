/** The graph, the timeline and the picture of memory as files that stand alone. */
import { type CSSResult, css, html, render, type SVGTemplateResult, svg } from 'lit';
import { unsafeSVG } from 'lit/directives/unsafe-svg.js';
import { STEADY_STEPS } from '../components/memory.ts';
import { drawingStyles, drawPicture, marksOf } from '../graph/drawing.ts';
import { type Box, draw } from '../graph/picture.ts';
import { type Figure, tag } from '../pictures/markup.ts';
import { drawCaption, drawMemory, historyOf } from '../pictures/memory.ts';
import { timelineOf, wholeTimeline } from '../pictures/timeline.ts';
import type { Machine } from '../state/machine.ts';
import type { Session } from '../state/session.ts';
import { rangeAround, stretchOf, viewsIn } from '../state/stretch.ts';
import type { Moment } from '../state/trace.ts';
import { themeStyles } from '../styles/theme.ts';
import { threadStyles } from '../styles/threads.ts';

/** Of a longer trace, the steps around the current one are exported. */
const MOST_ROWS = 200;
const MEMORY_ROOM = 1100;
/** What browsers allow a canvas. */
const MOST_PIXELS = { side: 16_000, area: 16_000_000 };

const SHAPE_STYLES = ['fill', 'stroke', 'stroke-width', 'stroke-opacity', 'stroke-dasharray', 'stroke-linecap'];
const TEXT_STYLES = ['fill', 'font-family', 'font-size', 'font-weight', 'font-style'];

export interface Drawing {
  svg: Blob;
  width: number;
  height: number;
}

/** Slide programs know no CSS variables, so each element gets its computed style as attributes. */
function flatten(root: SVGSVGElement): void {
  const styled = [...root.querySelectorAll('rect, path, circle, text, tspan')].map((element) => {
    const computed = getComputedStyle(element);
    const names = element.matches('text, tspan') ? TEXT_STYLES : SHAPE_STYLES;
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
  for (const group of root.querySelectorAll('g')) group.removeAttribute('fill');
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

function drawingOf({ content, width, height }: Figure, session: Session): Drawing {
  return standalone(svg`${unsafeSVG(content.markup)}`, css``, { x: 0, y: 0, width, height }, session);
}

export async function timelineDrawing(session: Session, machine: Machine): Promise<Drawing> {
  const stretch = await stretchOf(machine.trace, ...rangeAround(machine.trace, MOST_ROWS));
  return drawingOf(wholeTimeline(timelineOf(stretch, machine, session.t), session.t), session);
}

export async function memoryDrawing(session: Session, machine: Machine): Promise<Drawing> {
  const [{ t }, { trace }] = [session, machine];
  const history = historyOf(await viewsIn(trace, ...rangeAround(trace, STEADY_STEPS)), t);
  const moment = trace.moment as Moment;
  const scene = { moment, detail: moment.step && trace.detailOf(moment.step), history, source: machine };
  const picture = drawMemory(scene, MEMORY_ROOM, t, new Set());
  const caption = drawCaption(scene, Math.max(picture.width, MEMORY_ROOM / 2), t);
  const content = tag(
    'g',
    {},
    picture.content,
    tag('g', { transform: `translate(0 ${picture.height})` }, caption?.content),
  );
  return drawingOf(
    { content, width: (caption ?? picture).width, height: picture.height + (caption?.height ?? 0) },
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

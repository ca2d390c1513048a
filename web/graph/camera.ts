import { select } from 'd3-selection';
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from 'd3-zoom';
import type { Box } from './picture.ts';

/** Below this scale text cannot be read, and is not drawn. */
const FAR = 0.42;
/** A picture opens no smaller than this, even if it then does not fit. */
const READABLE = 0.72;
/** The height of the buttons that lie over the top of the frame, beyond the picture's own margin. */
const TOOLS = 22;

/** Pan and zoom of one group inside an SVG element. */
export class Camera {
  private transform: ZoomTransform = zoomIdentity;
  private readonly behaviour = zoom<SVGSVGElement, unknown>().scaleExtent([0.03, 2.5]).clickDistance(5).duration(0);
  private readonly frame: SVGSVGElement;

  /** While `yields()`, a plain wheel or one finger scrolls the page, and zooming takes Ctrl or two fingers. */
  constructor(frame: SVGSVGElement, scene: SVGGElement, yields: () => boolean) {
    this.frame = frame;
    this.behaviour
      .extent(() => [
        [0, 0],
        [frame.clientWidth, frame.clientHeight],
      ])
      .filter((event: MouseEvent | TouchEvent) => {
        if (event.type === 'wheel') return !yields() || event.ctrlKey || event.metaKey;
        if ('touches' in event) return !yields() || event.touches.length > 1;
        return event.button === 0 && event.type !== 'dblclick';
      })
      .on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
        this.transform = transform;
        scene.classList.toggle('dragged', Boolean(sourceEvent));
        scene.classList.toggle('far', transform.k < FAR);
        scene.style.transform = `translate(${transform.x}px, ${transform.y}px) scale(${transform.k})`;
      });
    select(frame).call(this.behaviour);
  }

  zoomBy(factor: number): void {
    this.behaviour.scaleBy(select(this.frame), factor);
  }

  fit(bounds: Box): void {
    this.centre(bounds, this.scaleToFit(bounds));
  }

  /** The whole picture if it can be read at that size, and otherwise as much as can be around `focus` and the `way` to it. */
  open(bounds: Box, focus: Box, way: Box[]): void {
    const scale = Math.max(READABLE, this.scaleToFit(bounds));
    const place = (axis: 'x' | 'y', size: 'width' | 'height', room: number) => {
      const within = (start: number, end: number, wanted: number) => Math.max(start, Math.min(wanted, end));
      const middles = [focus, ...way].map((box) => box[axis] + box[size] / 2);
      const slack = Math.max(0, (room - focus[size]) / 2 - 20);
      const wanted = within(middles[0] - slack, middles[0] + slack, (Math.min(...middles) + Math.max(...middles)) / 2);
      const [start, length] = [bounds[axis], bounds[size]];
      if (length <= room) return start + length / 2;
      // Where the picture ends sideways says little about how far it reaches in the rows that are in view.
      return axis === 'x' ? wanted : within(start + room / 2, start + length - room / 2, wanted);
    };
    const [x, y] = [place('x', 'width', this.frame.clientWidth / scale), place('y', 'height', this.height / scale)];
    this.centre({ x, y, width: 0, height: 0 }, scale);
  }

  /** Pans just far enough to show a box with some of the picture around it. */
  reveal(box: Box, bounds: Box): void {
    const { k, x, y } = this.transform;
    const shift = (axis: 'x' | 'y', size: 'width' | 'height', offset: number, room: number, wanted: number) => {
      const margin = Math.min(wanted, (room / k - box[size]) / 2);
      const start = Math.max(box[axis] - margin, bounds[axis]) * k + offset;
      const end = Math.min(box[axis] + box[size] + margin, bounds[axis] + bounds[size]) * k + offset;
      return (Math.max(0, -start) + Math.min(0, room - end)) / k;
    };
    const dx = shift('x', 'width', x, this.frame.clientWidth, 100);
    const dy = shift('y', 'height', y - TOOLS, this.height, 150);
    if (Math.abs(dx) + Math.abs(dy) > 1) this.behaviour.translateBy(select(this.frame), dx, dy);
  }

  /** The same for an element of the picture. */
  revealElement(element: Element, bounds: Box): void {
    const { left, top, width, height } = element.getBoundingClientRect();
    const frame = this.frame.getBoundingClientRect();
    const [x, y] = this.transform.invert([left - frame.left, top - frame.top]);
    this.reveal({ x, y, width: width / this.transform.k, height: height / this.transform.k }, bounds);
  }

  private get height(): number {
    return this.frame.clientHeight - TOOLS;
  }

  private scaleToFit({ width, height }: Box): number {
    return Math.max(0.03, Math.min(1, this.frame.clientWidth / width, this.height / height));
  }

  private centre({ x, y, width, height }: Box, scale: number): void {
    const middle = zoomIdentity.translate(this.frame.clientWidth / 2, TOOLS + this.height / 2);
    this.behaviour.transform(select(this.frame), middle.scale(scale).translate(-x - width / 2, -y - height / 2));
  }
}

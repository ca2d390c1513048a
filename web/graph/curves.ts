import type { Point } from './layout.ts';

const at = (x: number, y: number): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** A smooth path through points of ever greater or ever smaller y. It leaves and arrives vertically. */
export function curveThrough(points: Point[]): string {
  const slope = (a: Point, b: Point) => (b.x - a.x) / (b.y - a.y || 1);
  // The harmonic mean of the slopes either side never overshoots a point.
  const tangents = points.map((point, index) => {
    if (index === 0 || index === points.length - 1) return 0;
    const before = slope(points[index - 1], point);
    const after = slope(point, points[index + 1]);
    return before * after > 0 ? (2 * before * after) / (before + after) : 0;
  });
  const pieces = points.slice(1).map((end, index) => {
    const start = points[index];
    const reach = (end.y - start.y) / 2;
    const leave = at(start.x + tangents[index] * reach, start.y + reach);
    const arrive = at(end.x - tangents[index + 1] * reach, end.y - reach);
    return `C${leave} ${arrive} ${at(end.x, end.y)}`;
  });
  return `M${at(points[0].x, points[0].y)}${pieces.join('')}`;
}

export const ARROW = 7;

/** A filled triangle with its tip at `tip`, pointing along the unit vector (dx, dy). */
export function arrowhead(tip: Point, dx: number, dy: number): string {
  const [x, y] = [tip.x - dx * ARROW, tip.y - dy * ARROW];
  return `M${at(tip.x, tip.y)}L${at(x - dy * 4.5, y + dx * 4.5)}L${at(x + dy * 4.5, y - dx * 4.5)}Z`;
}

/** Out of a box's right side and back in, around the height `y`. */
export function selfLoop(x: number, y: number, reach: number): string {
  return `M${at(x, y - 6)}C${at(x + reach, y - 12)} ${at(x + reach, y + 10)} ${at(x + ARROW, y + 6)}`;
}

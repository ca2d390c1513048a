const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function centreOf(element: Element): [number, number] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return width === 0 ? [Number.NaN, Number.NaN] : [left + width / 2, top + height / 2];
}

export const isArrowKey = (key: string): boolean => key in DIRECTIONS;

/** The candidate nearest to `from` in an arrow key's direction. Distance to the side counts for more. */
export function neighbour<T extends Element>(from: Element, key: string, candidates: Iterable<T>): T | undefined {
  const [dx, dy] = DIRECTIONS[key];
  const [x, y] = centreOf(from);
  let best: T | undefined;
  let lowest = Infinity;
  for (const candidate of candidates) {
    const [otherX, otherY] = centreOf(candidate);
    const ahead = (otherX - x) * dx + (otherY - y) * dy;
    const aside = Math.abs((otherX - x) * dy + (otherY - y) * dx);
    const cost = ahead + aside * (dx === 0 ? 0.6 : 6);
    if (ahead > 2 && cost < lowest) [best, lowest] = [candidate, cost];
  }
  return best;
}

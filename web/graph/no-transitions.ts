/** Stands in for d3-transition in the site's build, which saves 6 KB. The camera animates with CSS, so there is nothing to interrupt. */
import { selection } from 'd3-selection';

export function interrupt<T>(this: T): T {
  return this;
}

selection.prototype.interrupt = interrupt;

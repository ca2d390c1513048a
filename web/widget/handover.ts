/** Between the small script that a page includes and the large one that it loads when a widget comes into view. */
import type { Attributes } from './attributes.ts';

export interface WidgetView extends HTMLElement {
  attributeChanged(name: keyof Attributes): void;
}

export interface App {
  /** `site` is the playground's address, where that is known. */
  createView(model: HTMLElement, site?: string): Promise<WidgetView>;
  /** In words, with no view. */
  verdictOf(model: HTMLElement): Promise<string>;
}

/** All are classic scripts, which load from any origin but have no exports. */
export const handover = globalThis as {
  __tesseraApp?: App;
  /** Loads the script that sets the next, which is packed. */
  __tesseraLoadC?: () => Promise<unknown>;
  __tesseraEngineForC?: string;
};

import { ATTRIBUTES, type Attributes } from './attributes.ts';
import { type CreateView, handover, type WidgetView } from './handover.ts';

/** Defines `<tessera-model>`. It shows its own content until it nears the window and `loadApp` has done its work. */
export function defineWidget(loadApp: () => Promise<unknown>, site?: string): void {
  if (customElements.get('tessera-model')) return;
  let loading: Promise<unknown> | undefined;
  const parsed = new Promise<unknown>((resolve) => {
    if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', resolve);
    else resolve(undefined);
  });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(':host { display: block; min-height: 1px; margin: 1em 0; } :host([hidden]) { display: none; }');

  const nearby = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) if (isIntersecting) void (target as Model).show();
    },
    { rootMargin: '200px' },
  );

  class Model extends HTMLElement {
    static observedAttributes = ATTRIBUTES;
    readonly #root = this.attachShadow({ mode: 'open' });
    #view?: WidgetView;
    #started = false;

    constructor() {
      super();
      this.#root.adoptedStyleSheets = [sheet];
      this.#root.append(document.createElement('slot'));
    }

    connectedCallback(): void {
      if (!this.#started) nearby.observe(this);
    }

    disconnectedCallback(): void {
      nearby.unobserve(this);
    }

    attributeChangedCallback(name: keyof Attributes, before: string | null, after: string | null): void {
      if (before !== after) this.#view?.attributeChanged(name);
    }

    async show(): Promise<void> {
      if (this.#started) return;
      this.#started = true;
      nearby.unobserve(this);
      try {
        loading ??= loadApp();
        await Promise.all([loading, parsed]);
        this.#view = await (handover.__tesseraCreateView as CreateView)(this, site);
        this.#root.replaceChildren(this.#view);
      } catch (error) {
        loading = undefined;
        const note = Object.assign(document.createElement('p'), { role: 'alert' });
        note.textContent = `Tessera could not start: ${(error as Error).message}`;
        this.#root.append(note);
      }
    }
  }
  customElements.define('tessera-model', Model);
}

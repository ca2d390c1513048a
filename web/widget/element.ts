import { keepAnchor } from './anchor.ts';
import { ATTRIBUTES, type Attributes } from './attributes.ts';
import { gatherContent, inlineText } from './content.ts';
import { type App, handover, type WidgetView } from './handover.ts';
import { fitToSlide, linesIn, neededHeight, SIZED, USUAL_LINES } from './height.ts';

const STYLE = `
  :host { display: block; width: 100%; margin: 16px 0; container-type: inline-size; }
  :host([hidden]) { display: none; }
  ${SIZED}
  .sized { all: initial; display: block; box-sizing: border-box; border: 1px solid #8885; border-radius: 6px; color: inherit; visibility: inherit; }
  pre, p { margin: 12px; font: 12.5px/20px ui-monospace, monospace; white-space: pre-wrap; }
  p:empty { display: none; }
  @media screen {
    .sized { height: calc(var(--height) + var(--below)); overflow: auto; }
    .verdict { display: none; }
  }`;

const create = <Name extends 'div' | 'pre' | 'p'>(name: Name, properties: Partial<HTMLElementTagNameMap[Name]> = {}) =>
  Object.assign(document.createElement(name), properties);

/** Defines `<tessera-model>`. It shows its source until it nears the window and `loadApp` has done its work. */
export function defineWidget(loadApp: () => Promise<unknown>, site?: string): void {
  if (customElements.get('tessera-model')) return;
  let loading: Promise<unknown> | undefined;
  const app = async (): Promise<App> => {
    loading ??= loadApp();
    await loading;
    return handover.__tesseraApp as App;
  };
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);

  const nearby = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) if (isIntersecting) void (target as Model).show();
    },
    { rootMargin: '200px' },
  );

  /** Printing waits for nothing, so those that the reader has not come to are checked ahead, one at a time. */
  const unchecked = new Set<Model>();
  let checking: Promise<unknown> = Promise.resolve();
  const checkAhead = (): void => {
    checking = checking.then(async () => {
      for (const model of unchecked) await model.checkForPrint().catch(() => {});
    });
  };
  addEventListener('beforeprint', checkAhead);

  class Model extends HTMLElement {
    static observedAttributes = ATTRIBUTES;
    readonly #root = this.attachShadow({ mode: 'open' });
    readonly #box = create('div');
    readonly #source = create('pre');
    readonly #verdict = create('p', { className: 'verdict' });
    #view?: WidgetView;
    #started = false;
    #leaveSlide?: () => void;

    constructor() {
      super();
      this.#root.adoptedStyleSheets = [sheet];
      this.#box.append(this.#source, this.#verdict);
      this.#root.append(this.#box);
    }

    connectedCallback(): void {
      // While the page is being parsed, the element has no content yet.
      if (document.readyState === 'loading')
        document.addEventListener('DOMContentLoaded', () => this.isConnected && this.#arrive());
      else this.#arrive();
    }

    disconnectedCallback(): void {
      nearby.unobserve(this);
      unchecked.delete(this);
      this.#leaveSlide?.();
    }

    attributeChangedCallback(name: keyof Attributes, before: string | null, after: string | null): void {
      if (before !== after) this.#view?.attributeChanged(name);
    }

    #arrive(): void {
      this.#leaveSlide = fitToSlide(this);
      if (this.#started) return;
      gatherContent(this);
      const src = this.getAttribute('src');
      this.#hold(src === null ? inlineText(this) : undefined);
      // Once the widget starts, it says what is wrong with the address.
      if (src !== null)
        fetch(src)
          .then(async (response) => response.ok && this.#hold(await response.text()))
          .catch(() => {});
      nearby.observe(this);
      unchecked.add(this);
    }

    #hold(source?: string): void {
      const hasView = this.hasAttribute('view');
      this.#source.textContent = source ?? '';
      this.#box.className = hasView ? 'sized open' : 'sized';
      this.#box.style.setProperty(
        '--needed',
        `${neededHeight(this, source === undefined ? USUAL_LINES : linesIn(source), hasView)}px`,
      );
      keepAnchor(this);
    }

    async checkForPrint(): Promise<void> {
      unchecked.delete(this);
      this.#verdict.textContent = await (await app()).verdictOf(this);
    }

    async show(): Promise<void> {
      if (this.#started) return;
      this.#started = true;
      nearby.unobserve(this);
      unchecked.delete(this);
      try {
        this.#view = await (await app()).createView(this, site);
        this.#root.replaceChildren(this.#view);
        checkAhead();
      } catch (error) {
        loading = undefined;
        this.#box.prepend(
          create('p', { role: 'alert', textContent: `Tessera could not start: ${(error as Error).message}` }),
        );
      }
    }
  }
  customElements.define('tessera-model', Model);
}

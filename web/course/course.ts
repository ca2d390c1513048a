import { Task, TaskStatus } from '@lit/task';
import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import { SessionElement } from '../components/session-element.ts';
import { symbolButton } from '../components/symbols.ts';
import { EXAMPLES, exampleNamed } from '../page/examples.ts';
import type { Page } from '../page/page.ts';
import { isLink } from '../publish/link.ts';
import { proseStyles } from '../styles/prose.ts';
import { NARROW, sidePanelStyles } from '../styles/side-panel.ts';
import { themeStyles } from '../styles/theme.ts';
import { type Content, loadContent } from './content.ts';
import './contents.ts';
import './lesson.ts';
import { courseText } from './messages.ts';
import { lessonLeftOpen, Study } from './study.ts';

/** The panel beside the playground. The address chooses its page: `#course`, `#lesson=ID` or `#reference=ID/SECTION`. */
@customElement('tessera-course')
export class Course extends SessionElement {
  static override styles = [
    SessionElement.styles,
    themeStyles,
    proseStyles,
    sidePanelStyles,
    css`
      aside.reference { --panel-width: clamp(320px, 42vw, 720px); }
      .row { position: sticky; top: 0; z-index: 1; padding: 9px 0; background: var(--surface); }
      .prose [id] { scroll-margin-top: 50px; }
    `,
  ];

  @property({ attribute: false }) page!: Page;
  @state() private address = location.hash;
  private loaded?: Content;
  private study?: Study;
  /** The address for which a lesson was last opened. */
  private visited?: string;
  /** A task goes on after a reload, unless the address has a model of its own. */
  private resumed = isLink(location.hash) ? undefined : exampleNamed(lessonLeftOpen());
  private readonly narrow = matchMedia(NARROW);

  private readonly content = new Task(this, {
    args: () => [this.place !== undefined || this.resumed !== undefined] as const,
    task: async ([isNeeded]) => {
      if (isNeeded) this.loaded ??= await loadContent();
    },
  });

  constructor() {
    super();
    addEventListener('hashchange', () => {
      this.address = location.hash;
    });
    this.narrow.addEventListener('change', () => this.requestUpdate());
  }

  private get place(): { kind: string; id: string; section?: string } | undefined {
    const [[kind, value] = []] = new URLSearchParams(this.address.slice(1));
    if (kind !== 'course' && kind !== 'lesson' && kind !== 'reference') return undefined;
    const [id, section] = (value ?? '').split('/');
    return { kind, id, section };
  }

  close(): void {
    if (this.place) history.pushState(null, '', location.href.split('#')[0]);
    this.address = '';
  }

  /** Coming to a lesson opens its model, unless its task is open already. */
  protected override willUpdate(): void {
    const { loaded, place, resumed, address } = this;
    if (!loaded) return;
    const arrivedAt = address !== this.visited && place?.kind === 'lesson' ? exampleNamed(place.id) : undefined;
    const example = arrivedAt ?? (this.session.opened <= 1 ? resumed : undefined);
    [this.visited, this.resumed] = [address, undefined];
    if (!example || (this.study?.example === example && this.study.isTaskOpen)) return;
    this.study?.end();
    this.study = new Study(this.page, loaded, example);
    this.study.open();
  }

  protected override render(): unknown {
    const { session, t, place } = this;
    if (!place) return nothing;
    const text = courseText(t);
    return html`<aside class="themed ${place.kind}" data-theme=${session.theme} lang=${t.locale} aria-label=${text.course}>
      <div class="row">
        ${place.kind === 'course' ? nothing : html`<a href="#course">${text.contents}</a>`}
        ${symbolButton('close', text.close, () => this.close(), 'quiet push')}
      </div>
      ${this.loaded ? this.body(this.loaded) : this.waiting()}
    </aside>`;
  }

  /** A new page starts at its top, or at the section that the address names. */
  protected override updated(changed: PropertyValues): void {
    this.study?.place(this.renderRoot.querySelector<HTMLElement>('tessera-lesson') ?? undefined, this.narrow.matches);
    const title = this.renderRoot.querySelector<HTMLElement>('.title');
    if (!title || (!changed.has('address') && title.dataset.seen)) return;
    title.dataset.seen = 'true';
    title.focus({ preventScroll: true });
    this.renderRoot.querySelector('aside')?.scrollTo(0, 0);
    scrollTo(0, 0);
    this.shadowRoot?.getElementById(this.place?.section ?? '')?.scrollIntoView();
  }

  private waiting(): TemplateResult {
    const text = courseText(this.t);
    if (this.content.status !== TaskStatus.ERROR) return html`<p class="muted">${this.t.loading}</p>`;
    return html`<p class="bad" role="alert">${text.notLoaded((this.content.error as Error).message)}</p>
      <button @click=${() => this.content.run()}>${text.retry}</button>`;
  }

  private body(content: Content): unknown {
    const { session, study, place } = this;
    const text = courseText(this.t);
    const reference = content.reference[session.language];
    const titled = (title: string, body: unknown): TemplateResult =>
      html`<h2 class="title" tabindex="-1">${title}</h2>${body}`;
    const example = place?.kind === 'lesson' && exampleNamed(place.id);
    if (example) {
      const lesson = html`<tessera-lesson .session=${session} .study=${study} .content=${content}></tessera-lesson>`;
      return titled(`${EXAMPLES.indexOf(example) + 1}. ${example.title[session.language]}`, keyed(study, lesson));
    }
    const page = place?.kind === 'reference' && reference.find(({ id }) => id === place.id);
    if (page) return titled(page.title, html`<div class="prose">${unsafeHTML(page.html)}</div>`);
    return titled(
      text.heading,
      html`${place?.kind === 'course' ? nothing : html`<p class="bad" role="alert">${text.unknown}</p>`}
        <tessera-contents .session=${session} .reference=${reference} @imported=${() => study?.reload()}></tessera-contents>`,
    );
  }
}

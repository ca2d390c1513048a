import { Task, TaskStatus } from '@lit/task';
import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import { SessionElement } from '../components/session-element.ts';
import { symbolButton } from '../components/symbols.ts';
import { EXAMPLES, exampleNamed } from '../page/examples.ts';
import type { Library } from '../page/library.ts';
import { proseStyles } from '../styles/prose.ts';
import { sidePanelStyles } from '../styles/side-panel.ts';
import { themeStyles } from '../styles/theme.ts';
import { type Content, loadContent } from './content.ts';
import './contents.ts';
import './lesson.ts';
import { courseText } from './messages.ts';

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

  @property({ attribute: false }) library!: Library;
  @state() private address = location.hash;
  private loaded?: Content;

  private readonly content = new Task(this, {
    args: () => [this.place !== undefined] as const,
    task: async ([isOpen]) => {
      if (isOpen) this.loaded ??= await loadContent();
    },
  });

  constructor() {
    super();
    addEventListener('hashchange', () => {
      this.address = location.hash;
    });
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

  protected override render(): unknown {
    const { session, t, place } = this;
    if (!place) return nothing;
    const text = courseText(t);
    return html`<aside class="themed ${place.kind}" data-theme=${session.theme} lang=${t.locale} aria-label=${text.course}>
      <div class="row">
        ${place.kind === 'course' ? nothing : html`<a href="#course">${text.contents}</a>`}
        ${symbolButton('close', text.close, () => this.close(), 'quiet push')}
      </div>
      ${this.loaded ? this.page(this.loaded) : this.waiting()}
    </aside>`;
  }

  /** A new page starts at its top, or at the section that the address names. */
  protected override updated(changed: PropertyValues): void {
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

  private page(content: Content): unknown {
    const { session, library, place } = this;
    const text = courseText(this.t);
    const titled = (title: string, body: unknown): TemplateResult =>
      html`<h2 class="title" tabindex="-1">${title}</h2>${body}`;
    const example = place?.kind === 'lesson' && exampleNamed(place.id);
    if (example) {
      const lesson = html`<tessera-lesson .session=${session} .library=${library} .example=${example} .content=${content}></tessera-lesson>`;
      return titled(`${EXAMPLES.indexOf(example) + 1}. ${example.title[session.language]}`, keyed(example, lesson));
    }
    const page = place?.kind === 'reference' && content.reference.find(({ id }) => id === place.id);
    if (page) return titled(page.title, html`<div class="prose" lang="en">${unsafeHTML(page.html)}</div>`);
    return titled(
      text.heading,
      html`${place?.kind === 'course' ? nothing : html`<p class="bad" role="alert">${text.unknown}</p>`}
        <tessera-contents .session=${session} .reference=${content.reference}></tessera-contents>`,
    );
  }
}

import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { SessionElement } from '../components/session-element.ts';
import { download } from '../export/download.ts';
import { EXAMPLES, exampleNamed, TOPICS } from '../page/examples.ts';
import { proseStyles } from '../styles/prose.ts';
import type { ReferencePage } from './content.ts';
import { courseText } from './messages.ts';
import { exportProgress, type Imported, importProgress, progressIn } from './progress.ts';
import { tickOf } from './tick.ts';

/** The lessons, how far the student has got, and the reference's pages. It dispatches `tour` and `imported`. */
@customElement('tessera-contents')
export class Contents extends SessionElement {
  static override styles = [
    SessionElement.styles,
    proseStyles,
    css`
      :host { display: grid; gap: 8px; }
      h2 { margin-top: 8px; }
      li a { display: flex; gap: 8px; padding: 4px 6px; border-radius: 6px; color: inherit; text-decoration: none; }
      li a:hover { background: var(--raised); }
      .number { width: 20px; color: var(--muted); }
      .done { color: var(--good); font-weight: 700; }
    `,
  ];

  @property({ attribute: false }) reference: ReferencePage[] = [];
  @state() private imported?: Imported;
  @query('input') private picker!: HTMLInputElement;

  protected override render(): TemplateResult {
    const { language } = this.session;
    const text = courseText(this.t);
    const ticks = new Map(EXAMPLES.map(({ id }) => [id, tickOf(progressIn(id), this.t)]));
    const { result, conflicts = [] } = this.imported ?? {};
    const titles = conflicts.map((id) => exampleNamed(id)?.title[language] ?? id);
    return html`
      <p class="prose">${text.about}</p>
      <div class="row">
        <b>${text.doneCount([...ticks.values()].filter(Boolean).length, EXAMPLES.length)}</b>
        <button class="small push" @click=${() => this.dispatchEvent(new Event('tour', { bubbles: true, composed: true }))}>${text.takeTour}</button>
      </div>
      ${TOPICS.map(
        ({ title, examples }) => html`<h2>${title[language]}</h2>
          <ul>${examples.map(
            (example) => html`<li><a href="#lesson=${encodeURIComponent(example.id)}">
              <span class="number">${EXAMPLES.indexOf(example) + 1}</span>${example.title[language]}
              ${this.tick(ticks.get(example.id))}
            </a></li>`,
          )}</ul>`,
      )}
      <h2>${text.reference}</h2>
      <ul>${this.reference.map(({ id, title }) => html`<li><a href="#reference=${id}">${title}</a></li>`)}</ul>
      <div class="row">
        <button class="small" @click=${() => download(exportProgress(), 'tessera-progress.json')}>${text.exportProgress}</button>
        <button class="small" @click=${() => this.picker.click()}>${text.importProgress}</button>
        <input type="file" accept=".json,application/json" hidden @change=${this.import} />
      </div>
      <p role="status" class=${result === 'imported' ? '' : 'bad'}>${result && text[result]} ${titles.length > 0 ? text.conflicts(titles) : nothing}</p>`;
  }

  private tick(tick: ReturnType<typeof tickOf>): unknown {
    return (
      tick && html`<span class="done push" role="img" aria-label=${tick.label} title=${tick.label}>${tick.sign}</span>`
    );
  }

  private async import(): Promise<void> {
    const [file] = this.picker.files ?? [];
    if (file) this.imported = await importProgress(file);
    this.picker.value = '';
    this.dispatchEvent(new Event('imported'));
  }
}

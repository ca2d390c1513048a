import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { SessionElement } from '../components/session-element.ts';
import { MARKS, type Mark } from '../engine/verify/mark.ts';
import { translated } from '../i18n/translated.ts';
import type { Page } from '../page/page.ts';
import { sidePanelStyles } from '../styles/side-panel.ts';
import { themeStyles } from '../styles/theme.ts';
import { decodeLink } from './link.ts';
import type { Marks } from './standalone.ts';

const en = {
  heading: 'Marks',
  results: { pass: 'pass', fail: 'fail', unsupported: 'unsupported', incomplete: 'incomplete', error: 'error' },
};
const zh: typeof en = {
  heading: '评分结果',
  results: { pass: '通过', fail: '未通过', unsupported: '不支持', incomplete: '未查完', error: '无法运行' },
};
const marksText = translated({ en, zh });

const TONES: Record<Mark, string> = {
  pass: 'good',
  fail: 'bad',
  error: 'bad',
  unsupported: 'warn',
  incomplete: 'warn',
};

/** The list that `tessera grade --format html` puts beside the playground. */
@customElement('tessera-marks')
export class MarksPanel extends SessionElement {
  static override styles = [
    SessionElement.styles,
    themeStyles,
    sidePanelStyles,
    css`
      .title { margin: 14px 0 2px; }
      li { display: grid; gap: 4px; padding: 8px 0; border-top: 1px solid var(--line); overflow-wrap: anywhere; }
      ul { margin-top: 10px; }
      li .row { flex-wrap: nowrap; align-items: baseline; }
      .result { flex: none; padding: 0 8px; border-radius: 9px; font-weight: 600; }
      li button { display: block; height: auto; padding: 4px 8px; text-align: start; white-space: normal; }
      [aria-current='true'] { border-color: var(--accent); background: var(--highlight-soft); }
    `,
  ];

  @property({ attribute: false }) page!: Page;
  @property({ attribute: false }) marks!: Marks;
  /** The link that was opened last, and `session.opened` then. */
  @state() private shown?: { row: number; place: number; opened: number };

  /** Opens a finding on its trace, in the file where it lies. */
  async open(row: number, place: number): Promise<void> {
    const [{ session, library }, { links, findings }] = [this.page, this.marks.rows[row]];
    const snapshot = await decodeLink(links[place]);
    this.shown = { row, place, opened: session.opened + 1 };
    const opening = library.open(snapshot);
    const paths = Object.keys(snapshot.options?.files ?? {});
    session.set({ file: findings[place]?.file ?? paths.find((path) => path.startsWith('submission')) });
    await opening;
  }

  protected override render(): TemplateResult {
    const { session, t, marks } = this;
    const { heading, results } = marksText(t);
    const totals = MARKS.flatMap((mark) => {
      const { length } = marks.rows.filter(({ result }) => result === mark);
      return length > 0 ? `${results[mark]} ${length}` : [];
    });
    return html`<aside class="themed" data-theme=${session.theme} lang=${t.locale} aria-label=${heading}>
      <h2 class="title">${heading}</h2>
      <p class="muted"><span class="mono">${marks.harness}</span><br />${totals.join(' · ')}</p>
      <ul>${marks.rows.map((_, row) => this.row(row))}</ul>
    </aside>`;
  }

  private row(row: number): TemplateResult {
    const { t, shown } = this;
    const { file, result, message, findings, links } = this.marks.rows[row];
    const isOpen = (place: number) =>
      shown?.row === row && shown.place === place && shown.opened === this.session.opened;
    const texts = result === 'fail' && findings.length > 0 ? findings.map((it) => t.finding(it).title) : [message];
    const entry = (text: string, place: number) =>
      links[place]
        ? html`<button aria-current=${isOpen(place)} @click=${() => this.show(row, place)}>${text}</button>`
        : html`<p class="muted">${text || nothing}</p>`;
    return html`<li>
      <div class="row">
        <b class="mono">${file}</b>
        <span class="result push" style="color: var(--${TONES[result]}); background: var(--${TONES[result]}-soft)">${marksText(t).results[result]}</span>
      </div>
      ${texts.map(entry)}
    </li>`;
  }

  /** On a phone the playground lies below the list. */
  private show(row: number, place: number): void {
    void this.open(row, place);
    this.page.playground.scrollIntoView();
  }
}

export function mountMarks(page: Page, marks: Marks): void {
  const panel = Object.assign(new MarksPanel(), { session: page.session, page, marks });
  page.playground.before(panel);
  const openable = marks.rows.filter(({ links }) => links[0]);
  const first = openable.find(({ result }) => result === 'fail') ?? openable[0];
  if (first) void panel.open(marks.rows.indexOf(first), 0);
}

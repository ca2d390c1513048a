import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import { SessionElement } from '../components/session-element.ts';
import { EXAMPLES, type Example } from '../page/examples.ts';
import { proseStyles } from '../styles/prose.ts';
import type { Content } from './content.ts';
import { courseText } from './messages.ts';
import type { Study } from './study.ts';

/** One lesson's text, beside the playground that holds its model. Its task's panel comes in the slot `task`. */
@customElement('tessera-lesson')
export class Lesson extends SessionElement {
  static override styles = [
    SessionElement.styles,
    proseStyles,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
      section, ::slotted(*) { padding: 10px 12px; border: 1px solid var(--line); border-radius: 9px; background: var(--canvas); }
      section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; }
      nav { display: flex; justify-content: space-between; gap: 16px; }
      nav .push { text-align: end; }
    `,
  ];

  @property({ attribute: false }) study!: Study;
  @property({ attribute: false }) content!: Content;

  protected override render(): TemplateResult {
    const { session, study } = this;
    const { example } = study;
    const { intro, question, answer } = this.content[session.language][example.id];
    const text = courseText(this.t);
    const neighbour = (step: number): unknown => {
      const other: Example | undefined = EXAMPLES[EXAMPLES.indexOf(example) + step];
      const title = other?.title[session.language];
      return other
        ? html`<a class=${step > 0 ? 'push' : ''} href="#lesson=${encodeURIComponent(other.id)}">${step > 0 ? `${title} →` : `← ${title}`}</a>`
        : nothing;
    };
    return html`
      <div class="prose">${unsafeHTML(intro)}</div>
      <section>
        <h2>${text.predictFirst}</h2>
        <div class="prose">${unsafeHTML(question)}</div>
        <details class="prose"><summary>${text.answer}</summary>${unsafeHTML(answer)}</details>
        ${study.isModelOpen ? nothing : html`<div><button class="small" @click=${() => study.openModel()}>${text.reopen}</button></div>`}
      </section>
      <slot name="task"></slot>
      <nav aria-label=${text.course}>${neighbour(-1)}${neighbour(1)}</nav>`;
  }
}

import { css, html, LitElement } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { controlStyles } from '../styles/controls.ts';
import { symbol } from './symbols.ts';

const GAP = 6;

/** A button that opens its children in a popover. A click on a child of class `item` closes it. */
@customElement('tessera-menu')
export class Menu extends LitElement {
  static override styles = [
    controlStyles,
    css`
      :host { display: inline-flex; min-width: 0; }
      button { max-width: 100%; padding-inline-end: 6px; }
      span { overflow: hidden; text-overflow: ellipsis; }
      [popover] {
        inset: auto;
        width: max-content;
        min-width: 190px;
        max-width: min(380px, 100vw - 12px);
        margin: 0;
        padding: 6px;
        border: 1px solid var(--line-strong);
        border-radius: 10px;
        background: var(--surface);
        color: inherit;
        box-shadow: 0 10px 30px #0003;
      }
    `,
  ];

  @property() label = '';
  @property({ type: Boolean }) small = false;
  @query('button') private button!: HTMLButtonElement;
  @query('[popover]') private panel!: HTMLElement;

  protected override render() {
    return html`
      <button class=${this.small ? 'small' : ''}
        popovertarget="panel"><span>${this.label}</span>${symbol('open')}</button>
      <div id="panel" popover role="group" aria-label=${this.label} @beforetoggle=${this.place}
        @click=${this.closeOnItem}>
        <slot></slot>
      </div>`;
  }

  /** Opens towards whichever side of the button has more room. */
  private place(event: ToggleEvent): void {
    if (event.newState !== 'open') return;
    this.dispatchEvent(new Event('opening'));
    const { left, right, top, bottom } = this.button.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    const below = clientHeight - bottom >= top;
    const widest = Math.min(380, clientWidth - 2 * GAP);
    const fitsRight = left + widest <= clientWidth - GAP;
    const px = (value: number | false) => (value === false ? '' : `${value}px`);
    Object.assign(this.panel.style, {
      top: px(below && bottom + GAP),
      bottom: px(!below && clientHeight - top + GAP),
      left: px(fitsRight ? left : right < widest && left < clientWidth / 2 && GAP),
      right: px(!fitsRight && (right >= widest ? clientWidth - right : left >= clientWidth / 2 && GAP)),
      maxHeight: px((below ? clientHeight - bottom : top) - 2 * GAP),
    });
  }

  private closeOnItem(event: Event): void {
    const chosen = event.composedPath().some((node) => node instanceof Element && node.classList.contains('item'));
    if (!chosen) return;
    this.panel.hidePopover();
    // Focus that falls to the document would take the playground's keys with it.
    this.button.focus();
  }
}

import { type CSSResultGroup, LitElement, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { Messages } from '../i18n/index.ts';
import type { Session } from '../state/session.ts';
import { controlStyles } from '../styles/controls.ts';
import { threadStyles } from '../styles/threads.ts';

/** A component that shows a session, and renders again whenever that changes. */
export class SessionElement extends LitElement {
  static override styles: CSSResultGroup = [controlStyles, threadStyles];

  @property({ attribute: false }) session!: Session;

  private subscription?: AbortController;

  protected get t(): Messages {
    return this.session.t;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.subscribe();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.subscription?.abort();
  }

  protected override shouldUpdate(): boolean {
    return this.session !== undefined;
  }

  protected override update(changed: PropertyValues): void {
    if (changed.has('session')) this.subscribe();
    const focused = this.shadowRoot?.activeElement;
    super.update(changed);
    // Focus that falls to the document would take the playground's keys with it.
    if (focused && !focused.isConnected) this.refocus();
  }

  protected refocus(): void {
    this.renderRoot.querySelector<HTMLElement>('button, [tabindex]')?.focus({ preventScroll: true });
  }

  private subscribe(): void {
    this.subscription?.abort();
    this.subscription = new AbortController();
    this.session?.addEventListener('change', () => this.requestUpdate(), { signal: this.subscription.signal });
  }
}

/** The text of the input that an event came from. */
export const typed = (event: Event): string => (event.target as HTMLInputElement).value;

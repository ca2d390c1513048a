import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { SessionElement } from '../components/session-element.ts';
import { looksLikeC } from '../engine/language.ts';
import { download } from '../export/download.ts';
import type { Messages } from '../i18n/index.ts';
import type { Library } from '../page/library.ts';
import { LinkError } from './link.ts';
import { publishing } from './messages.ts';
import { siteParts } from './site-parts.ts';
import { ownContents, standalonePage, withModel } from './standalone.ts';

/** The item that saves the HTML file, in the export menu and, from a file on disk, under Share. */
@customElement('tessera-html-export')
export class HtmlExport extends SessionElement {
  @property({ attribute: false }) library!: Library;

  protected override render(): TemplateResult {
    return html`<button class="item" @click=${this.save}>${publishing(this.t)[this.slot === 'file' ? 'saveToSend' : 'exportHtml']}</button>`;
  }

  private async save(): Promise<void> {
    const snapshot = this.session.snapshot();
    try {
      const page = await withModel(
        standalonePage(ownContents()?.parts ?? (await siteParts(looksLikeC(snapshot.source)))),
        snapshot,
      );
      download(new Blob([page], { type: 'text/html' }), `${this.library.name || 'model'}.html`);
      this.session.warnOfDroppedStart();
    } catch (error) {
      const text = (t: Messages): string => {
        const { exportFailed, linkProblem } = publishing(t);
        return exportFailed(error instanceof LinkError ? linkProblem[error.reason] : (error as Error).message);
      };
      this.session.set({ notice: { tone: 'bad', text } });
    }
  }
}

import { html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import '../components/menu.ts';
import { SessionElement } from '../components/session-element.ts';
import type { Machine } from '../state/machine.ts';
import { download } from './download.ts';
import { asPng, graphDrawing, memoryDrawing, timelineDrawing } from './pictures.ts';

/** A state takes about a kilobyte of JSON, and the whole file is held in memory. */
const MOST_EXPORTED_STATES = 500_000;
const DRAWINGS = { graph: graphDrawing, timeline: timelineDrawing, memory: memoryDrawing };

/** The Export menu. Its children are further items. */
@customElement('tessera-export')
export class ExportMenu extends SessionElement {
  /** The files' name, without an extension. */
  @property() name = 'model';

  protected override render() {
    const { session, t } = this;
    const { machine } = session;
    const stepped = Boolean(machine?.trace.steps.length);
    const searched = machine?.search.hasGraph ?? false;
    // The engine writes the full graph whenever it has all of it.
    const reduced = machine?.search.beforeReducing !== undefined && !machine.search.hasFullGraph;
    const item = (label: string, enabled: boolean, save: (machine: Machine) => Promise<void>) =>
      html`<button class="item" ?disabled=${!enabled} @click=${() => machine && save(machine)}>${label}</button>`;
    const pictures = (view: keyof typeof DRAWINGS, enabled: boolean) =>
      (['SVG', 'PNG'] as const).map((format) =>
        item(t.exportPicture(t.views[view], format), enabled, (machine) => this.savePicture(machine, view, format)),
      );
    return html`<tessera-menu label=${t.export}>
      ${pictures('graph', machine !== undefined)}
      ${pictures('timeline', stepped)}
      ${pictures('memory', machine?.trace.moment !== undefined)}
      ${item(t.exportGraph(reduced, 'DOT'), searched, (machine) => this.saveGraph(machine, 'dot'))}
      ${item(t.exportGraph(reduced, 'JSON'), searched, (machine) => this.saveGraph(machine, 'json'))}
      ${item(t.exportTrace, stepped, (machine) => this.saveTrace(machine))}
      <slot></slot>
    </tessera-menu>`;
  }

  private async savePicture(machine: Machine, view: keyof typeof DRAWINGS, format: 'SVG' | 'PNG'): Promise<void> {
    const { session } = this;
    const drawing = await DRAWINGS[view](session, machine);
    const file = format === 'SVG' ? drawing.svg : await asPng(drawing).catch(() => undefined);
    if (file) download(file, `${this.name}-${view}.${format.toLowerCase()}`);
    else session.set({ notice: { tone: 'bad', text: (t) => t.exportFailed } });
  }

  private async saveTrace({ model, trace }: Machine): Promise<void> {
    download(await model.ask('exportBlob', 'json', trace.path), `${this.name}-trace.json`);
    this.session.warnOfDroppedStart();
  }

  private async saveGraph({ model, search }: Machine, format: 'dot' | 'json'): Promise<void> {
    if ((search.progress?.states ?? 0) <= MOST_EXPORTED_STATES)
      download(await model.ask('exportBlob', format), `${this.name}.${format}`);
    else this.session.set({ notice: { tone: 'info', text: (t) => t.exportTooLarge(MOST_EXPORTED_STATES) } });
  }
}

import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { addFile, isFilePath, pathFor, removeFile, renameFile } from '../state/files.ts';
import { SessionElement } from './session-element.ts';
import { symbolButton } from './symbols.ts';

/** A tab for each of the program's files. A program of one file has none. */
@customElement('tessera-file-tabs')
export class FileTabs extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      nav { display: flex; align-items: center; gap: 2px; padding: 0 8px; border-bottom: 1px solid var(--line); }
      [role='tablist'] { display: flex; flex: 1; min-width: 0; overflow-x: auto; }
      [role='tab'] {
        min-height: 34px;
        padding: 0 8px;
        border: none;
        border-bottom: 2px solid transparent;
        border-radius: 0;
        background: none;
        color: var(--muted);
        font-size: 13px;
        outline-offset: -3px;
      }
      [role='tab'][aria-selected='true'] { border-color: var(--text); color: var(--text); font-weight: 600; }
      input { flex: 1; min-height: 26px; margin: 4px 0; }
    `,
  ];

  @state() private renaming?: string;

  protected override render() {
    const { session, t } = this;
    const { file, options, readOnly } = session;
    if (!options.files) return nothing;
    if (file !== undefined && file === this.renaming) {
      return html`<nav aria-label=${t.files}>
        <input class="mono" aria-label=${t.fileName} value=${file} autocapitalize="off" autocomplete="off"
          spellcheck="false" @keydown=${this.onNameKey} @blur=${this.leaveName} />
      </nav>`;
    }
    const actions = file !== undefined && [
      html`<button class="small quiet" @click=${this.beginRenaming}>${t.renameFile}</button>`,
      symbolButton('close', t.removeFile(file), () => removeFile(session, file), 'small quiet'),
    ];
    return html`<nav aria-label=${t.files}>
      <div role="tablist" aria-label=${t.files} @keydown=${this.onTabKey}>${this.paths().map((path) => this.tab(path))}</div>
      ${readOnly ? nothing : [actions || nothing, symbolButton('plus', t.addFile, this.add, 'small quiet')]}
    </nav>`;
  }

  private paths(): (string | undefined)[] {
    return [undefined, ...Object.keys(this.session.options.files ?? {})];
  }

  private tab(file: string | undefined) {
    const { session, t } = this;
    const { problem, machine, stale } = session;
    const faults = problem ? [problem] : stale ? [] : (machine?.conclusion.findings ?? []);
    const isFaulty = faults.some((fault) => fault.line !== undefined && fault.file === file);
    const isShown = file === session.file;
    return html`<button role="tab" aria-selected=${isShown} tabindex=${isShown ? 0 : -1} @click=${() => session.set({ file })}>
      ${file ?? t.mainFile}${isFaulty ? html`<span class="bad" role="img" aria-label=${t.fileHasProblem}>●</span>` : nothing}
    </button>`;
  }

  private async focusOn(selector: string): Promise<HTMLElement | null> {
    await this.updateComplete;
    const element = this.renderRoot.querySelector<HTMLElement>(selector);
    element?.focus();
    return element;
  }

  private onTabKey(event: KeyboardEvent): void {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    event.preventDefault();
    const paths = this.paths();
    this.session.set({ file: paths.at((paths.indexOf(this.session.file) + move) % paths.length) });
    void this.focusOn('[aria-selected=true]');
  }

  private readonly add = (): void => {
    addFile(this.session);
    void this.beginRenaming();
  };

  private async beginRenaming(): Promise<void> {
    this.renaming = this.session.file;
    ((await this.focusOn('input')) as HTMLInputElement | null)?.select();
  }

  /** Gives what is wrong with the name, if it cannot be taken. */
  private rename(typed: string): string {
    const { session, t, renaming } = this;
    const name = pathFor(session, typed.trim());
    if (renaming === undefined || name === renaming) return '';
    if (!isFilePath(name)) return t.badFileName;
    if (session.textOf(name) !== undefined) return t.takenFileName;
    this.renaming = undefined;
    renameFile(session, renaming, name);
    return '';
  }

  private onNameKey(event: KeyboardEvent): void {
    const input = event.target as HTMLInputElement;
    if (event.isComposing) return;
    input.setCustomValidity(event.key === 'Enter' ? this.rename(input.value) : '');
    if (!['Enter', 'Escape'].includes(event.key) || !input.reportValidity()) return;
    event.preventDefault();
    this.renaming = undefined;
    void this.focusOn('[aria-selected=true]');
  }

  private leaveName(event: Event): void {
    const complaint = this.rename((event.target as HTMLInputElement).value);
    if (complaint) this.session.set({ notice: { tone: 'bad', text: () => complaint } });
    this.renaming = undefined;
  }
}

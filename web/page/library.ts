import { extensionFor, isCFile } from '../engine/language.ts';
import { systemOf } from '../engine/system.ts';
import { download } from '../export/download.ts';
import type { Messages } from '../i18n/index.ts';
import { isFilePath } from '../state/files.ts';
import type { Notice, Session } from '../state/session.ts';
import type { Snapshot } from '../state/snapshot.ts';
import {
  type Draft,
  deleteDraft,
  listDrafts,
  newDraftId,
  readDraft,
  settingsIn,
  titleOf,
  writeDraft,
} from './drafts.ts';
import { commented, type Example, exampleNamed, FIRST_EXAMPLE } from './examples.ts';
import { readRecord, writeRecord } from './storage.ts';

const TAB_KEY = 'tessera:tab';
/** Far above the engine's own limit: this only keeps a mistaken video out of the editor. */
const MOST_FILE_BYTES = 4 * 2 ** 20;
const IMPORT_LINE = /^[ \t]*(?:from[ \t]+\S+|import[ \t].*)/gm;
const BLANK = "def main():\n    sys_write('hello')\n";

/**
 * Where the page's model comes from, and where edits go. Opening anything leaves every draft alone:
 * the first edit afterwards starts a new one.
 */
export class Library {
  /** The example that is open, until it is edited. */
  example?: Example;
  /** The open draft, as this tab last stored it. */
  draft?: Draft;
  /** The stem of the files that are saved from it. */
  name = '';
  /** Those that have been deleted in this tab, and can still be brought back. */
  deleted: Draft[] = [];
  /** The source of `example`, as it was opened. */
  private given = '';
  /** The same with its comments in English, unless it is a student's own text. */
  private untranslated?: string;
  private origin?: string;
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
    session.addEventListener('edit', () => this.store());
    session.addEventListener('change', () => this.followLanguage());
  }

  /** Opens what this tab had open, or else the newest draft, or else the first example. */
  resume(): Promise<void> {
    const last = readRecord('sessionStorage', TAB_KEY);
    const example = exampleNamed(last?.example);
    const draft = example ? undefined : (this.lastDraft ?? listDrafts()[0]);
    return draft ? this.openDraft(draft) : this.openExample(example ?? FIRST_EXAMPLE, settingsIn(last ?? {}));
  }

  /** The one that this tab had open before it was reloaded. */
  get lastDraft(): Draft | undefined {
    return readDraft(String(readRecord('sessionStorage', TAB_KEY)?.draft));
  }

  /** Opens a model from elsewhere, such as a link. Its drafts will have this `origin`. */
  open(snapshot: Snapshot, origin?: string): Promise<void> {
    const opening = this.show(snapshot, '');
    this.origin = origin;
    return opening;
  }

  openBlank(): Promise<void> {
    return this.show({ source: BLANK }, '');
  }

  /** A lesson's task may open a variant of its example. Its comments are in the reader's language. */
  openExample(example: Example, variant: Partial<Snapshot> = {}): Promise<void> {
    const { source = example.source } = variant;
    return this.show(
      { ...variant, source: commented(source, example, this.session.language) },
      example.id,
      example,
      undefined,
      source,
    );
  }

  /** A student's text for an example's task, which stays as it is. */
  openWork(example: Example, work: Snapshot): Promise<void> {
    return this.show(work, example.id, example);
  }

  openDraft(listed: Draft): Promise<void> {
    const draft = readDraft(listed.id) ?? listed;
    return this.show(
      { source: draft.source, defines: draft.defines, options: draft.system },
      draft.name,
      undefined,
      draft,
    );
  }

  /**
   * Of several, the main one is the first Python file that no other imports, or the C file with `main`.
   * Files that cannot be a program change nothing.
   */
  async openFiles(chosen: File[]): Promise<void> {
    const texts = new Map<string, string>();
    for (const file of chosen) {
      const text = await this.read(file);
      if (text === undefined) return;
      texts.set(file.name, text);
    }
    const imports = [...texts.values()].flatMap((text) => text.match(IMPORT_LINE) ?? []);
    const imported = new Set(imports.flatMap((line) => line.split(/[\s,.]+/).map((word) => `${word}.py`)));
    const mains = [...texts].filter(([other, text]) => !imported.has(other) && text.trim());
    const isMain = ([other, text]: string[]) => /\.py$/i.test(other) || (isCFile(other) && /\bmain\s*\(/.test(text));
    const [name, source] = mains.find(isMain) ?? mains[0] ?? [...texts][0];
    if (source.trim() === '') return this.warn((t) => t.emptyFile(name));
    texts.delete(name);
    const stray = [...texts.keys()].find((other) => !isFilePath(other));
    if (stray) return this.warn((t) => `${stray}: ${t.badFileName}`);
    const options = texts.size > 0 ? { files: Object.fromEntries(texts) } : undefined;
    const opening = this.show({ source, options }, name.replace(/\.(py|c)$/i, ''));
    this.store();
    await opening;
  }

  /** The one that the editor shows. */
  saveFile(): void {
    const { file } = this.session;
    const name = file?.split('/').at(-1) ?? (this.name || 'model') + extensionFor(this.session.source);
    download(new Blob([this.session.textOf(file) ?? ''], { type: 'text/plain' }), name);
  }

  delete(draft: Draft): void {
    deleteDraft(draft.id);
    this.deleted.push(draft);
    const text = (t: Messages) => t.draftDeleted(titleOf(draft) || t.untitled);
    this.session.set({
      notice: { tone: 'info', text, action: { label: (t) => t.undo, run: () => this.restore(draft) } },
    });
  }

  restore(draft: Draft): void {
    if (writeDraft(draft)) {
      this.deleted = this.deleted.filter(({ id }) => id !== draft.id);
      this.session.set({ notice: undefined });
    } else this.warn((t) => t.draftNotSaved);
  }

  rename({ id }: Draft, name: string): void {
    const stored = readDraft(id);
    if (!stored || !writeDraft({ ...stored, name })) this.warn((t) => t.draftNotSaved);
    else if (this.draft?.id === id) Object.assign(this, { name, draft: { ...this.draft, name } });
    this.session.set({});
  }

  /** Says why, where it gives nothing. */
  private async read(file: File): Promise<string | undefined> {
    try {
      if (file.size <= MOST_FILE_BYTES)
        return new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
      this.warn((t) => t.fileTooLarge(file.name));
    } catch (error) {
      this.warn((t) => (error instanceof TypeError ? t.notUtf8 : t.unreadableFile)(file.name));
    }
    return undefined;
  }

  private show(
    snapshot: Snapshot,
    name: string,
    example?: Example,
    draft?: Draft,
    untranslated?: string,
  ): Promise<void> {
    Object.assign(this, { name, example, draft, untranslated, given: snapshot.source, origin: draft?.origin });
    this.remember(example && { defines: snapshot.defines, system: snapshot.options });
    return this.session.open(snapshot);
  }

  private followLanguage(): void {
    const { example, untranslated, session } = this;
    if (!example || untranslated === undefined || session.source !== this.given) return;
    this.given = commented(untranslated, example, session.language);
    if (this.given !== session.source) session.reword(this.given);
  }

  private store(): void {
    const { source, defines, options } = this.session;
    // Trying another parameter is no reason for a draft.
    if (this.example && source === this.given && !options.files) {
      this.remember({ defines, system: systemOf(options) });
      return;
    }
    // An example's name does not fit a program that was pasted over it.
    if (this.example && !source.includes(this.given.split('\n')[0])) this.name = '';
    const stored = this.draft && readDraft(this.draft.id);
    const stillOurs = stored && stored.saved === this.draft?.saved && stored.source === this.draft.source;
    const draft = {
      id: stillOurs ? stored.id : newDraftId(),
      name: this.name,
      source,
      defines,
      system: systemOf(options),
      origin: this.origin,
      saved: Date.now(),
    };
    this.example = undefined;
    if (writeDraft(draft)) this.draft = draft;
    this.session.set({ isUnsaved: this.draft !== draft });
    this.remember();
  }

  /** `settings` are those of an example, which has no draft to hold them. */
  private remember(settings?: object): void {
    writeRecord('sessionStorage', TAB_KEY, { example: this.example?.id, draft: this.draft?.id, ...settings });
  }

  private warn(text: Notice['text']): void {
    this.session.set({ notice: { tone: 'bad', text } });
  }
}

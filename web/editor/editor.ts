import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { indentUnit } from '@codemirror/language';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { Compartment, EditorState, type Extension } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, type ViewUpdate } from '@codemirror/view';
import { css, html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { SessionElement } from '../components/session-element.ts';
import { lineInFile, lineOffset, locate } from '../engine/lines.ts';
import { appearance } from './appearance.ts';
import { languageOfFile, supportFor } from './languages.ts';
import { isWithin, lineMarks, marksWithin, movedBreakpoints, setLineMarks, threadMarksOf } from './line-marks.ts';

/** Odd spaces look like ordinary ones, so they are drawn as dots. */
const ODD_SPACES = /[\u00a0\u2000-\u200a\u202f\u3000]/g;

/** The model's source, with its errors, breakpoints and each thread's line. */
@customElement('tessera-editor')
export class Editor extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      :host { display: block; min-height: 0; }
      #editor { height: 100%; }
      :host([compact]) #editor .cm-editor { font-size: 12.5px; }
      :host([compact]) #editor .cm-scroller { line-height: 20px; }
      :host([compact]) #editor .cm-content { padding: 4px 0; }
      :host([compact]) #editor .cm-line { padding-left: 6px; text-indent: 0; }
      :host([compact]) #editor .chips { padding-top: 1px; }
      :host([compact]) #editor .breakpoints { width: 10px; }
    `,
  ];

  /** Long lines scroll, as in a block of code, so that its height follows from its number of lines. */
  @property({ type: Boolean }) compact = false;
  private view?: EditorView;
  private readonly settings = new Compartment();
  private readonly language = new Compartment();
  /** What the view was last given, by topic, so that it hears only of changes. */
  private readonly given = new Map<string, unknown[]>();

  /** The file in the view, and the others as they were left, each with its own history. */
  private file?: string;
  private readonly shelved = new Map<string | undefined, EditorState>();

  private get offset(): number {
    return lineOffset(this.file, this.session.options.files);
  }

  protected override render() {
    return html`<div id="editor"></div>`;
  }

  protected override updated(): void {
    const { session, t } = this;
    const { file, machine, problem, breakpoints, readOnly, stale } = session;
    const source = session.textOf(file) ?? '';
    this.view ??= new EditorView({
      parent: this.renderRoot.querySelector('#editor') ?? undefined,
      root: this.shadowRoot ?? undefined,
    });
    const { view } = this;
    const isNew = this.changes('document', [session, session.opened]);
    if (isNew || file !== this.file) {
      if (isNew) this.shelved.clear();
      else this.shelved.set(this.file, view.state);
      // Another tab is no reason to go back to the running line, which may be in the one just left.
      const kept = isNew ? ['document'] : ['document', 'place', 'problem'];
      for (const topic of this.given.keys()) if (!kept.includes(topic)) this.given.delete(topic);
      this.file = file;
      view.setState(this.shelved.get(file) ?? EditorState.create({ doc: source, extensions: this.extensions() }));
      view.scrollDOM.scrollTo(0, 0);
    }
    if (this.changes('source', [source]) && view.state.doc.toString() !== source) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: source } });
    }
    const language = languageOfFile(file, source);
    if (this.changes('language', [language])) {
      view.dispatch({ effects: this.language.reconfigure(supportFor(language, () => this.t)) });
    }
    if (this.changes('settings', [readOnly, t])) {
      const label = EditorView.contentAttributes.of({ 'aria-label': t.editor, tabindex: '0' });
      view.dispatch({ effects: this.settings.reconfigure([EditorState.readOnly.of(readOnly), label]) });
    }
    const moment = stale ? undefined : machine?.trace.moment;
    if (this.changes('marks', [moment, breakpoints])) {
      const marks = threadMarksOf(moment);
      const step = moment?.line === undefined ? moment?.step : undefined;
      const ran = step && { thread: step.thread, lines: machine?.trace.detailOf(step)?.lines ?? [] };
      view.dispatch({ effects: setLineMarks.of(marksWithin(this.offset, { ...marks, ran, breakpoints })) });
      if (this.changes('place', [moment?.view.id]) && moment?.step && marks.running) this.reveal(marks.running.line);
    }
    const report = stale ? undefined : machine?.search.report;
    if (
      this.changes('diagnostics', [
        problem,
        session.isProblemStale,
        report,
        machine?.verification.dossier,
        moment?.view.failure,
        t,
      ])
    ) {
      view.dispatch(setDiagnostics(view.state, this.diagnostics(view.state)));
      if (this.changes('problem', [problem]) && problem?.line) this.reveal(problem.line);
    }
  }

  private changes(topic: string, inputs: unknown[]): boolean {
    const before = this.given.get(topic);
    this.given.set(topic, inputs);
    return !before || inputs.some((input, index) => input !== before[index]);
  }

  /** Scrolls the editor alone, never the page around it, and never under the user's hands. */
  private reveal(line: number): void {
    const { view, session } = this;
    if (!view || view.hasFocus) return;
    if (!isWithin(this.offset, line)) {
      const { file } = locate(line, session.options.files);
      if (file === this.file) return;
      session.set({ file });
      queueMicrotask(() => this.updateComplete.then(() => this.file === file && this.reveal(line)));
      return;
    }
    const number = lineInFile(line);
    if (number > view.state.doc.lines) return;
    view.requestMeasure({
      read: () => view.lineBlockAt(view.state.doc.line(Math.min(number, view.state.doc.lines)).from),
      write: ({ top, bottom }) => {
        const { scrollTop, clientHeight } = view.scrollDOM;
        view.scrollDOM.scrollTop = Math.max(bottom + 60 - clientHeight, Math.min(scrollTop, top - 40));
      },
    });
  }

  private extensions(): Extension {
    const toggle = (line: number) => {
      const breakpoints = new Set(this.session.breakpoints);
      if (!breakpoints.delete(this.offset + line)) breakpoints.add(this.offset + line);
      this.session.set({ breakpoints });
    };
    return [
      lineMarks(toggle),
      history(),
      indentUnit.of('    '),
      this.language.of([]),
      highlightSpecialChars({ addSpecialChars: ODD_SPACES }),
      appearance,
      this.compact ? [] : EditorView.lineWrapping,
      // Ctrl+Enter belongs to the playground.
      keymap.of([...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'), ...historyKeymap, indentWithTab]),
      this.settings.of([]),
      EditorView.updateListener.of((update) => this.edited(update)),
    ];
  }

  private edited(update: ViewUpdate): void {
    if (!update.docChanged) return;
    const { session } = this;
    if (session.breakpoints.size > 0)
      session.set({ breakpoints: movedBreakpoints(session.breakpoints, this.offset, update) });
    session.edit(update.state.doc.toString(), this.file);
  }

  private diagnostics({ doc }: EditorState): Diagnostic[] {
    const { session, t } = this;
    const { problem, machine, stale } = session;
    const at = (
      number: number | undefined,
      message: string,
      severity: Diagnostic['severity'],
      column?: number,
    ): Diagnostic[] => {
      if (number === undefined || number < 1 || !isWithin(this.offset, number)) return [];
      const { from, to, text } = doc.line(Math.min(lineInFile(number), doc.lines));
      const before = column ? [...text].slice(0, column - 1).join('') : text.slice(0, text.search(/\S|$/));
      return [{ from: Math.min(from + before.length, Math.max(from, to - 1)), to, message, severity }];
    };
    const lacking = (line: number | undefined, message: string, column?: number) =>
      at(line, t.unsupported({ line: line ?? 1, message }).detail, 'info', column);
    if (problem && session.isProblemStale) return [];
    if (problem?.code === 'unsupported') return lacking(problem.line, problem.message, problem.column);
    if (problem) return at(problem.line, t.problem(problem).detail, 'error', problem.column);
    if (stale) return [];
    const { findings = [], unsupported = [], cuts = [] } = machine?.conclusion ?? {};
    const failure = machine?.trace.moment?.view.failure;
    const marks = [
      ...findings.flatMap((finding) => at(finding.line, t.finding(finding).title, 'error')),
      ...unsupported.flatMap(({ line, message }) => lacking(line, message)),
      ...cuts.flatMap((cut) => at(cut.line, `${t.cutTo(cut)} ${cut.to}`, 'warning')),
    ];
    if (!failure || [...findings, ...unsupported].some(({ line }) => line === failure.line)) return marks;
    const { kind, line, message } = failure;
    return [...marks, ...(kind === 'unsupported' ? lacking(line, message) : at(line, message, 'error'))];
  }
}

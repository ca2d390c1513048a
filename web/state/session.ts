import { ProblemError, type RemoteModel } from '../engine/client.ts';
import type { EngineHost } from '../engine/host.ts';
import { invocationOf } from '../engine/invocation.ts';
import { systemOf } from '../engine/system.ts';
import type { Defines, Parameter, Problem, System } from '../engine/types.ts';
import { VERIFY_SECONDS } from '../engine/verify/evidence.ts';
import { browserLanguage, type Language, MESSAGES, type Messages } from '../i18n/index.ts';
import { Machine } from './machine.ts';
import { limitsOf, type Options, QUICK_LIMITS, type ReaderLimits } from './options.ts';
import { Search } from './search.ts';
import type { Snapshot, View } from './snapshot.ts';
import { type Loss, Supervisor } from './supervisor.ts';
import type { Bookmark } from './trace.ts';

const TYPING_PAUSE_MS = 400;
const ASIDE_SECONDS = 10;

export type Theme = 'light' | 'dark' | 'auto';

export interface Notice {
  tone: 'info' | 'bad';
  /** A function, so that it follows a change of language. */
  text: (t: Messages) => string;
  action?: { label: (t: Messages) => string; run: () => void };
}

/** What the user sets and no engine call depends on. */
export interface Settings {
  language: Language;
  theme: Theme;
  view: View;
  /** The file that the editor shows, unless that is the main one. */
  file?: string;
  readOnly: boolean;
  checkAsYouType: boolean;
  options: Options;
  /** Those of them that the reader has set, and which hold for every model. */
  limits: ReaderLimits;
  breakpoints: ReadonlySet<number>;
  watches: readonly string[];
  /** The user's choices of what graph nodes show, by variable key. */
  picks: Readonly<Record<string, boolean>>;
  notice?: Notice;
  /** The latest edit is stored nowhere. */
  isUnsaved: boolean;
}

function noticeOf(loss: Loss): Notice {
  if (loss.cause === 'silent') return { tone: 'info', text: (t) => t.forcedStop };
  return {
    tone: 'bad',
    text: (t) => (loss.cause === 'trapped' ? t.engineTrapped : t.engineMissing)(String(loss.error)),
  };
}

/** As the editor has it. */
const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n');

const trimmed = (defines: Defines): Defines =>
  Object.fromEntries(Object.entries(defines).map(([name, value]) => [name, value.trim()]));

/** Drops a value given for a constant that the user has since rewritten or removed. */
function stillMeant(defines: Defines, before: Parameter[], after: Parameter[]): Defines {
  const kept = ([name]: [string, string]) => {
    const old = before.find((parameter) => parameter.name === name);
    return !old || after.some((parameter) => parameter.name === name && parameter.value === old.value);
  };
  return Object.fromEntries(Object.entries(defines).filter(kept));
}

/**
 * The state of one playground. Components read it, call it, and render again on its `change` event.
 * `edit` is dispatched as well when the user changes the source or a parameter.
 */
export class Session extends EventTarget implements Settings {
  language = browserLanguage();
  theme: Theme = 'auto';
  view: View = 'graph';
  file?: string;
  readOnly = false;
  checkAsYouType = true;
  options: Options = {};
  limits: ReaderLimits = {};
  breakpoints: ReadonlySet<number> = new Set();
  watches: readonly string[] = [];
  picks: Readonly<Record<string, boolean>> = {};
  notice?: Notice;
  isUnsaved = false;

  source = '';
  defines: Defines = {};
  parameters: Parameter[] = [];
  /** As the model last compiled. */
  system?: System;
  problem?: Problem;
  /** The source or a parameter has changed since `problem` was found. */
  isProblemStale = false;
  machine?: Machine;
  /** The source or a parameter has changed since the machine was compiled. */
  stale = false;
  loading = false;
  /** Counts the documents opened, so that the editor starts each with a fresh history. */
  opened = 0;
  readonly host: EngineHost;

  private readonly supervisor: Supervisor;
  /** The trace to replay while there is no machine to hold it. */
  private parked: Bookmark = { labels: [], position: 0 };
  private loads = 0;
  private typing?: ReturnType<typeof setTimeout>;

  constructor(host: EngineHost, settings: Partial<Settings> = {}) {
    super();
    this.host = host;
    this.supervisor = new Supervisor(host, {
      slownessChanged: this.changed,
      closed: () => this.dropMachine(),
      lost: (loss, reload) => void this.restart(noticeOf(loss), reload),
    });
    Object.assign(this, settings);
  }

  get t(): Messages {
    return MESSAGES[this.language];
  }

  /** Whether there is work for Stop to stop. A quick check is over before anyone could. */
  get working(): boolean {
    const search = this.machine?.search;
    const isHunting = this.machine?.sampling.running === true || this.machine?.verification.running === true;
    return (
      isHunting ||
      this.machine?.run.running === true ||
      (search?.running === true && !search.quick) ||
      this.supervisor.busy
    );
  }

  set(settings: Partial<Settings>): void {
    Object.assign(this, settings);
    this.changed();
  }

  snapshot(): Snapshot {
    const { labels, ...place } = this.machine?.trace.bookmark ?? this.parked;
    const { source, defines, options, view } = this;
    return { source, defines, options, view, trace: labels, ...place };
  }

  /** Shows another model and checks it, if it is small. A trace opens as far as it fits. */
  async open(snapshot: Snapshot): Promise<void> {
    const { trace: labels = [], position = labels.length, stop, loopStart, coarse } = snapshot;
    this.dropMachine();
    this.parked = { labels, position, stop, loopStart, coarse };
    this.source = withLineFeeds(snapshot.source);
    this.defines = snapshot.defines ?? {};
    // Limits are the reader's, but a system belongs to its model.
    const given = Object.entries(snapshot.options ?? {}).filter(([, value]) => value !== undefined);
    this.options = { ...this.limits, ...Object.fromEntries(given) };
    if (this.options.files) {
      const files = Object.entries(this.options.files).map(([path, text]) => [path, withLineFeeds(text)]);
      this.options = { ...this.options, files: Object.fromEntries(files) };
    }
    this.file = undefined;
    this.system = undefined;
    this.view = snapshot.view ?? this.view;
    this.parameters = [];
    this.problem = undefined;
    this.opened++;
    this.set({ breakpoints: new Set(), watches: [], picks: {}, notice: undefined, isUnsaved: false });
    await (snapshot.unchecked ? this.ready() : this.checkQuickly());
  }

  /** Without a file, that of the main one. */
  textOf(file: string | undefined): string | undefined {
    return file === undefined ? this.source : this.options.files?.[file];
  }

  edit(text: string, file?: string): void {
    if (text === this.textOf(file)) return;
    if (file === undefined) this.source = text;
    else this.options = { ...this.options, files: { ...this.options.files, [file]: text } };
    this.edited();
  }

  /** For a text that differs in its comments alone, so that all results stand. */
  reword(source: string): void {
    this.source = source;
    this.changed();
  }

  /** An empty value gives the name back to the model. */
  define(name: string, value: string): void {
    const { [name]: _, ...others } = this.defines;
    this.defines = value.trim() === '' ? others : { ...this.defines, [name]: value };
    this.edited();
  }

  /** An absent value gives the option back to the model. */
  configure(options: Options): void {
    this.options = { ...this.options, ...options };
    if ('reduce' in options) this.tune({ reduce: options.reduce });
    this.edited();
  }

  /** For what the reader sets whatever the model. It dispatches `tune`. */
  tune(limits: ReaderLimits, checkAsYouType = this.checkAsYouType): void {
    this.set({ limits: { ...this.limits, ...limits }, options: { ...this.options, ...limits }, checkAsYouType });
    this.dispatchEvent(new Event('tune'));
  }

  /**
   * Checks another model in this session's worker, and frees it after `use`. Rejects with a `ProblemError`.
   * Without `options`, it has this session's input and limits.
   */
  async aside<T>(
    source: string,
    use: (model: RemoteModel, search: Search) => Promise<T>,
    options?: Options,
  ): Promise<T> {
    const client = this.supervisor.connect();
    const used = new Set((await client.parameters(source)).map(({ name }) => name));
    const defines = Object.fromEntries(Object.entries(trimmed(this.defines)).filter(([name]) => used.has(name)));
    const model = await client.compile(source, defines, options ? systemOf(options) : invocationOf(this.options));
    const limits = options ?? this.options;
    try {
      const search = new Search(model, () => {});
      await search.check({ ...limits, maxSeconds: limits.maxSeconds ?? ASIDE_SECONDS });
      return await use(model, search);
    } finally {
      model.free();
    }
  }

  async check(): Promise<void> {
    this.set({ notice: undefined });
    const machine = await this.ready();
    const { source, options, system } = this;
    const [seconds, maxBytes] = [options.maxSeconds ?? VERIFY_SECONDS, (limitsOf(options).maxBytes ?? 0) / 4];
    const task = {
      source,
      defines: trimmed(this.defines),
      options: systemOf(options),
      seconds,
      maxBytes,
      seed: options.seed ?? 0,
    };
    if (system) await machine?.check(this.host, task, system, options);
  }

  /** Turns to the program as this option shrinks it, or to the whole one, and checks that. */
  async shrinkTo(shrink: string | undefined, trace?: Bookmark): Promise<void> {
    this.configure({ shrink });
    this.dropMachine();
    this.parked = trace ?? { labels: [], position: 0 };
    await this.check();
  }

  async keepGoing(): Promise<void> {
    this.set({ notice: undefined });
    await (await this.ready())?.search.keepGoing(this.options);
  }

  async run(): Promise<void> {
    const machine = await this.ready();
    machine?.stepper.pause();
    await machine?.run.start(this.nextSeed(), (notice) => {
      if (!this.stale) this.set({ notice });
    });
  }

  /** For an export that lacks some or all of the trace. */
  warnOfDroppedStart(): void {
    if (this.machine?.trace.isStartDropped) this.set({ notice: { tone: 'info', text: (t) => t.startDroppedHint } });
  }

  async sample(): Promise<void> {
    this.set({ notice: undefined, view: 'outputs' });
    await (await this.ready())?.sampling.start(this.nextSeed());
  }

  async step(): Promise<void> {
    await (await this.ready())?.stepper.step(1);
  }

  /** Shows as stopped at once. A worker that stays silent is replaced. */
  stop(): void {
    if (!this.supervisor.stop(() => this.machine?.halt(), !this.loading)) return;
    this.abandonLoad();
    this.changed();
  }

  /** Ends the worker. A later Check, Run or Step starts another. */
  dispose(): void {
    clearTimeout(this.typing);
    this.supervisor.close();
  }

  private readonly changed = (): void => {
    this.dispatchEvent(new Event('change'));
  };

  private nextSeed(): number {
    return this.options.seed ?? Math.floor(Math.random() * 1e6);
  }

  private edited(): void {
    this.stale = this.isProblemStale = true;
    this.abandonLoad();
    this.machine?.stepper.pause();
    this.machine?.run.stop();
    clearTimeout(this.typing);
    // A large search is not thrown away for a slip of the finger.
    const small = (this.machine?.search.fullStates ?? 0) <= 2 * QUICK_LIMITS.maxStates;
    if (this.checkAsYouType && small) this.typing = setTimeout(() => this.checkQuickly(), TYPING_PAUSE_MS);
    this.set({ notice: undefined });
    this.dispatchEvent(new Event('edit'));
  }

  /** Compiles the source and checks it under small limits. */
  async checkQuickly(): Promise<void> {
    this.supervisor.forgetTraps();
    await (await this.load())?.search.check(this.options, true);
  }

  private async ready(): Promise<Machine | undefined> {
    this.supervisor.forgetTraps();
    return this.machine && !this.stale ? this.machine : this.load();
  }

  /** Compiles the source and replays the trace on it. Gives nothing on a problem, or if overtaken. */
  private async load(): Promise<Machine | undefined> {
    clearTimeout(this.typing);
    const turn = ++this.loads;
    const client = this.supervisor.connectAfter(this.machine);
    this.loading = true;
    this.changed();

    const [{ source }, options] = [this, systemOf(this.options)];
    const parameters = await client.parameters(source);
    const defines = stillMeant(this.defines, this.parameters, parameters);
    const compiled = await client.compile(source, trimmed(defines), options).catch((error: ProblemError) => error);
    const failed = compiled instanceof ProblemError;
    const machine = failed
      ? undefined
      : new Machine(compiled, source, options.files, await compiled.ask('first'), this.changed);
    const system = await machine?.model.ask('options');
    const wanted = this.machine?.trace.bookmark ?? this.parked;
    const mismatch = await machine?.trace.open(wanted);
    if (turn !== this.loads) {
      machine?.dispose();
      return undefined;
    }

    this.loading = false;
    this.problem = failed ? compiled.problem : undefined;
    this.isProblemStale = false;
    // Half-typed code has no parameters to be seen, which is no reason to forget their values.
    if (!failed || parameters.length > 0) Object.assign(this, { parameters, defines });
    if (machine) {
      machine.trace.branches = this.machine?.trace.branches ?? [];
      // A notice with an action may be the only way to undo the edit.
      if (mismatch !== undefined && !this.notice?.action) {
        const label = String(wanted.labels[mismatch]);
        this.notice = { tone: 'info', text: (t) => t.traceMismatch(mismatch + 1, label) };
      }
      this.machine?.dispose();
      this.machine = machine;
      this.system = system;
      this.stale = false;
    }
    this.changed();
    return machine;
  }

  private abandonLoad(): void {
    this.loads++;
    this.loading = false;
  }

  /** Replaces the worker, keeping the text, the trace and what the search had found. */
  private async restart(notice: Notice, reload: boolean): Promise<void> {
    const lost = this.machine?.search;
    const fresh = !this.stale;
    this.supervisor.close();
    this.abandonLoad();
    this.set({ notice });
    const machine = reload ? await this.load() : undefined;
    if (lost && fresh) machine?.search.inherit(lost);
    this.changed();
  }

  private dropMachine(): void {
    const { machine } = this;
    if (!machine) return;
    this.machine = undefined;
    this.parked = machine.trace.bookmark;
    machine.dispose();
    this.supervisor.closeIfHeavy(machine);
  }
}

import type { RemoteModel } from '../engine/client.ts';
import type { DepthProfile } from '../engine/queries.ts';
import type { Limits, Progress, Report } from '../engine/types.ts';
import {
  CHEAP_STATES,
  limitsOf,
  MEMORY_CEILING,
  type Options,
  QUICK_LIMITS,
  quickLimitsOf,
  raised,
  shouldReduce,
} from './options.ts';

/** Short enough that stepping stays quick while a search runs. */
const SLICE_MS = 40;
const NOTIFY_MS = 100;
const DEPTH_BARS = 80;

export type SearchStatus = Progress['status'] | 'idle' | 'stopped';

/** The breadth-first search of one model, driven slice by slice. */
export class Search {
  status: SearchStatus = 'idle';
  progress?: Progress;
  /** How far the search of the full graph had come when a reduced one took over. */
  beforeReducing?: Progress;
  report?: Report;
  depths?: DepthProfile;
  tinted = false;
  /** Nobody asked for it, so it runs under small limits. */
  quick = false;
  /** Grows whenever the engine knows more about states: their depth, or that they are stuck or doomed. */
  revision = 0;
  private limits: Limits = {};
  /** Each start and stop takes the next turn, which ends the loop of the one before. */
  private turn = 0;
  private readonly model: RemoteModel;
  private readonly changed: () => void;

  constructor(model: RemoteModel, changed: () => void) {
    this.model = model;
    this.changed = changed;
  }

  get running(): boolean {
    return this.status === 'searching';
  }

  /** Whether the engine holds a graph, whole or not, to ask about. */
  get hasGraph(): boolean {
    return this.revision > 0;
  }

  get cheap(): boolean {
    return this.fullStates <= CHEAP_STATES;
  }

  /** Of the full graph, which is the one that is drawn, tinted, profiled and queried. */
  get fullStates(): number {
    return (this.beforeReducing ?? this.progress)?.states ?? 0;
  }

  get hasFullGraph(): boolean {
    return (this.beforeReducing ?? this).status === 'complete';
  }

  /** Whether the small limits of a quick check, and none of the user's, ended it. */
  get cutShort(): boolean {
    const { status, limits } = this;
    if (status === 'states') return this.quick && limits.maxStates === QUICK_LIMITS.maxStates;
    return status === 'time' && this.quick && limits.maxSeconds === QUICK_LIMITS.maxSeconds;
  }

  get outOfMemory(): boolean {
    return this.status === 'memory' && this.limits.maxBytes === MEMORY_CEILING;
  }

  async check(options: Options, quick = false): Promise<void> {
    if (['complete', 'unsupported', 'shrunk'].includes(this.status)) return;
    this.quick = quick;
    await this.searchWithin(quick ? quickLimitsOf(options) : limitsOf(options), options);
  }

  async keepGoing(options: Options): Promise<void> {
    if (!this.progress || !this.hasGraph) return this.check(options);
    const asked = limitsOf(options);
    const maxBytes = Math.max(asked.maxBytes ?? 0, this.limits.maxBytes ?? 0);
    this.quick = false;
    await this.searchWithin(raised({ ...asked, maxBytes }, this.progress), options);
  }

  /** Takes effect at once, whether or not the worker answers. */
  stop(status: 'stopped' | 'time' = 'stopped'): void {
    if (!this.running) return;
    const turn = ++this.turn;
    this.status = status;
    this.changed();
    void this.conclude(turn, status);
  }

  /** Keeps what a search had shown before its worker was ended. The graph itself is gone. */
  inherit(lost: Search): void {
    if (lost.status === 'idle') return;
    this.status = 'stopped';
    this.progress = lost.progress;
    this.report = lost.report && { ...lost.report, complete: false, neverFinishes: false, coversShrunk: false };
  }

  async tint(): Promise<void> {
    await this.model.ask('tint');
    this.tinted = true;
    this.revision++;
    this.changed();
  }

  private async searchWithin(limits: Limits, options: Options): Promise<void> {
    const turn = ++this.turn;
    this.limits = limits;
    this.status = 'searching';
    this.tinted = false;
    this.changed();
    for (let notified = performance.now(); ; ) {
      const known = this.progress?.findingCount ?? 0;
      const progress = await this.model.ask('search', limits, SLICE_MS);
      this.progress = progress;
      if (turn !== this.turn) return;
      if (!this.beforeReducing && shouldReduce(options, progress)) {
        this.beforeReducing = progress;
        await this.model.ask('reduce');
        continue;
      }
      if (progress.status !== 'searching') return this.conclude(turn, progress.status);
      if (progress.findingCount > known) this.report = await this.model.ask('report');
      if (performance.now() - notified > NOTIFY_MS) {
        this.depths = await this.model.ask('depthProfile', DEPTH_BARS);
        notified = performance.now();
        this.changed();
      }
      if (turn !== this.turn) return;
    }
  }

  /** The status and its report are shown together, so that no verdict rests on an older report. */
  private async conclude(turn: number, status: SearchStatus): Promise<void> {
    const [report, depths] = await Promise.all([this.model.ask('report'), this.model.ask('depthProfile', DEPTH_BARS)]);
    if (turn !== this.turn) return;
    this.status = report.complete ? 'complete' : status;
    this.report = report;
    this.depths = depths;
    this.revision++;
    this.changed();
    if (report.findings.length > 0 && this.cheap) await this.tint();
  }
}

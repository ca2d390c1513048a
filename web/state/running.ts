import type { RemoteModel } from '../engine/client.ts';
import { canRunOn, reportOfBoth } from '../engine/long-run.ts';
import type { LongRunProgress, PathReport, Run } from '../engine/types.ts';
import type { Messages } from '../i18n/index.ts';
import { RUN_STEP_LIMIT } from './options.ts';
import type { Notice } from './session.ts';
import type { Trace } from './trace.ts';

const SLICE_MS = 100;

function noticeOf({ end, steps }: Run, report: PathReport, seed: number, status?: LongRunProgress['status']): Notice {
  const [finding, lacking] = [report.findings.at(0), report.unsupported.at(0)];
  const found = (t: Messages) => (finding ? t.finding(finding) : lacking && t.unsupported(lacking))?.title;
  const text = (t: Messages): string => {
    if (status === 'ended') return t.longRunEnded(end, steps.length, seed, found(t));
    const ending = t.runEnded(end, steps.length, seed, found(t));
    return status && end === 'limit' ? t.ranOn(ending, status) : ending;
  };
  return { tone: finding ? 'bad' : 'info', text };
}

/** One random run. Its first steps are shown at once, and give way to its last if it ends later. */
export class Running {
  /** It is going on past its first steps. */
  running = false;
  /** It has done so for long enough to take memory. */
  hasRunOn = false;
  /** Each start takes the next turn, which ends the loop of the one before. */
  private turn = 0;
  private readonly model: RemoteModel;
  private readonly trace: Trace;

  constructor(model: RemoteModel, trace: Trace) {
    this.model = model;
    this.trace = trace;
  }

  async start(seed: number, tell: (notice: Notice) => void): Promise<void> {
    const { model, trace } = this;
    const turn = ++this.turn;
    this.running = false;
    const run = await model.ask('run', seed, RUN_STEP_LIMIT);
    trace.replace(run.steps, undefined, trace.origin);
    const { path } = trace;
    await trace.goTo(Infinity);
    const report = await model.ask('reportPath', path);
    if (turn !== this.turn) return;

    let progress: LongRunProgress | undefined;
    if (canRunOn(run, report)) {
      this.running = true;
      await model.ask('beginLongRun', path, seed);
      progress = { status: 'running', used: 0 };
    }
    for (let shown = -1; progress?.status === 'running' && this.running && turn === this.turn; ) {
      const percent = Math.floor(progress.used * 100);
      if (percent > shown) tell({ tone: 'info', text: (t) => t.runningOn(percent) });
      this.hasRunOn ||= percent > 0;
      shown = percent;
      progress = await model.ask('runOn', SLICE_MS);
    }
    if (turn !== this.turn) return;
    let notice = noticeOf(run, report, seed, progress?.status);
    if (progress?.status === 'ended') {
      trace.replace(progress.steps, undefined, progress.start);
      const [last] = await Promise.all([model.ask('reportPath', trace.path), trace.goTo(Infinity)]);
      notice = noticeOf(progress, reportOfBoth(report, last), seed, 'ended');
    }
    if (turn !== this.turn) return;
    this.running = false;
    tell(notice);
  }

  stop(): void {
    this.running = false;
  }
}

import type { RemoteModel } from '../engine/client.ts';
import type { EngineHost } from '../engine/host.ts';
import type { Files } from '../engine/invocation.ts';
import { type Source, sourceOf } from '../engine/source-lines.ts';
import type { StateId, System } from '../engine/types.ts';
import { type Conclusion, conclude, waysFor } from '../engine/verify/evidence.ts';
import type { Task } from '../engine/verify/ways.ts';
import { Explorer } from '../graph/explorer.ts';
import type { Options } from './options.ts';
import { Running } from './running.ts';
import { Sampling } from './sampling.ts';
import { Search } from './search.ts';
import { Stepper } from './stepper.ts';
import { Trace } from './trace.ts';
import { Verification } from './verification.ts';

/** A model that is checked within this time starts no further worker. */
const HEAD_START_MS = 700;

/** A compiled model and everything that holds its state handles. It is replaced as a whole. */
export class Machine implements Source {
  readonly model: RemoteModel;
  /** The text that was compiled, which the editor may since have left behind. */
  readonly lines: Source['lines'];
  readonly locate: Source['locate'];
  readonly search: Search;
  readonly sampling: Sampling;
  readonly verification: Verification;
  readonly trace: Trace;
  readonly stepper: Stepper;
  readonly run: Running;
  readonly explorer: Explorer;
  private concluded?: { inputs: unknown[]; conclusion: Conclusion };

  constructor(model: RemoteModel, source: string, files: Files | undefined, first: StateId, changed: () => void) {
    this.model = model;
    ({ lines: this.lines, locate: this.locate } = sourceOf(source, files));
    this.sampling = new Sampling(model, changed);
    this.verification = new Verification(changed);
    this.trace = new Trace(model, first, changed);
    this.stepper = new Stepper(model, this.trace, changed);
    this.run = new Running(model, this.trace);
    let revision = 0;
    this.search = new Search(model, () => {
      if (revision !== this.search.revision) void this.trace.refresh();
      revision = this.search.revision;
      changed();
    });
    this.explorer = new Explorer(model, this.trace, this.search, changed);
  }

  /** What the search, the samples and the ways beside them come to. */
  get conclusion(): Conclusion {
    const { search, sampling, verification, concluded } = this;
    const inputs = [search.report, search.progress, search.status, sampling.samples, verification.dossier];
    if (concluded?.inputs.every((input, index) => input === inputs[index])) return concluded.conclusion;
    this.concluded = { inputs, conclusion: this.conclude() };
    return this.concluded.conclusion;
  }

  private conclude(): Conclusion {
    const { search, sampling, verification } = this;
    const { report, progress } = search;
    const { hunt, ...others } = verification.dossier;
    // Samples of a shrunk program cannot tell what its cuts have caused.
    const hunts = [hunt, report?.cuts.length ? undefined : sampling.samples].filter((it) => it !== undefined);
    const [findings, unsupported] = [hunts.flatMap((it) => it.findings), hunts.flatMap((it) => it.unsupported)];
    // The report can be older than the progress while the search runs.
    const status = search.status === 'idle' || search.status === 'stopped' ? 'searching' : search.status;
    const listed = report && progress && { way: 'listed' as const, progress: { ...progress, status }, ...report };
    return conclude({ ...others, listed, hunt: { way: 'hunt', runs: hunt?.runs, findings, unsupported } });
  }

  /** Searches the graph, and where that takes a while, tries the other ways beside it. */
  async check(host: EngineHost, task: Task, system: System, options: Options): Promise<void> {
    const { search, verification } = this;
    const ways = options.reduce === 'off' ? [] : waysFor(system);
    const timeUp = (): void => {
      // Nobody waits for outputs once the time is over. A model is written to be searched in full, but a script is not.
      if (this.conclusion.isSettled) this.stopChecking();
      else if (system.isScript) search.stop('time');
    };
    const heard = (): void => {
      // A search that keeps the console would never end.
      if (this.conclusion.isSettled && this.conclusion.basis?.neverFinishes) this.stopChecking();
    };
    const beside = (): void => {
      timer = setTimeout(timeUp, task.seconds * 1000);
      void verification.start(host, task, ways, heard);
    };
    let timer = ways.length > 0 ? setTimeout(() => search.running && beside(), HEAD_START_MS) : undefined;
    await search.check(options);
    clearTimeout(timer);
    if (this.conclusion.isSettled) verification.stop();
  }

  /** Loads a shortest way to a state that the search has reached. */
  async showState(id: StateId): Promise<void> {
    const labels = await this.model.ask('pathTo', id);
    if (labels) await this.trace.open({ labels, position: labels.length });
  }

  /** Ends playing, running, searching and sampling. What they have found stays. */
  halt(): void {
    this.stepper.pause();
    this.run.stop();
    this.sampling.stop();
    this.stopChecking();
  }

  private stopChecking(): void {
    this.search.stop();
    this.verification.stop();
  }

  dispose(): void {
    this.stepper.pause();
    this.verification.stop();
    this.model.free();
  }
}

import type { RemoteModel } from '../engine/client.ts';
import type { StateId } from '../engine/types.ts';
import { Explorer } from '../graph/explorer.ts';
import { Sampling } from './sampling.ts';
import { Search } from './search.ts';
import { Stepper } from './stepper.ts';
import { Trace } from './trace.ts';

/** A compiled model and everything that holds its state handles. It is replaced as a whole. */
export class Machine {
  readonly model: RemoteModel;
  /** The text that was compiled, which the editor may since have left behind. */
  readonly lines: string[];
  readonly search: Search;
  readonly sampling: Sampling;
  readonly trace: Trace;
  readonly stepper: Stepper;
  readonly explorer: Explorer;

  constructor(model: RemoteModel, source: string, first: StateId, changed: () => void) {
    this.model = model;
    this.lines = source.split('\n');
    this.sampling = new Sampling(model, changed);
    this.trace = new Trace(model, first, changed);
    this.stepper = new Stepper(model, this.trace, changed);
    let revision = 0;
    this.search = new Search(model, () => {
      if (revision !== this.search.revision) void this.trace.refresh();
      revision = this.search.revision;
      changed();
    });
    this.explorer = new Explorer(model, this.trace, this.search, changed);
  }

  /** Loads a shortest way to a state that the search has reached. */
  async showState(id: StateId): Promise<void> {
    const labels = await this.model.ask('pathTo', id);
    if (labels) await this.trace.open({ labels, position: labels.length });
  }

  /** Ends playing, searching and sampling. What they have found stays. */
  halt(): void {
    this.stepper.pause();
    this.search.stop();
    this.sampling.stop();
  }

  dispose(): void {
    this.stepper.pause();
    this.model.free();
  }
}

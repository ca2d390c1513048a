import type { RemoteModel } from '../engine/client.ts';
import type { Samples } from '../engine/types.ts';

export const SAMPLED_RUNS = 1000;
const SLICE_MS = 100;

/** Sampled runs of one model, taken slice by slice. */
export class Sampling {
  samples?: Samples;
  seed = 0;
  running = false;
  private readonly model: RemoteModel;
  private readonly changed: () => void;

  constructor(model: RemoteModel, changed: () => void) {
    this.model = model;
    this.changed = changed;
  }

  async start(seed: number): Promise<void> {
    if (this.running) return;
    Object.assign(this, { seed, running: true });
    await this.model.ask('beginSampling', seed);
    while (this.running) {
      const runs = await this.model.ask('sample', SAMPLED_RUNS, SLICE_MS);
      this.samples = await this.model.ask('samples');
      if (runs === undefined || runs >= SAMPLED_RUNS) this.running = false;
      this.changed();
    }
  }

  stop(): void {
    this.running = false;
  }
}

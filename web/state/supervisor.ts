import { EngineClient } from '../engine/client.ts';
import type { EngineHost } from '../engine/host.ts';
import type { Machine } from './machine.ts';

/** How long after Stop a worker may stay silent before it is ended, and its graph with it. */
const STOP_GRACE_MS = 900;
/** WebAssembly memory never shrinks, so a worker that has grown past this is not given another model. */
const REUSE_BYTES = 64 * 2 ** 20;

/** Why a worker had to go. One that is `missing` never got as far as starting the engine. */
export type Loss = { cause: 'silent' } | { cause: 'trapped' | 'missing'; error: unknown };

export interface SupervisorListener {
  slownessChanged(): void;
  /** The worker has ended, and every model in it. */
  closed(): void;
  /** The worker is of no more use. The listener closes it, and loads its model into a new one if `reload`. */
  lost(loss: Loss, reload: boolean): void;
}

const isHeavy = ({ search, sampling, run }: Machine): boolean =>
  search.running || run.hasRunOn || sampling.samples !== undefined || (search.progress?.bytes ?? 0) > REUSE_BYTES;

/** The life cycle of a session's worker: it starts when needed, and ends when it is heavy, slow, silent or broken. */
export class Supervisor {
  private client?: EngineClient;
  private trapped = false;
  private stopping = false;
  private readonly host: EngineHost;
  private readonly listener: SupervisorListener;

  constructor(host: EngineHost, listener: SupervisorListener) {
    this.host = host;
    this.listener = listener;
  }

  /** Whether a call is taking long, and Stop has not been pressed since. */
  get busy(): boolean {
    return this.client?.slow === true && !this.stopping;
  }

  /** The worker, started if there is none. */
  connect(): EngineClient {
    this.client ??= new EngineClient(this.host, {
      slownessChanged: () => this.listener.slownessChanged(),
      failed: (error, started) => this.failed(error, started),
    });
    return this.client;
  }

  /** A worker for the model that takes over from `previous`: a new one, if this one is slow or heavy. */
  connectAfter(previous: Machine | undefined): EngineClient {
    if (this.client?.slow) this.close();
    else if (previous) this.closeIfHeavy(previous);
    return this.connect();
  }

  closeIfHeavy(machine: Machine): void {
    if (isHeavy(machine)) this.close();
  }

  close(): void {
    this.client?.close();
    this.client = undefined;
    this.stopping = false;
    this.listener.closed();
  }

  /**
   * Runs `halt`, and gives the worker a grace period to answer the calls that were made before it.
   * Returns false if there is no worker, or if it is in such a period already.
   */
  stop(halt: () => void, reloadIfSilent: boolean): boolean {
    const { client } = this;
    const answered = client?.caughtUp();
    halt();
    if (!client || this.stopping) return false;
    const timer = setTimeout(() => {
      if (!client.closed) this.listener.lost({ cause: 'silent' }, reloadIfSilent);
    }, STOP_GRACE_MS);
    void answered?.then(() => {
      clearTimeout(timer);
      this.stopping = false;
    });
    this.stopping = true;
    return true;
  }

  /** The user has asked for new work, so the next trap gets a second try again. */
  forgetTraps(): void {
    this.trapped = false;
  }

  private failed(error: unknown, started: boolean): void {
    // What trapped once may trap again while the trace is replayed, so there is one second try.
    const reload = started && !this.trapped;
    this.trapped = true;
    this.listener.lost({ cause: started ? 'trapped' : 'missing', error }, reload);
  }
}

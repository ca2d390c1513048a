import { type Remote, wrap } from 'comlink';
import type { EngineHost } from './host.ts';
import { type Language, languagesFor } from './language.ts';
import type { Questions } from './queries.ts';
import type { SystemOptions } from './system.ts';
import type { Defines, Parameter, Problem } from './types.ts';
import type { Answer, Service } from './worker.ts';

/** A call that has taken this long is worth a Stop button. */
const SLOW_MS = 400;

export class ProblemError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}

function unwrap<T>(answer: Answer<T>): T {
  if ('problem' in answer) throw new ProblemError(answer.problem);
  return answer.value;
}

const never = () => new Promise<never>(() => {});

export interface ClientListener {
  /** The engine trapped or could not start. The client is closed by then. */
  failed(error: unknown, started: boolean): void;
  slownessChanged(): void;
}

/**
 * One worker running the engine. Once it is closed, unanswered calls never settle: whatever waited on
 * them belonged to a model that is gone.
 */
export class EngineClient {
  closed = false;
  private readonly worker: Worker;
  private readonly service: Remote<Service>;
  private readonly host: EngineHost;
  private readonly listener: ClientListener;
  private readonly pending = new Set<Promise<unknown>>();
  private readonly languages = new Set<Language>();
  private ready = Promise.resolve();
  /** No engine is on its way. */
  private started = false;
  private slowCalls = 0;
  private modelCount = 0;

  constructor(host: EngineHost, listener: ClientListener) {
    this.host = host;
    this.listener = listener;
    this.worker = host.createWorker();
    this.worker.addEventListener('error', (event) => this.fail(event.message ?? 'the worker did not load'));
    this.service = wrap<Service>(this.worker);
  }

  get slow(): boolean {
    return !this.closed && this.slowCalls > 0;
  }

  /** Resolves once every call made so far has its answer. */
  async caughtUp(): Promise<void> {
    await Promise.allSettled(this.pending);
  }

  close(): void {
    this.closed = true;
    this.worker.terminate();
  }

  /** Makes later calls wait for the engines that this source needs. */
  prepareFor(source: string): void {
    for (const language of languagesFor(source).filter((it) => !this.languages.has(it))) {
      this.languages.add(language);
      this.ready = this.ready.then(async () => {
        this.started = false;
        await this.service.startEngine(language, await this.host.module(language));
        this.started = true;
      });
    }
  }

  parameters(source: string): Promise<Parameter[]> {
    this.prepareFor(source);
    return this.call((service) => service.parameters(source));
  }

  /** Rejects with a `ProblemError`. */
  async compile(source: string, defines: Defines, options: SystemOptions): Promise<RemoteModel> {
    this.prepareFor(source);
    const id = ++this.modelCount;
    unwrap(await this.call<Answer<void>>((service) => service.compile(id, source, defines, options)));
    return new RemoteModel(this, id);
  }

  async call<T>(send: (service: Remote<Service>) => Promise<T>): Promise<T> {
    if (this.closed) return never();
    const reply = this.ready.then(() => send(this.service));
    let slow = false;
    const timer = setTimeout(() => {
      slow = this.started;
      if (slow) this.countSlow(1);
    }, SLOW_MS);
    this.pending.add(reply);
    try {
      const value = await reply;
      if (!this.closed) return value;
    } catch (error) {
      this.fail(error);
    } finally {
      clearTimeout(timer);
      this.pending.delete(reply);
      if (slow) this.countSlow(-1);
    }
    return never();
  }

  private countSlow(change: number): void {
    this.slowCalls += change;
    this.listener.slownessChanged();
  }

  private fail(error: unknown): void {
    if (this.closed) return;
    this.close();
    this.listener.failed(error, this.started);
  }
}

/** A compiled model in the worker. Once it is freed, its calls never settle either. */
export class RemoteModel {
  private freed = false;
  private readonly client: EngineClient;
  private readonly id: number;

  constructor(client: EngineClient, id: number) {
    this.client = client;
    this.id = id;
  }

  /** Rejects with a `ProblemError` for a bad expression. */
  async ask<K extends keyof Questions>(
    question: K,
    ...args: Parameters<Questions[K]>
  ): Promise<ReturnType<Questions[K]>> {
    if (this.freed) return never();
    const answer = await this.client.call<Answer<unknown>>((service) => service.ask(this.id, question, args));
    return this.freed ? never() : (unwrap(answer) as ReturnType<Questions[K]>);
  }

  free(): void {
    this.freed = true;
    void this.client.call((service) => service.free(this.id));
  }
}

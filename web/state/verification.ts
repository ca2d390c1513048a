import { EngineClient } from '../engine/client.ts';
import type { EngineHost } from '../engine/host.ts';
import type { Dossier } from '../engine/verify/evidence.ts';
import type { Task, WayName } from '../engine/verify/ways.ts';

/** The ways of checking that run beside a machine's own search, each in a worker of its own where there are the cores. */
export class Verification {
  dossier: Dossier = {};
  private readonly clients = new Set<EngineClient>();
  private readonly changed: () => void;

  constructor(changed: () => void) {
    this.changed = changed;
  }

  get running(): boolean {
    return this.clients.size > 0;
  }

  /** Resolves when all have ended of their own accord. `heard` is called at each piece of news. */
  async start(host: EngineHost, task: Task, ways: WayName[], heard: () => void): Promise<void> {
    this.stop();
    // The machine's search and the page need a core each.
    const groups = navigator.hardwareConcurrency >= ways.length + 2 ? ways.map((way) => [way]) : [ways];
    await Promise.all(groups.map((group) => this.run(host, task, group, heard)));
  }

  /** What they have found stays. */
  stop(): void {
    for (const client of this.clients) this.close(client);
  }

  private close(client: EngineClient): void {
    client.close();
    this.clients.delete(client);
    this.changed();
  }

  private async run(host: EngineHost, task: Task, ways: WayName[], heard: () => void): Promise<void> {
    // A worker that fails costs only its own ways.
    const client: EngineClient = new EngineClient(host, { failed: () => this.close(client), slownessChanged() {} });
    this.clients.add(client);
    client.prepareFor(task.source);
    await client.call((service) => service.beginVerifying(task, ways));
    for (;;) {
      const { news, isOver } = await client.call((service) => service.verify());
      if (news) {
        this.dossier = { ...this.dossier, [news.way]: news };
        heard();
        this.changed();
      }
      if (isOver) return this.close(client);
    }
  }
}

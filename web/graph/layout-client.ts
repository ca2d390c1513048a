import { type Remote, wrap } from 'comlink';
import type { EngineHost } from '../engine/host.ts';
import type { Service } from '../engine/worker.ts';
import type { Layout, LayoutRequest } from './layout.ts';

const workers = new WeakMap<EngineHost, Remote<Service>>();

/** Layout has a worker of its own, shared by a host's sessions, so that it never holds up a step or a search. */
export function layoutWorker(host: EngineHost): { layOut(request: LayoutRequest): Promise<Layout> } {
  const worker = workers.get(host) ?? wrap<Service>(host.createWorker());
  workers.set(host, worker);
  return worker;
}

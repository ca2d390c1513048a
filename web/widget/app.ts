/** widget-app.js: the components, the worker and the engine for Python. All of a page's widgets share them. */
import { packedHost } from '../publish/packed-host.ts';
import type { Parts } from '../publish/standalone.ts';
import { handover } from './handover.ts';
import { appOn } from './view.ts';

/** Set by the build. */
declare const PACKED: Pick<Parts, 'worker' | 'engine'>;

const host = packedHost(PACKED, async () => {
  await handover.__tesseraLoadC?.();
  return handover.__tesseraEngineForC;
});
handover.__tesseraApp = appOn(host);

import { startEngine } from '../engine/engines.ts';
import { languagesFor, onceEach } from '../engine/language.ts';

/** The build puts the modules beside the bundle. That for Node replaces this file with `load.node.ts`. */
const load = onceEach((language) =>
  startEngine(
    language,
    language === 'c' ? new URL('./tessera_c_bg.wasm', import.meta.url) : new URL('./tessera_bg.wasm', import.meta.url),
  ),
);

export const loadEngineFor = (source: string): Promise<unknown> => Promise.all(languagesFor(source).map(load));

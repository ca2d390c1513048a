import { readFileSync } from 'node:fs';
import { startEngine } from '../engine/engines.ts';
import { languagesFor, onceEach } from '../engine/language.ts';

/** Node cannot fetch a file. The build puts the modules beside the bundle. */
const load = onceEach((language) => {
  const file = new URL(language === 'c' ? 'tessera_c_bg.wasm' : 'tessera_bg.wasm', import.meta.url);
  return startEngine(language, new WebAssembly.Module(readFileSync(file)));
});

export const loadEngineFor = (source: string): Promise<unknown> => Promise.all(languagesFor(source).map(load));

/** Each language has an engine of its own, with the same functions, so that a visitor downloads only what is needed. */
import * as python from './generated/tessera.js';
import * as c from './generated/tessera_c.js';
import { isSurelyC, type Language, looksLikeC } from './language.ts';

const ENGINES = { python, c };
export type Engine = Pick<typeof python, 'compile' | 'parameters' | 'wantedFiles' | 'setDeadline' | 'cuts'>;

/** Each with its memory. */
export const started = new Map<Engine, WebAssembly.Memory>();

export async function startEngine(language: Language, module: WebAssembly.Module | URL): Promise<void> {
  const engine = ENGINES[language];
  // The other way would make Node load all of `fetch`.
  const { memory } =
    module instanceof URL ? await engine.default({ module_or_path: module }) : engine.initSync({ module });
  started.set(engine, memory);
}

/** These two need the engines of `languagesFor` to be started. */
export const languageOf = (source: string): Language =>
  isSurelyC(source) || (looksLikeC(source) && !python.isPython(source)) ? 'c' : 'python';

export const engineFor = (source: string): Engine => ENGINES[languageOf(source)];

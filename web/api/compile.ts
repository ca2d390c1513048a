import * as engine from '../engine/generated/tessera.js';
import type { SystemOptions } from '../engine/system.ts';
import type { Defines, Model, Problem } from '../engine/types.ts';
import { ModelError } from './model-error.ts';

/** Needs the engine to be loaded. */
export function compile(source: string, defines: Defines, options: SystemOptions): Model {
  try {
    return engine.compile(source, defines, options);
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    const { message, line, failure } = thrown as Problem;
    throw new ModelError(message, line, failure?.traceback);
  }
}

import { engineFor } from '../engine/engines.ts';
import { lineInFile } from '../engine/lines.ts';
import type { SystemOptions } from '../engine/system.ts';
import type { TimeLimit } from '../engine/time-limit.ts';
import type { Defines, Model, Problem } from '../engine/types.ts';
import { ModelError } from './model-error.ts';
import { optionsInForce, publicUnsupported } from './results.ts';
import type { CheckResult, VerifyResult } from './types.ts';

/** The model has no first state, through no fault of its own: it needs something that Tessera lacks, or more time. */
export class Unstarted extends ModelError {
  /** What a check of it comes to. */
  readonly result: CheckResult;

  constructor({ code, message, line, file, failure, options }: Problem) {
    super(message, line && lineInFile(line), failure?.traceback, file);
    const unsupported =
      code === 'unsupported' ? [publicUnsupported({ line: line ?? 1, file, message, trace: [] })] : [];
    const nothing = { states: 0, edges: 0, complete: false, outputCount: 0, outputs: [], findings: [] };
    this.result = { ...nothing, unsupported, ...(options && { options: optionsInForce(options) }) };
  }

  get verified(): VerifyResult {
    return { ...this.result, verdict: 'incomplete', shrunk: [], outputsListed: false };
  }
}

/** Needs its engine to be loaded. */
export function compile(source: string, defines: Defines, options: SystemOptions, limit: TimeLimit): Model {
  try {
    return limit.within(() => engineFor(source).compile(source, defines, options));
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    const problem = thrown as Problem;
    if (problem.code === 'unsupported' || problem.code === 'time') throw new Unstarted(problem);
    const { message, line, failure, file } = problem;
    throw new ModelError(message, line && lineInFile(line), failure?.traceback, file);
  }
}

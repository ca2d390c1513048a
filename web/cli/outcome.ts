import type { CheckResult } from '../api/types.ts';
import type { Finding, Label, Model } from '../engine/types.ts';

/** What a run, a check and samples have in common. */
export interface Outcome {
  findings: Finding[];
  unsupported: CheckResult['unsupported'];
  /** Says which limit was met, if one was. */
  notice?: string;
  /** It was to cover every path, and has not. */
  isIncomplete?: boolean;
  /** A run's path. */
  path?: Label[];
  /** The one on which the traces replay. A program that does not start has none. */
  model?(): Model;
  summary(): CheckResult & Record<string, unknown>;
  text(): Iterable<string>;
  /** Samples have none. */
  graph?(format: 'json' | 'dot'): Iterable<string | Uint8Array>;
}

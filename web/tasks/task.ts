import type { Snapshot } from '../state/snapshot.ts';

export const TASK_KINDS = ['predict', 'schedule', 'fix'] as const;

/** The findings that one finite trace can show. */
export const SCHEDULABLE = [
  'assertion',
  'exception',
  'invariant',
  'at_end',
  'race',
  'memory',
  'undefined',
  'linearizability',
  'deadlock',
  'livelock',
] as const;

export interface Task {
  kind: (typeof TASK_KINDS)[number];
  /** The model as it is handed out. */
  start: Snapshot;
  /** For `fix`: the top-level names whose definitions may change. */
  edit: string[];
  /** For `schedule`: the kind of finding to bring about. Any will do without it. */
  expect?: string;
  /** Each is text or a template. */
  goal?: unknown;
  hint?: unknown;
  solution?: unknown;
  /** For `fix`: definitions that solve it. */
  code?: string;
  /** For `fix`: the student's lines are a submission, for which `atomic()` and the like do nothing. */
  isGraded?: boolean;
  /** For `fix`: definitions that change the model for a second, hidden check, and what a student is told of them. */
  variation?: { code: string; description: string };
}

export const namesIn = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

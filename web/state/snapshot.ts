import type { Defines, Label } from '../engine/types.ts';
import type { Task } from '../tasks/task.ts';
import type { Options } from './options.ts';

export const VIEWS = ['graph', 'timeline', 'memory', 'outputs', 'profile'] as const;
export type View = (typeof VIEWS)[number];

/** What a session shows, as plain data. Only the source is needed to open one. */
export interface Snapshot {
  source: string;
  defines?: Defines;
  options?: Options;
  view?: View;
  trace?: Label[];
  /** Steps taken along `trace`. The default is all of them. */
  position?: number;
  /** Within the step after `position`, the index of the line that is about to run. */
  stop?: number;
  /** For a lasso, the index in `trace` at which the loop begins. */
  loopStart?: number;
  /** The trace was made without fine switch points, so its last step runs on past them. */
  coarse?: boolean;
  /** One that the model is an attempt at. Only a link from a widget has it. */
  task?: Task;
  /** It opens without a check, which would give a task's answer away. No link holds this. */
  unchecked?: boolean;
}

import type { Messages } from '../i18n/index.ts';
import { courseText } from './messages.ts';
import type { LessonProgress } from './progress.ts';

/** How a solved lesson is marked, in the contents and on its task. */
export function tickOf({ done, copied }: LessonProgress, t: Messages): { sign: string; label: string } | undefined {
  if (!done) return undefined;
  const text = courseText(t);
  return copied ? { sign: '○', label: text.copied } : { sign: '✓', label: text.done };
}

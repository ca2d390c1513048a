/** The lessons' texts and the reference. `scripts/course/` makes them from examples/ and docs/. */
import type { Language } from '../i18n/index.ts';
import { unpack } from '../publish/packing.ts';
import { ownContents } from '../publish/standalone.ts';
import type { Task } from '../tasks/task.ts';
import courseUrl from './generated/course.json?url';

/** HTML, in which whatever an author wrote is escaped. `variation` alone is plain text. */
export type LessonText = Record<'intro' | 'question' | 'answer' | 'goal' | 'hint' | 'solution' | 'variation', string>;

export interface TaskSettings {
  kind: Task['kind'];
  /** Absent where it is the lesson's own model. */
  source?: string;
  define: string;
  edit: string;
  expect?: string;
  solution?: string;
  judge?: string;
}

export interface ReferencePage {
  id: string;
  title: string;
  html: string;
}

export type Content = Record<Language, Record<string, LessonText>> & {
  tasks: Record<string, TaskSettings>;
  reference: Record<Language, ReferencePage[]>;
};

export async function loadContent(): Promise<Content> {
  const packed = ownContents()?.parts.course;
  const response = packed ? new Response(await unpack(packed)) : await fetch(courseUrl);
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  return response.json();
}

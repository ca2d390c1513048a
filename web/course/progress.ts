/** What a student has done. Each lesson has a key of its own, so that tabs never write over each other's. */
import * as v from 'valibot';
import { readRecord, storedKeys, writeRecord } from '../page/storage.ts';

const PREFIX = 'tessera:lesson:';
const FORMAT = 'tessera-progress';
const MOST_FILE_BYTES = 4 * 2 ** 20;

const Lesson = v.object({ done: v.optional(v.boolean()), work: v.optional(v.string()) });
const File = v.object({ format: v.literal(FORMAT), version: v.number(), lessons: v.unknown() });

/** `work` is the source as last edited in a task. */
export type LessonProgress = v.InferOutput<typeof Lesson>;

export const progressIn = (id: string): LessonProgress =>
  v.parse(v.fallback(Lesson, {}), readRecord('localStorage', PREFIX + id));

export const recordProgress = (id: string, progress: LessonProgress): boolean =>
  writeRecord('localStorage', PREFIX + id, { ...progressIn(id), ...progress });

export function exportProgress(): Blob {
  const ids = storedKeys('localStorage').flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  const lessons = Object.fromEntries(ids.sort().map((id) => [id, progressIn(id)]));
  return new Blob([JSON.stringify({ format: FORMAT, version: 1, lessons }, null, 2)], { type: 'application/json' });
}

export type Imported = 'imported' | 'notProgress' | 'newerProgress' | 'notStored';

/** Adds to what is here: a lesson stays done, and work that is here stays. */
export async function importProgress(file: Blob): Promise<Imported> {
  try {
    if (file.size > MOST_FILE_BYTES) return 'notProgress';
    const { version, lessons } = v.parse(File, JSON.parse(await file.text()));
    if (version > 1) return 'newerProgress';
    const stored = Object.entries(v.parse(v.record(v.string(), Lesson), lessons)).map(([id, theirs]) => {
      const ours = progressIn(id);
      return recordProgress(id, { done: ours.done || theirs.done, work: ours.work ?? theirs.work });
    });
    return stored.every(Boolean) ? 'imported' : 'notStored';
  } catch {
    return 'notProgress';
  }
}

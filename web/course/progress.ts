/** What a student has done. Each lesson has a key of its own, so that tabs never write over each other's. */
import * as v from 'valibot';
import { keepAsDraft } from '../page/drafts.ts';
import { readRecord, storedKeys, writeRecord } from '../page/storage.ts';

const PREFIX = 'tessera:lesson:';
const FORMAT = 'tessera-progress';
const MOST_FILE_BYTES = 4 * 2 ** 20;

const flag = v.optional(v.boolean());
const Lesson = v.object({
  done: flag,
  /** It has only ever been solved with the given solution. */
  copied: flag,
  /** The solution has been opened. */
  seen: flag,
  /** The source of a `fix` task, as last edited. */
  work: v.optional(v.string()),
  /** The text of a `predict` task, as last typed. */
  prediction: v.optional(v.string()),
  /** When either of those was, in milliseconds since 1970. */
  saved: v.optional(v.number()),
});
const File = v.object({ format: v.literal(FORMAT), version: v.number(), lessons: v.unknown() });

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

/** A student's own solution outranks a copied one, whichever came first. */
export function bestOf(...records: LessonProgress[]): LessonProgress {
  const solved = records.filter(({ done }) => done);
  return solved.length > 0 ? { done: true, copied: solved.every(({ copied }) => copied) || undefined } : {};
}

const differ = ({ work }: LessonProgress, other: LessonProgress): boolean =>
  work !== undefined && other.work !== undefined && work !== other.work;

/** Work without a date counts as the older. Says whether everything was stored. */
function merge(id: string, theirs: LessonProgress): boolean {
  const ours = progressIn(id);
  const [older, newer] = (theirs.saved ?? 0) > (ours.saved ?? 0) ? [ours, theirs] : [theirs, ours];
  if (differ(older, newer) && !keepAsDraft(id, older.work ?? '', older.saved)) return false;
  return recordProgress(id, { ...older, ...newer, ...bestOf(ours, theirs), seen: ours.seen || theirs.seen });
}

export interface Imported {
  result: 'imported' | 'notProgress' | 'newerProgress' | 'notStored';
  /** The lessons that had other work here than in the file. */
  conflicts?: string[];
}

/** Adds to what is here. Of two texts for a lesson the newer stays in it, and the other becomes a draft. */
export async function importProgress(file: Blob): Promise<Imported> {
  try {
    if (file.size > MOST_FILE_BYTES) return { result: 'notProgress' };
    const { version, lessons } = v.parse(File, JSON.parse(await file.text()));
    if (version > 1) return { result: 'newerProgress' };
    const entries = Object.entries(v.parse(v.record(v.string(), Lesson), lessons));
    const conflicts = entries.filter(([id, theirs]) => differ(theirs, progressIn(id))).map(([id]) => id);
    const stored = entries.map(([id, theirs]) => merge(id, theirs));
    return stored.every(Boolean) ? { result: 'imported', conflicts } : { result: 'notStored' };
  } catch {
    return { result: 'notProgress' };
  }
}

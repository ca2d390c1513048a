import { type SystemOptions, systemOf } from '../engine/system.ts';
import type { Defines } from '../engine/types.ts';
import { clip } from '../i18n/text.ts';
import { readRecord, storedKeys, writeRecord } from './storage.ts';

/** Each draft has a key of its own, so that tabs never write over each other's. */
const PREFIX = 'tessera:draft:';

export interface Draft {
  id: string;
  name: string;
  source: string;
  defines: Defines;
  system: SystemOptions;
  /** Tells which exported file it is an edit of. */
  origin?: string;
  /** Milliseconds since 1970. */
  saved: number;
}

export const newDraftId = (): string => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 10)}`;

/** The parameters and options in a stored record. */
export function settingsIn({ defines, system }: Record<string, unknown>): { defines: Defines; options: SystemOptions } {
  const values = Object.entries(defines ?? {}).map(([parameter, value]) => [parameter, String(value)]);
  return { defines: Object.fromEntries(values), options: systemOf(system ?? {}) };
}

export function readDraft(id: string): Draft | undefined {
  const record = readRecord('localStorage', PREFIX + id) ?? {};
  const [{ name, source, origin, saved }, { defines, options }] = [record, settingsIn(record)];
  if (typeof source !== 'string') return undefined;
  return {
    id,
    name: String(name ?? ''),
    source,
    defines,
    system: options,
    origin: origin?.toString(),
    saved: Number(saved) || 0,
  };
}

const DEFINED_NAME = /^(?:(?:async )?def|class|\w[\w *]*)[ *](\w+) ?[(:]/gm;
const PREAMBLE = /^(#|\/\/) ?(include|tessera|!|-\*-)|^(import|from) |^def main|^int main|^$/;

/** Its name, or else its opening comment, what it defines, or its first line that does anything. */
export function titleOf({ name, source }: Pick<Draft, 'name' | 'source'>): string {
  const start = source.slice(0, 5000);
  const line =
    start
      .split('\n')
      .map((it) => it.trim())
      .find((it) => !PREAMBLE.test(it)) ?? '';
  const comment = /^(?:# |\/\/|\/\*+|""")\s*(.+?)\s*(?:\*\/|""")?$/.exec(line)?.[1];
  const defined = [...start.matchAll(DEFINED_NAME)].map((it) => it[1]).filter((it) => it !== 'main');
  return name || clip(comment ?? (defined.join(', ') || line), 40);
}

export const writeDraft = ({ id, ...record }: Draft): boolean => writeRecord('localStorage', PREFIX + id, record);

export const deleteDraft = (id: string): boolean => writeRecord('localStorage', PREFIX + id);

/** Makes a draft of a text that is about to be replaced, unless one has it already. Says whether it is safe. */
export function keepAsDraft(name: string, source: string, saved = Date.now()): boolean {
  if (listDrafts().some((draft) => draft.source === source)) return true;
  return writeDraft({ id: newDraftId(), name, source, defines: {}, system: {}, saved });
}

/** Newest first. */
export function listDrafts(): Draft[] {
  return storedKeys('localStorage')
    .flatMap((key) => (key.startsWith(PREFIX) ? (readDraft(key.slice(PREFIX.length)) ?? []) : []))
    .sort((a, b) => b.saved - a.saved);
}

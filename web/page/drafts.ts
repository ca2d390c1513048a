import { type SystemOptions, systemOf } from '../engine/system.ts';
import type { Defines } from '../engine/types.ts';
import { readRecord, storedKeys, writeRecord } from './storage.ts';

/** Each draft has a key of its own, so that tabs never write over each other's. */
const PREFIX = 'tessera:draft:';

export interface Draft {
  id: string;
  name: string;
  source: string;
  defines: Defines;
  system: SystemOptions;
  /** Milliseconds since 1970. */
  saved: number;
}

export const newDraftId = (): string => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 10)}`;

export function readDraft(id: string): Draft | undefined {
  const { name, source, defines, system, saved } = readRecord('localStorage', PREFIX + id) ?? {};
  if (typeof source !== 'string') return undefined;
  const values = Object.entries(defines ?? {}).map(([parameter, value]) => [parameter, String(value)]);
  return {
    id,
    name: String(name ?? ''),
    source,
    defines: Object.fromEntries(values),
    system: systemOf(system ?? {}),
    saved: Number(saved) || 0,
  };
}

export const writeDraft = ({ id, ...record }: Draft): boolean => writeRecord('localStorage', PREFIX + id, record);

export const deleteDraft = (id: string): boolean => writeRecord('localStorage', PREFIX + id);

/** Newest first. */
export function listDrafts(): Draft[] {
  return storedKeys('localStorage')
    .flatMap((key) => (key.startsWith(PREFIX) ? (readDraft(key.slice(PREFIX.length)) ?? []) : []))
    .sort((a, b) => b.saved - a.saved);
}

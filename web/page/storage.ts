/** Versioned records in the browser's storage, which may be missing, full, or written by a newer version. */

const VERSION = 1;

export type Area = 'localStorage' | 'sessionStorage';

export function readRecord(area: Area, key: string): Record<string, unknown> | undefined {
  try {
    const record = JSON.parse(window[area].getItem(key) ?? 'null');
    return record?.version === VERSION ? record : undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it was stored. Without a record, the key is removed. */
export function writeRecord(area: Area, key: string, record?: object): boolean {
  try {
    if (record) window[area].setItem(key, JSON.stringify({ version: VERSION, ...record }));
    else window[area].removeItem(key);
    return true;
  } catch {
    return false;
  }
}

export function storedKeys(area: Area): string[] {
  try {
    return Object.keys(window[area]);
  } catch {
    return [];
  }
}

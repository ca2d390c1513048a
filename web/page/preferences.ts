import { isLanguage } from '../i18n/index.ts';
import type { Session, Settings } from '../state/session.ts';
import { readRecord, writeRecord } from './storage.ts';

const KEY = 'tessera:preferences';

type Preferences = Partial<Pick<Settings, 'language' | 'theme'>>;

/** Only what the user has chosen. The rest follows the browser. */
export function readPreferences(): Preferences {
  const { language, theme } = readRecord('localStorage', KEY) ?? {};
  return { ...(isLanguage(language) && { language }), ...((theme === 'light' || theme === 'dark') && { theme }) };
}

export function prefer(session: Session, preferences: Preferences): void {
  writeRecord('localStorage', KEY, { ...readPreferences(), ...preferences });
  session.set(preferences);
}

import { isLanguage } from '../i18n/index.ts';
import type { ReaderLimits } from '../state/options.ts';
import type { Session, Settings } from '../state/session.ts';
import { readRecord, writeRecord } from './storage.ts';

const KEY = 'tessera:preferences';

type Preferences = Partial<Pick<Settings, 'language' | 'theme' | 'limits' | 'checkAsYouType'>>;

function limitsIn({ reduce, ...rest }: Record<string, unknown>): ReaderLimits {
  const numbers = ['maxStates', 'maxSeconds', 'memoryMb', 'seed'].filter((name) => Number.isFinite(rest[name]));
  return {
    ...Object.fromEntries(numbers.map((name) => [name, rest[name]])),
    ...((reduce === 'on' || reduce === 'off') && { reduce }),
  };
}

/** Only what the user has chosen. The rest follows the browser. */
export function readPreferences(): Preferences {
  const { language, theme, limits, checkAsYouType } = readRecord('localStorage', KEY) ?? {};
  return {
    ...(isLanguage(language) && { language }),
    ...((theme === 'light' || theme === 'dark') && { theme }),
    ...(checkAsYouType === false && { checkAsYouType }),
    limits: limitsIn(Object(limits)),
  };
}

export function prefer(session: Session, preferences: Preferences): void {
  writeRecord('localStorage', KEY, { ...readPreferences(), ...preferences });
  session.set(preferences);
}

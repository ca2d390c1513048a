import type { Language, Messages } from './index.ts';

/** For the texts of a part that loads on demand: gives those in the language of the page's own. */
export const translated =
  <T>(texts: Record<Language, T>) =>
  (t: Messages): T =>
    texts[t.locale.split('-')[0] as Language];

import { en } from './en.ts';
import { zh } from './zh.ts';

/** Every text on the page. English sets the shape, and the compiler holds the other languages to it. */
export type Messages = typeof en;

export const MESSAGES = { en, zh } satisfies Record<string, Messages>;

export type Language = keyof typeof MESSAGES;

export const isLanguage = (code: unknown): code is Language =>
  typeof code === 'string' && Object.hasOwn(MESSAGES, code);

/** The first of the browser's languages that the page speaks. */
export function browserLanguage(): Language {
  return navigator.languages.map((tag) => tag.split('-')[0].toLowerCase()).find(isLanguage) ?? 'en';
}

/** What the editor does for the language of a file. */
import { closeBrackets } from '@codemirror/autocomplete';
import { python } from '@codemirror/lang-python';
import { bracketMatching, indentOnInput, StreamLanguage } from '@codemirror/language';
import { c } from '@codemirror/legacy-modes/mode/clike';
import type { Extension } from '@codemirror/state';
import { isCFile, type Language, looksLikeC } from '../engine/language.ts';
import type { Messages } from '../i18n/index.ts';
import { assistance } from './assistance.ts';

/** A data file has none. The main file has no name. */
export function languageOfFile(file: string | undefined, text: string): Language | undefined {
  if (file === undefined ? looksLikeC(text) : isCFile(file)) return 'c';
  return file?.endsWith('.py') === false ? undefined : 'python';
}

export function supportFor(language: Language | undefined, messages: () => Messages): Extension {
  if (!language) return [];
  const own = language === 'c' ? StreamLanguage.define(c) : [python(), assistance(messages)];
  return [own, indentOnInput(), bracketMatching(), closeBrackets()];
}

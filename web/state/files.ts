/** Changes to the files beside a session's main one. */
import { looksLikeC } from '../engine/language.ts';
import { lineInFile } from '../engine/lines.ts';
import type { Session } from './session.ts';

const MODULE_PATH = /^(?:[\p{L}_][\p{L}\p{N}_]*\/)*[\p{L}_][\p{L}\p{N}_]*\.py$/u;

const isPlainName = (name: string): boolean => !/^\.{0,2}$|\p{Cc}/u.test(name);

/** A Python file needs a name that an import can spell. */
export const isFilePath = (path: string): boolean =>
  path.endsWith('.py') ? MODULE_PATH.test(path) : path.split('/').every(isPlainName);

const usualExtension = ({ source }: Session): string => (looksLikeC(source) ? '.h' : '.py');

/** A name without a dot is a module's, or a header's. */
export const pathFor = (session: Session, typed: string): string =>
  typed.includes('.') ? typed.replace(/^\.\//, '') : typed + usualExtension(session);

/** The numbers of other files' lines depend on their order, so only the main file's breakpoints stay. */
function replaceFiles(session: Session, entries: [string, string][], file: string | undefined): void {
  session.set({ file, breakpoints: new Set([...session.breakpoints].filter((line) => line === lineInFile(line))) });
  session.configure({ files: entries.length > 0 ? Object.fromEntries(entries) : undefined });
}

function freeName(session: Session): string {
  let number = 1;
  const name = (): string => `helper${number === 1 ? '' : number}${usualExtension(session)}`;
  while (Object.hasOwn(session.options.files ?? {}, name())) number++;
  return name();
}

/** Shows it too. One that is there already keeps its text. */
export function addFile(session: Session, file = freeName(session), text = ''): void {
  session.edit(session.options.files?.[file] ?? text, file);
  session.set({ file });
}

export function renameFile(session: Session, from: string, to: string): void {
  const entries = Object.entries(session.options.files ?? {});
  session.set({ file: to });
  session.configure({ files: Object.fromEntries(entries.map(([path, text]) => [path === from ? to : path, text])) });
}

export function removeFile(session: Session, file: string): void {
  const { [file]: text, ...others } = session.options.files ?? {};
  // An earlier removal can still be undone after this one is.
  const earlier = session.notice?.action && session.notice;
  const undo = (): void => {
    addFile(session, file, text);
    session.set({ notice: earlier });
  };
  replaceFiles(session, Object.entries(others), undefined);
  session.set({
    notice: {
      tone: 'info',
      text: (t) => t.fileRemoved(file),
      action: { label: (t) => t.undo, run: undo },
    },
  });
}

/** Which of a model's top-level statements are the task's, and which the student's. */
import { looksLikeC } from '../engine/language.ts';
import { cStatements } from './c-statements.ts';
import { pythonStatements } from './python-statements.ts';
import type { Statement } from './statement.ts';

const OPTION_LINES = /^[ \t]*(?:#|\/\/)[ \t]*tessera[ \t]*[:：].*$/gm;

export const optionLinesOf = (source: string): string[] => source.match(OPTION_LINES) ?? [];

/** A fragment, or an edit, is in the language of its `model`. */
export const statementsOf = (text: string, model = text): Statement[] =>
  looksLikeC(model) ? cStatements(text) : pythonStatements(text);

export const mentions = (source: string, name: string): boolean =>
  statementsOf(source).some(({ names }) => names.includes(name));

interface Division {
  /** The statements of the original that may not change. */
  kept: Statement[];
  /** Those of them that the edit lacks. */
  missing: Statement[];
  /** All others of the edit. */
  submitted: Statement[];
}

export function divide(original: string, edited: string, editable: string[]): Division {
  const kept = statementsOf(original).filter(({ name }) => !editable.includes(name));
  const submitted = statementsOf(edited, original);
  const missing = [];
  for (const statement of kept) {
    const at = submitted.findIndex(({ shape }) => shape === statement.shape);
    if (at < 0) missing.push(statement);
    else submitted.splice(at, 1);
  }
  return { kept, missing, submitted };
}

/** The names that a submitted statement would give another meaning in the kept ones. */
function overriddenBy(statement: Statement, kept: Statement[]): string[] {
  const isTaken = (name: string): boolean =>
    kept.some(({ binds, uses, globals }) => binds.has(name) || uses.has(name) || globals.has(name));
  const isVariable = (name: string): boolean =>
    name !== name.toUpperCase() &&
    kept.some(({ kind, binds, globals }) => globals.has(name) || (kind === 'variable' && binds.has(name)));
  const meansTheSame = (name: string, path?: string): boolean =>
    path !== undefined &&
    (kept.some(({ binds }) => binds.has(name))
      ? kept.some(({ binds }) => binds.get(name) === path)
      : [`mosaic.${name}`, `sys.${name}`].includes(path));
  const isReached = (macro: string): boolean =>
    /^(#|NDEBUG$)/.test(macro) || kept.some(({ names }) => names.includes(macro));
  const { kind, name, binds, uses, globals, macros } = statement;
  return [
    ...[...binds].filter(([bound, path]) => isTaken(bound) && !meansTheSame(bound, path)).map(([bound]) => bound),
    ...[...globals].filter((assigned) => isTaken(assigned) && !isVariable(assigned)),
    ...macros.filter(isReached),
    // Such as `LIMITS.clear()`.
    ...(kind !== 'definition' && uses.has(name) && isTaken(name) ? [name] : []),
  ];
}

/** The first thing that `edited` changes, removes or overrides outside `editable`. New helpers and imports are welcome. */
export function firstForbiddenChange(original: string, edited: string, editable: string[]): string | undefined {
  const options = (source: string): string => optionLinesOf(source).join().replace(/\s/g, '');
  if (options(original) !== options(edited)) return looksLikeC(original) ? '// tessera:' : '# tessera:';
  const { kept, missing, submitted } = divide(original, edited, editable);
  const overridden = submitted.flatMap((statement) => overriddenBy(statement, kept));
  return missing[0]?.name ?? overridden.find((name) => !editable.includes(name));
}

/** `source`, with the definitions in `code` in place of those with their names. New ones go before the first of these. */
export function withDefinitions(source: string, code: string): string {
  const olds = statementsOf(source);
  const oldOf = ({ kind, name, shape }: Statement): Statement | undefined =>
    olds.find((old) =>
      kind === 'import' ? old.shape === shape : old.name === name && old.kind !== 'import' && old.binds.has(name),
    );
  const news = statementsOf(code, source).map((it) => ({ ...it, text: code.slice(it.from, it.to), old: oldOf(it) }));
  const starts = news.flatMap(({ kind, old }) => (old && kind !== 'import' ? old.from : []));
  const included = Math.max(0, ...news.flatMap(({ kind, old }) => (old && kind === 'import' ? old.to : [])));
  const edits = news.map(({ kind, text, old }) => {
    if (old) return { from: old.from, to: old.to, text, isNew: false };
    // A macro must not rewrite the declarations in the headers that it builds on.
    if (kind === 'directive' && included > 0) return { from: included, to: included, text: `\n${text}`, isNew: true };
    const isHeading = kind === 'import' || kind === 'directive';
    const from = isHeading || starts.length === 0 ? 0 : Math.min(...starts);
    return { from, to: from, text: text + (isHeading ? '\n' : '\n\n'), isNew: true };
  });
  return edits
    .sort((one, other) => one.from - other.from || Number(other.isNew) - Number(one.isNew))
    .reduceRight((result, { from, to, text }) => result.slice(0, from) + text + result.slice(to), source);
}

/** Whether `source` has all the statements of `code`. */
export const includesDefinitions = (source: string, code: string): boolean => {
  const shapes = statementsOf(source).map(({ shape }) => shape);
  return statementsOf(code, source).every(({ shape }) => shapes.includes(shape));
};

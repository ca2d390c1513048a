/** A model's top-level statements, compared by their syntax, so that comments and spacing do not count. */
import { pythonLanguage } from '@codemirror/lang-python';

type Node = ReturnType<typeof pythonLanguage.parser.parse>['topNode'];

interface Statement {
  /** What it defines or changes. */
  name: string;
  shape: string;
  /** Every name in it. */
  names: string[];
  isImport: boolean;
  from: number;
  to: number;
}

const OPTION_LINES = /^[ \t]*#[ \t]*tessera[ \t]*[:：].*$/gm;

function childrenOf(node: Node): Node[] {
  const children = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children.filter(({ name }) => name !== 'Comment');
}

function statementsOf(source: string): Statement[] {
  const textOf = (node: Node): string => source.slice(node.from, node.to);
  const isLeaf = (node: Node): boolean => !node.firstChild || node.name.endsWith('String');
  const shapeOf = (node: Node): unknown => (isLeaf(node) ? textOf(node) : childrenOf(node).map(shapeOf));
  const namesOf = (node: Node): string[] =>
    node.name === 'VariableName' ? [textOf(node)] : childrenOf(node).flatMap(namesOf);
  return childrenOf(pythonLanguage.parser.parse(source).topNode).map((node) => ({
    name: namesOf(node.name === 'DecoratedStatement' ? (node.lastChild ?? node) : node)[0] ?? '',
    shape: JSON.stringify(shapeOf(node)),
    names: namesOf(node),
    isImport: node.name === 'ImportStatement',
    from: node.from,
    to: node.from + textOf(node).trimEnd().length,
  }));
}

/** The first thing that `edited` changes, removes or overrides outside `editable`. New helpers and imports are welcome. */
export function firstForbiddenChange(original: string, edited: string, editable: string[]): string | undefined {
  const optionLines = (source: string): string => (source.match(OPTION_LINES) ?? []).join().replace(/\s/g, '');
  if (optionLines(original) !== optionLines(edited)) return '# tessera:';
  const kept = statementsOf(original).filter(({ name }) => !editable.includes(name));
  const others = statementsOf(edited);
  for (const { name, shape } of kept) {
    const at = others.findIndex((other) => other.shape === shape);
    if (at < 0) return name;
    others.splice(at, 1);
  }
  const taken = new Set(kept.flatMap(({ names }) => names));
  return others.find(({ name, isImport }) => !isImport && taken.has(name) && !editable.includes(name))?.name;
}

/** `source`, with the definitions in `code` in place of those with their names. */
export function withDefinitions(source: string, code: string): string {
  return statementsOf(code).reduce((text, { name, from, to }) => {
    const old = statementsOf(text).find((statement) => statement.name === name);
    const definition = code.slice(from, to);
    return old ? text.slice(0, old.from) + definition + text.slice(old.to) : `${definition}\n\n${text}`;
  }, source);
}

export const mentions = (source: string, name: string): boolean =>
  statementsOf(source).some(({ names }) => names.includes(name));

/** Python's top-level statements, and the names that they bind and use, from the editor's syntax tree. */
import { pythonLanguage } from '@codemirror/lang-python';
import type { Statement } from './statement.ts';

type Node = ReturnType<typeof pythonLanguage.parser.parse>['topNode'];
type Names = Pick<Statement, 'binds' | 'uses' | 'globals'>;

const SCOPE = /^(FunctionDefinition|ClassDefinition|LambdaExpression|\w*ComprehensionExpression)$/;
const UNPACKING = /^(Tuple|Array|Parenthesized)Expression$/;
const KINDS: Record<string, Statement['kind']> = {
  FunctionDefinition: 'definition',
  ClassDefinition: 'definition',
  DecoratedStatement: 'definition',
  AssignStatement: 'variable',
  ImportStatement: 'import',
};

function childrenOf(node: Node): Node[] {
  const children = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children.filter(({ name }) => name !== 'Comment');
}

/** Whether a name, or a pattern of names, is given a value where it stands. */
function isTarget(node: Node): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (UNPACKING.test(parent.name)) return isTarget(parent);
  const siblings = childrenOf(parent).map(({ name, from }) => ({ name, isBefore: from < node.from }));
  const before = siblings.filter(({ isBefore }) => isBefore).map(({ name }) => name);
  const after = siblings.slice(before.length + 1).map(({ name }) => name);
  if (['as', 'def', 'class'].includes(before.at(-1) ?? '') || before.lastIndexOf('for') > before.lastIndexOf('in'))
    return true;
  if (parent.name === 'AssignStatement') return after.includes('AssignOp');
  if (parent.name === 'ParamList') return before.at(-1) !== 'AssignOp';
  if (parent.name === 'UpdateStatement' || parent.name === 'NamedExpression') return before.length === 0;
  return parent.name === 'DeleteStatement' || parent.name === 'CapturePattern';
}

/** Each name, with the path of what it stands for. */
function importedBy(words: string[]): [string, string][] {
  const at = words.indexOf('import');
  const from = at > 0 ? `${words.slice(1, at).join('')}.` : '';
  const clauses = words.slice(at + 1).filter((word) => !'()*'.includes(word));
  return clauses
    .join(' ')
    .split(',')
    .flatMap((clause): [string, string][] => {
      const [path, alias] = clause.split(' as ').map((part) => part.replaceAll(' ', ''));
      const [first] = path.split('.');
      return path ? [alias ? [alias, from + path] : [first, from + first]] : [];
    });
}

export function pythonStatements(source: string): Statement[] {
  const textOf = (node: Node): string => source.slice(node.from, node.to);
  const isLeaf = (node: Node): boolean => !node.firstChild || node.name.endsWith('String');
  const shapeOf = (node: Node): unknown => (isLeaf(node) ? textOf(node) : childrenOf(node).map(shapeOf));
  const namesOf = (node: Node): string[] =>
    node.name === 'VariableName' ? [textOf(node)] : childrenOf(node).flatMap(namesOf);

  function gather(node: Node, found: Names): Names {
    const children = childrenOf(node);
    if (node.name === 'VariableName') {
      const isKeyword = node.parent?.name === 'ArgList' && node.nextSibling?.name === 'AssignOp';
      if (isTarget(node)) found.binds.set(textOf(node), undefined);
      else if (!isKeyword) found.uses.add(textOf(node));
    } else if (node.name === 'ImportStatement') {
      for (const [name, path] of importedBy(children.map(textOf))) found.binds.set(name, path);
    } else if (node.name === 'ScopeStatement') {
      for (const name of children[0].name === 'global' ? namesOf(node) : []) found.globals.add(name);
    } else if (SCOPE.test(node.name)) {
      const own = node.name.endsWith('Definition') ? children.find(({ name }) => name === 'VariableName') : undefined;
      const inner: Names = { binds: new Map(), uses: new Set(), globals: new Set() };
      for (const child of children) gather(child, child === own ? found : inner);
      // A method does not see the names of its class.
      const hides = (name: string): boolean => node.name !== 'ClassDefinition' && inner.binds.has(name);
      for (const name of inner.uses) if (!hides(name) || inner.globals.has(name)) found.uses.add(name);
      for (const name of inner.globals) found.globals.add(name);
    } else for (const child of children) gather(child, found);
    return found;
  }

  return childrenOf(pythonLanguage.parser.parse(source).topNode).map((node) => ({
    name: namesOf(node.name === 'DecoratedStatement' ? (node.lastChild ?? node) : node)[0] ?? '',
    shape: JSON.stringify(shapeOf(node)),
    kind: KINDS[node.name] ?? 'other',
    ...gather(node, { binds: new Map(), uses: new Set(), globals: new Set() }),
    macros: [],
    names: namesOf(node),
    from: node.from,
    to: node.from + textOf(node).trimEnd().length,
  }));
}

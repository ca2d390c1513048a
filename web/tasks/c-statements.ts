/** C's top-level declarations and directives, before preprocessing. Tokens and brackets are enough to part them. */
import type { Statement } from './statement.ts';

interface Token {
  text: string;
  from: number;
  /** How many brackets of any kind stand round it. */
  depth: number;
}

const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const TOKEN = new RegExp(
  [COMMENT, /#(?:\\\n|\/(?![/*])|[^\n/])*/, /"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'/, /\w+|\S/]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const NAME = /^[A-Za-z_]\w*$/;

function tokensOf(source: string): Token[] {
  let depth = 0;
  return [...source.matchAll(TOKEN)].flatMap(({ 0: text, index: from }) => {
    if (/^\/[/*]/.test(text)) return [];
    if (/^[)\]}]/.test(text)) depth = Math.max(0, depth - 1);
    return { text: text.trimEnd(), from, depth: /^[([{]/.test(text) ? depth++ : depth };
  });
}

/** A function's body follows its parameters. Other braces have a `;` still to come. */
function isWhole(tokens: Token[]): boolean {
  const { text, depth } = tokens[tokens.length - 1];
  if (depth > 0 || text.startsWith('#')) return tokens.length === 1;
  if (text !== '}') return text === ';';
  const outer = tokens.filter((it) => it.depth === 0).map((it) => it.text);
  return outer.at(-3) === ')' && !outer.includes('=');
}

/** What a declaration names, outside its initialisers. A bare `struct` has its tag. */
function declaredBy(tokens: Token[]): string[] {
  const outer = tokens.filter(({ depth }) => depth === 0).map(({ text }) => text);
  const before = (followers: string): string[] =>
    outer.filter(
      (text, at) =>
        NAME.test(text) &&
        !text.startsWith('__attribute') &&
        followers.includes(outer[at + 1]) &&
        outer.lastIndexOf('=', at) <= outer.lastIndexOf(',', at),
    );
  const declared = before('([=,;');
  return declared.length > 0 ? declared : before('{');
}

/** Any directive but `#include` and `#define` could change how the rest is read, so it stands for itself. */
function macrosOf({ text }: Token): string[] {
  const [, directive, name] = /^#\s*(\w*)\s*(\w*)/.exec(text) ?? [];
  if (directive === undefined || directive === 'include') return [];
  return [directive === 'define' ? name : `#${directive}`];
}

function statementOf(tokens: Token[]): Statement {
  const [first, last] = [tokens[0], tokens[tokens.length - 1]];
  const isDirective = first.text.startsWith('#');
  const macros = tokens.flatMap(macrosOf);
  const declared = isDirective ? macros : declaredBy(tokens);
  const words = isDirective ? (first.text.match(/\w+|\S/g) ?? []) : tokens.map(({ text }) => text);
  const isPrototype = words.slice(-2).join('') === ');' && !words.includes('=');
  return {
    name: declared[0] ?? first.text,
    shape: words.join(' '),
    kind: isDirective ? (macros.length > 0 ? 'directive' : 'import') : 'definition',
    binds: new Map(isPrototype ? [] : declared.map((it) => [it, undefined])),
    uses: new Set(words.filter((word, at) => NAME.test(word) && words[at + 1] === '(')),
    globals: new Set(),
    macros,
    names: words.filter((word) => NAME.test(word)),
    from: first.from,
    to: last.from + last.text.length,
  };
}

export function cStatements(source: string): Statement[] {
  const groups: Token[][] = [[]];
  for (const token of tokensOf(source)) {
    const group = groups[groups.length - 1];
    group.push(token);
    if (isWhole(group)) groups.push([]);
  }
  return groups.filter(({ length }) => length > 0).map(statementOf);
}

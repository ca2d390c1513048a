/** Completion and hover help for system calls, decorators and heap attributes. */
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  ifNotIn,
  moveCompletionSelection,
} from '@codemirror/autocomplete';
import { pythonLanguage } from '@codemirror/lang-python';
import { type Extension, Prec, type Text } from '@codemirror/state';
import { type EditorView, hoverTooltip, keymap, type Tooltip } from '@codemirror/view';
import type { Messages } from '../i18n/index.ts';
import { DECORATORS, isDecorator, isSystemCall, SYSTEM_CALLS, type SystemCall } from './vocabulary.ts';

const NAME = /^[\p{ID_Continue}]*$/u;
const HEAP_ATTRIBUTE = /\bheap\.(\p{ID_Continue}+)(\s*(?:[-+*/%|&^]|\/\/)?=(?!=))?/gu;

/** Each attribute of `heap` in the source, with the lines that assign it. */
function heapAttributes(doc: Text, except = -1): Map<string, number[]> {
  const attributes = new Map<string, number[]>();
  for (const { 1: name, 2: assigned, index } of doc.toString().matchAll(HEAP_ATTRIBUTE)) {
    if (index === except) continue;
    attributes.set(name, [...(attributes.get(name) ?? []), ...(assigned ? [doc.lineAt(index).number] : [])]);
  }
  return attributes;
}

function complete(context: CompletionContext, t: Messages): CompletionResult | null {
  const attribute = context.matchBefore(/\bheap\.[\w\u0080-\uffff]*/);
  if (attribute) {
    const known = [...heapAttributes(context.state.doc, attribute.from)];
    const options = known.map(([label, lines]) => ({ label, type: 'property', info: t.heapAttribute(lines) }));
    return { from: attribute.from + 'heap.'.length, options, validFor: NAME };
  }
  const decorator = context.matchBefore(/^\s*@\w*/);
  if (decorator) {
    const options = DECORATORS.map((label) => ({ label, type: 'keyword', info: t.help[label], boost: 9 }));
    return { from: decorator.from + decorator.text.indexOf('@') + 1, options, validFor: NAME };
  }
  const word = context.matchBefore(/[.\w]+/);
  if (word ? word.text.includes('.') : !context.explicit) return null;
  const calls = (Object.keys(SYSTEM_CALLS) as SystemCall[]).map((label) => {
    const detail = SYSTEM_CALLS[label];
    return {
      label,
      detail,
      type: 'function',
      info: t.help[label],
      apply: detail === '()' ? `${label}()` : label,
      boost: 9,
    };
  });
  return {
    from: word?.from ?? context.pos,
    options: [...calls, { label: 'heap', type: 'variable', info: t.help.heap }],
    validFor: NAME,
  };
}

function helpAt({ state }: EditorView, position: number, t: Messages): Tooltip | null {
  const word = state.wordAt(position);
  if (!word) return null;
  const name = state.sliceDoc(word.from, word.to);
  const before = state.sliceDoc(state.doc.lineAt(word.from).from, word.from);
  const tooltip = (signature: string, help: string): Tooltip => {
    const dom = Object.assign(document.createElement('div'), { className: 'help' });
    dom.append(Object.assign(document.createElement('code'), { textContent: signature }), help);
    return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
  };
  if (/\bheap\.$/.test(before))
    return tooltip(`heap.${name}`, t.heapAttribute(heapAttributes(state.doc).get(name) ?? []));
  if (isSystemCall(name)) return tooltip(name + SYSTEM_CALLS[name], t.help[name]);
  if (before.endsWith('@') && isDecorator(name)) return tooltip(`@${name}`, t.help[name]);
  return name === 'heap' ? tooltip(name, t.help.heap) : null;
}

export function assistance(messages: () => Messages): Extension {
  const autocomplete = ifNotIn(['String', 'FormatString', 'Comment'], (context) => complete(context, messages()));
  return [
    // Enter takes a completion only once an arrow has chosen it. Tab takes the first.
    autocompletion({ icons: false, selectOnOpen: false }),
    Prec.high(
      keymap.of([
        {
          key: 'Tab',
          run: (view) => acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view)),
        },
      ]),
    ),
    pythonLanguage.data.of({ autocomplete }),
    hoverTooltip((view, position) => helpAt(view, position, messages())),
  ];
}

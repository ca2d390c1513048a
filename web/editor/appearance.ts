/** The editor's colours, all from the theme's variables, so that one definition serves light and dark. */
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { type Extension, Prec } from '@codemirror/state';
import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { DECORATORS, SYSTEM_CALLS } from './vocabulary.ts';

const syntax = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: 'var(--keyword)' },
  { tag: [tags.typeName, tags.meta], color: 'var(--keyword)' },
  { tag: tags.comment, color: 'var(--muted)' },
  { tag: [tags.string, tags.escape], color: 'var(--string)' },
  { tag: tags.number, color: 'var(--accent)' },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: '700' },
]);

const ownNames = new MatchDecorator({
  regexp: new RegExp(`\\b(${Object.keys(SYSTEM_CALLS).join('|')})\\b|@(${DECORATORS.join('|')})\\b`, 'g'),
  decoration: Decoration.mark({ class: 'own-name' }),
});

const markOwnNames = ViewPlugin.define(
  (view) => ({
    decorations: ownNames.createDeco(view),
    update(update: ViewUpdate) {
      this.decorations = ownNames.updateDeco(update, this.decorations);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

const theme = EditorView.theme({
  '&': { height: '100%', fontSize: '13px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '22px' },
  '.cm-content': { padding: '8px 0', caretColor: 'var(--text)' },
  // The rest of a wrapped line hangs far in, so that it is not taken for a block.
  '.cm-line': { padding: '0 8px 0 calc(6px + 14ch)', textIndent: '-14ch' },
  '.cm-gutters': { border: 'none', backgroundColor: 'var(--surface)', color: 'var(--muted)', cursor: 'pointer' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '20px', padding: '0 0 0 3px', fontSize: '12px' },
  '.threads': { width: '52px' },
  '.chips': { display: 'flex', justifyContent: 'end', gap: '2px', paddingTop: '2.5px' },
  '.chips .chip': { padding: '0 4px' },
  '.breakpoints': { width: '14px' },
  '.breakpoint, .breakpoints .cm-gutterElement:empty:hover::before': {
    content: '""',
    display: 'block',
    width: '10px',
    height: '10px',
    margin: '6px 0 0 2px',
    borderRadius: '50%',
    backgroundColor: 'var(--bad-line)',
  },
  '.breakpoints .breakpoint': { backgroundColor: 'var(--bad)' },
  '.ran': { boxShadow: 'inset 2px 0 var(--thread)' },
  '.running': { backgroundColor: 'color-mix(in srgb, var(--thread) 13%, transparent)' },
  '.own-name': { color: 'var(--call)', fontWeight: '700' },
  // CodeMirror's own underline is a data: image, which a content security policy would have to allow.
  '.cm-lintRange.cm-lintRange-error': {
    backgroundImage: 'none',
    textDecoration: 'underline wavy var(--bad) 1px',
    textDecorationSkipInk: 'none',
    textUnderlineOffset: '3px',
  },
  '.cm-lintRange.cm-lintRange-info': {
    backgroundImage: 'none',
    textDecoration: 'underline dotted var(--muted) 2px',
    textUnderlineOffset: '3px',
  },
  '.cm-specialChar': { color: 'var(--bad)' },
  '.cm-tooltip': {
    border: '1px solid var(--line-strong)',
    borderRadius: '7px',
    backgroundColor: 'var(--surface)',
    boxShadow: '0 6px 20px #0002',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { padding: '3px', fontFamily: 'var(--mono)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '2px 6px', borderRadius: '4px' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent)', color: 'var(--surface)' },
  '.help, .cm-tooltip.cm-completionInfo, .cm-diagnostic': {
    maxWidth: '320px',
    padding: '6px 10px',
    font: '13px/1.45 var(--sans)',
  },
  '.help code': { display: 'block', color: 'var(--call)', fontWeight: '700' },
});

export const appearance: Extension = [syntaxHighlighting(syntax), Prec.lowest(markOwnNames), theme];

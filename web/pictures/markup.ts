/** SVG as text, so that the page and the command line draw with the same code. All that is put in is escaped. */
import { printable } from '../i18n/text.ts';
import { MONO, PALETTE } from '../styles/palette.ts';

/** Of the 12 px monospace font. */
export const CHARACTER = 7.25;
export const LINE = 16;

export interface Markup {
  markup: string;
}

export type Content = Markup | string | false | undefined | Content[];

export interface Figure {
  content: Markup;
  width: number;
  height: number;
}

const escaped = (text: string): string => printable(text).replace(/[&<>"]/g, (found) => `&#${found.charCodeAt(0)};`);

function written(content: Content): string {
  if (Array.isArray(content)) return content.map(written).join('');
  return typeof content === 'string' ? escaped(content) : content ? content.markup : '';
}

export function tag(
  name: string,
  attributes: Record<string, string | number | false | undefined>,
  ...content: Content[]
): Markup {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== false);
  const pairs = given.map(([key, value]) => ` ${key}="${escaped(String(value))}"`);
  return { markup: `<${name}${pairs.join('')}>${written(content)}</${name}>` };
}

export const paint = (colour: string): string => `var(--${colour})`;

export const inMonospace = (...content: Content[]): Markup =>
  tag(
    'g',
    { 'font-family': MONO, 'font-size': 12, fill: paint('text'), 'xml:space': 'preserve', style: 'white-space: pre' },
    content,
  );

/** In the light colours, since slide programs know no CSS variables. */
export function asFile({ content, width, height }: Figure): string {
  const size = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}` };
  const { markup } = tag('svg', size, tag('rect', { width, height, fill: paint('surface') }), content);
  return markup.replace(/ (fill|stroke)="var\(--([\w-]+)\)"/g, (_, name, colour) => ` ${name}="${PALETTE[colour][0]}"`);
}

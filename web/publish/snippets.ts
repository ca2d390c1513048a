/** The HTML that the Embed button writes. `site` is the address of the folder that holds the playground. */
import { joinWords } from '../engine/invocation.ts';
import { systemOf } from '../engine/system.ts';
import type { Snapshot } from '../state/snapshot.ts';
import { type Attributes, formatDefines, formatTrace } from '../widget/attributes.ts';

/** The widget's height in a column of 700 px. */
const IFRAME_HEIGHT = 820;

const ENTITIES: Record<string, string> = { '"': '&quot;', '\r': '&#13;', '\n': '&#10;' };

const escapeText = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const quote = (text: string): string => `"${escapeText(text).replace(/["\r\n]/g, (found) => ENTITIES[found])}"`;

export function attributesOf({
  defines = {},
  options = {},
  view,
  trace = [],
  position = trace.length,
}: Snapshot): Attributes {
  const step = position === trace.length ? '' : String(position);
  const { args = [], files, ...system } = systemOf(options);
  const all = {
    define: formatDefines(defines),
    view,
    trace: formatTrace(trace),
    step,
    args: joinWords(args),
    files: JSON.stringify(files),
  };
  return { ...Object.fromEntries(Object.entries(all).filter(([, value]) => value)), ...system };
}

export function widgetSnippet(site: string, snapshot: Snapshot): string {
  const attributes = Object.entries(attributesOf(snapshot)).map(([name, value]) => ` ${name}=${quote(value)}`);
  // In Markdown, a blank line would end the HTML.
  const source = escapeText(snapshot.source).replace(/\n(?=[ \t]*\n)/g, '&#10;');
  return `<script src=${quote(`${site}widget.js`)} defer></script>
<tessera-model${attributes.join('')}>
<pre>${source}</pre>
</tessera-model>`;
}

export function iframeSnippet(site: string, link: string): string {
  const src = quote(`${site}embed.html#${link}`);
  return `<iframe src=${src} title="Tessera" width="100%" height="${IFRAME_HEIGHT}" loading="lazy" style="border: 0"></iframe>`;
}

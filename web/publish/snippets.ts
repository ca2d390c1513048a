/** The HTML that the Embed button writes. `site` is the address of the folder that holds the playground. */
import { joinWords } from '../engine/invocation.ts';
import { systemOf } from '../engine/system.ts';
import type { Snapshot } from '../state/snapshot.ts';
import { type Attributes, formatDefines, formatTrace } from '../widget/attributes.ts';
import { linesIn, neededHeight } from '../widget/height.ts';

/** A longer model scrolls within its frame. */
const TALLEST_FRAME = 640;

const ENTITIES: Record<string, string> = { '"': '&quot;', '\r': '&#13;', '\n': '&#10;' };

const escapeText = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const quote = (text: string): string => `"${escapeText(text).replace(/["\r\n]/g, (found) => ENTITIES[found])}"`;

export function attributesOf({
  defines = {},
  options = {},
  view,
  trace = [],
  position = trace.length,
  stop,
  loopStart,
}: Snapshot): Attributes {
  const step = position === trace.length ? '' : String(position);
  const { args = [], files, ...system } = systemOf(options);
  const all = {
    define: formatDefines(defines),
    // The playground always has some view open, and a figure has one only on request.
    view: view === 'graph' ? undefined : view,
    trace: formatTrace(trace),
    step,
    stop: stop?.toString(),
    loop: loopStart?.toString(),
    args: joinWords(args),
    files: JSON.stringify(files),
  };
  return { ...Object.fromEntries(Object.entries(all).filter(([, value]) => value)), ...system };
}

export function widgetSnippet(site: string, snapshot: Snapshot): string {
  const attributes = Object.entries(attributesOf(snapshot)).map(([name, value]) => ` ${name}=${quote(value)}`);
  // In Markdown, a blank line would end the HTML, and only a known block such as `div` is left alone.
  const source = escapeText(snapshot.source).replace(/\n(?=[ \t]*\n)/g, '&#10;');
  return `<script src=${quote(`${site}widget.js`)} defer></script>
<div><tessera-model${attributes.join('')}>
<pre>${source}</pre>
</tessera-model></div>`;
}

export function iframeSnippet(site: string, link: string, snapshot: Snapshot): string {
  const attributes: Record<string, string | undefined> = attributesOf(snapshot);
  // A frame cannot grow, so it has room for a view from the start.
  const needed = neededHeight({ getAttribute: (name) => attributes[name] ?? null }, linesIn(snapshot.source), true);
  const src = quote(`${site}embed.html#${link}`);
  return `<iframe src=${src} title="Tessera" width="100%" height="${Math.min(needed, TALLEST_FRAME)}" loading="lazy" style="border: 0"></iframe>`;
}

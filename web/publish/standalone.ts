/** The whole playground in one HTML file. All that varies in it is packed, so a model's text cannot become markup. */
import type { Finding } from '../engine/types.ts';
import type { Mark } from '../engine/verify/mark.ts';
import type { Snapshot } from '../state/snapshot.ts';
import { encodeLink } from './link.ts';
import { pack, unpack } from './packing.ts';

/** The site's script, its worker's script, the engines and the course, each packed. */
export interface Parts {
  app: string;
  worker: string;
  engine: string;
  /** Absent where a site that had never loaded it was offline. */
  engineForC?: string;
  course: string;
}

/** What `tessera grade` has said. It is read only by the script in its own file. */
export interface Marks {
  harness: string;
  /** There is a link for each finding, or else one to the program. It is empty where that would be too long. */
  rows: { file: string; result: Mark; message: string; findings: Finding[]; links: string[] }[];
}

const MARKS_ID = 'tessera-marks';
const PARTS_ID = 'tessera-parts';
const LINK_ID = 'tessera-link';

/** `unpack` is in the packed script, so starting that takes a few lines of its own. */
const START = `
  const { app } = JSON.parse(document.getElementById('${PARTS_ID}').text);
  const bytes = Uint8Array.from(atob(app.replaceAll('-', '+').replaceAll('_', '/')), (byte) => byte.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).text();
  document.head.append(Object.assign(document.createElement('script'), { type: 'module', text }));
`;

export function standalonePage(parts: Parts): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta id="${LINK_ID}" content="">
<title>Tessera</title>
<link rel="icon" href="data:,">
</head>
<body style="margin: 0">
<main><noscript>Tessera runs models in your browser, and needs JavaScript for that.</noscript></main>
<script type="application/json" id="${PARTS_ID}">${JSON.stringify(parts)}</script>
<script type="module">${START}</script>
</body>
</html>
`;
}

export async function withModel(page: string, snapshot: Snapshot): Promise<string> {
  const slot = `<meta id="${LINK_ID}" content="`;
  return page.replace(slot, slot + (await encodeLink(snapshot)));
}

export async function withMarks(page: string, marks: Marks): Promise<string> {
  const packed = await pack(new Blob([JSON.stringify(marks)]));
  return page.replace('<title>', `<meta id="${MARKS_ID}" content="${packed}">\n<title>`);
}

export async function ownMarks(): Promise<Marks | undefined> {
  const packed = document.getElementById(MARKS_ID)?.getAttribute('content');
  return packed ? JSON.parse(await (await unpack(packed)).text()) : undefined;
}

/** What this document carries, if it is such a file. */
export function ownContents(): { parts: Parts; link: string } | undefined {
  const parts = document.getElementById(PARTS_ID)?.textContent;
  const link = document.getElementById(LINK_ID)?.getAttribute('content') ?? '';
  return parts ? { parts: JSON.parse(parts), link } : undefined;
}

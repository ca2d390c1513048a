/**
 * A shared model, as a URL's fragment: `v1=`, then JSON, compressed with zlib (whose checksum shows damage), in
 * base64url. Version 1 links must open for ever: add optional fields only.
 */
import * as v from 'valibot';

/** Of the unpacked JSON. */
export const MAX_LINK_BYTES = 4 << 20;

const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const SharedSchema = v.object({
  source: v.string(),
  defines: v.optional(v.record(v.string(), v.string())),
  options: v.optional(v.record(v.string(), v.unknown())),
  view: v.optional(v.string()),
  trace: v.optional(v.array(v.union([v.string(), whole]))),
  /** How many steps of the trace have been taken. All of them by default. */
  step: v.optional(whole),
  loopStart: v.optional(whole),
});

export type Shared = v.InferOutput<typeof SharedSchema>;

export class LinkError extends Error {
  readonly reason: 'damaged' | 'too-large' | 'newer';

  constructor(reason: LinkError['reason']) {
    super(`The link is ${reason}.`);
    this.reason = reason;
  }
}

/** Whether a fragment is meant as a link, damaged or not. */
export function isLink(fragment: string): boolean {
  return /^#?v\d+(=|%3D|$)/.test(fragment);
}

/** The fragment, without `#`. */
export async function encodeLink(shared: Shared): Promise<string> {
  const json = new Blob([JSON.stringify(shared)]);
  if (json.size > MAX_LINK_BYTES) throw new LinkError('too-large');
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  return `v1=${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

export async function decodeLink(fragment: string): Promise<Shared> {
  try {
    const [, version, payload] = /^#?v(\d+)=(.*)$/s.exec(decodeURIComponent(fragment)) ?? [];
    if (Number(version) > 1) throw new LinkError('newer');
    const packed = Uint8Array.from(atob(payload.replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0));
    return v.parse(SharedSchema, JSON.parse(await unpack(packed)));
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError('damaged');
  }
}

async function unpack(packed: Uint8Array<ArrayBuffer>): Promise<string> {
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.length;
    if (size > MAX_LINK_BYTES) {
      await reader.cancel();
      throw new LinkError('too-large');
    }
    chunks.push(piece.value);
  }
  return new Blob(chunks).text();
}

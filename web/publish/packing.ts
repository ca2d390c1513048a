/** Bytes as text: zlib, whose checksum shows damage, and then base64url, which is safe in a URL and in HTML. */

export class TooLarge extends Error {}

export async function pack(content: Blob): Promise<string> {
  const packed = await new Response(content.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Stops as soon as the content passes `maxBytes`. */
export async function unpack(text: string, maxBytes = Infinity): Promise<Blob> {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  const packed = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.length;
    if (size > maxBytes) {
      await reader.cancel();
      throw new TooLarge();
    }
    chunks.push(piece.value);
  }
  return new Blob(chunks);
}

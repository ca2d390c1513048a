import { decompress } from 'fzstd';

/** An engine as `scripts/engine.js` has compressed it. */
export async function compileCompressed(file: Blob | Response): Promise<WebAssembly.Module> {
  return WebAssembly.compile(decompress(new Uint8Array(await file.arrayBuffer())) as Uint8Array<ArrayBuffer>);
}

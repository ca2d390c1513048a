import { encodeLink, type Shared } from './link.ts';

/** The single file opens the link in this tag, if the address has none. */
export const LINK_META = 'tessera-link';

/** Puts a model into the single-file playground. A link is base64url, so a model's text cannot become markup. */
export async function withModel(page: string, shared: Shared): Promise<string> {
  const tag = new RegExp(`(<meta name="${LINK_META}" content=")[^"]*`);
  return page.replace(tag, `$1${await encodeLink(shared)}`);
}

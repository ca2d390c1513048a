/** `tessera serve`: the built site, on loopback only. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { UsageError } from './options.ts';

const HOST = '127.0.0.1';
/** Fixed, because the browser keeps drafts for each port apart. */
const DEFAULT_PORT = 8377;

export async function serve(port = DEFAULT_PORT): Promise<void> {
  const site = fileURLToPath(new URL('../site', import.meta.url));
  // Notes that are previewed on another port load the widget from here.
  const files = sirv(site, { etag: true, setHeaders: (reply) => reply.setHeader('Access-Control-Allow-Origin', '*') });
  const server = createServer(files).listen(port, HOST);
  try {
    await once(server, 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code === 'EADDRINUSE' ? 'it is in use' : message;
    throw new UsageError(`Cannot serve on port ${port}: ${reason}. Choose another with --port.`);
  }
  console.log(`The playground is at http://${HOST}:${(server.address() as AddressInfo).port}/ (Ctrl+C stops it).`);
}

import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { test as base, expect } from '@playwright/test';
import { dist, serveFolder } from '../../support.js';
import { Playground } from '../playground.js';

export { expect, Playground };

export const SITE = join(dist, 'site');

/** A link made as the docs describe, without the product's code. */
export const linkTo = (snapshot) => `#v1=${deflateSync(JSON.stringify(snapshot)).toString('base64url')}`;

/**
 * `serve` starts a plain server, each on an origin of its own, and `site` is the built site under a sub-path.
 * An uncaught error, or a request to any other origin, fails the test.
 */
export const test = base.extend({
  serve: [
    async ({ context }, use) => {
      const servers = [];
      const faults = [];
      const isOurs = (url) => servers.some((server) => new URL(server.url).origin === new URL(url).origin);
      context.on('weberror', (error) => faults.push(error.error().message));
      context.on('request', (request) => {
        if (/^https?:/.test(request.url()) && !isOurs(request.url())) faults.push(request.url());
      });
      await use(async (folder, options) => {
        servers.push(await serveFolder(folder, options));
        return servers.at(-1);
      });
      await Promise.all(servers.map((server) => server.close()));
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  site: async ({ serve }, use) => use((await serve(SITE, { base: '/~teacher/os/tessera/' })).url),
  app: ({ page }, use) => use(new Playground(page)),
});

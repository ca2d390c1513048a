/** Starts the site, and the single file, which is the same script with its worker and engine packed beside it. */
/// <reference types="vite-plugin-pwa/vanillajs" />
import { registerSW } from 'virtual:pwa-register';
import { mountCourse } from './course/mount.ts';
import { siteHost } from './engine/site-host.ts';
import { mountPage } from './page/page.ts';
import { HtmlExport } from './publish/html-export.ts';
import { followLinks } from './publish/open-link.ts';
import { packedHost } from './publish/packed-host.ts';
import { Share } from './publish/share.ts';
import { ownContents } from './publish/standalone.ts';

const [file, site] = [ownContents(), siteHost()];
const page = mountPage(file ? await packedHost(file.parts, async () => file.parts.engineForC) : site);
const { session, library, header } = page;
const share = Object.assign(new Share(), { session, hosted: !file, slot: 'actions' });
header.append(share, Object.assign(new HtmlExport(), { session, library, slot: 'export' }));
followLinks(page, file?.link);
mountCourse(page);

if (!file) {
  let isWanted = false;
  const update = registerSW({
    onNeedRefresh() {
      void site.keepWorker();
      share.installUpdate = () => {
        isWanted = true;
        return update();
      };
    },
    // Another tab may have taken the new version. This one goes on until its own user asks.
    onNeedReload() {
      if (isWanted) location.reload();
      share.installUpdate = () => location.reload();
    },
  });
}

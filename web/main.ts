/** Starts the site, its iframe form, and the single file, which is the same script with its worker and engine packed beside it. */
/// <reference types="vite-plugin-pwa/vanillajs" />
import { registerSW } from 'virtual:pwa-register';
import { mountCourse } from './course/mount.ts';
import { siteHost } from './engine/site-host.ts';
import { mountPage } from './page/page.ts';
import { HtmlExport } from './publish/html-export.ts';
import { mountMarks } from './publish/marks.ts';
import { followLinks } from './publish/open-link.ts';
import { packedHost } from './publish/packed-host.ts';
import { Share } from './publish/share.ts';
import { ownContents, ownMarks } from './publish/standalone.ts';
import { defineWidget } from './widget/element.ts';
import { showFramed } from './widget/framed.ts';
import { handover } from './widget/handover.ts';
import { appOn } from './widget/view.ts';

const [file, site] = [ownContents(), siteHost()];

function offerUpdates(share: Share): void {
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

async function startPlayground(): Promise<void> {
  const page = mountPage(file ? await packedHost(file.parts, async () => file.parts.engineForC) : site);
  const { session, library, header } = page;
  const share = Object.assign(new Share(), { session, hosted: !file, slot: 'actions' });
  const htmlExport = (slot: string) => Object.assign(new HtmlExport(), { session, library, slot });
  share.append(htmlExport('file'));
  header.append(share, htmlExport('export'));
  followLinks(page, file?.link);
  const marks = await ownMarks();
  mountCourse(page, !marks);
  if (marks) mountMarks(page, marks);
  if (!file) offerUpdates(share);
}

function startFrame(): void {
  // A frame whose colour scheme differs from its page's gets an opaque background.
  document.querySelector('meta[name="color-scheme"]')?.remove();
  handover.__tesseraApp = appOn(Promise.resolve(site));
  defineWidget(async () => {}, new URL('.', location.href).href);
  showFramed();
  registerSW();
}

if (new URLSearchParams(location.search).has('embed')) startFrame();
else await startPlayground();

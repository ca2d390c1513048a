import { listDrafts } from '../page/drafts.ts';
import type { Page } from '../page/page.ts';
import { decodeLink, isLink, type LinkError } from './link.ts';
import { openTask } from './linked-task.ts';
import { publishing } from './messages.ts';

/** Opens the address's link, or else that of an exported file, or else what was open last; and later links as they come. */
export function followLinks(page: Page, ownLink = ''): void {
  const { session, library } = page;
  /** `session.opened` when the address's link was opened. */
  let linked: number | undefined;

  const open = async (link: string, origin?: string): Promise<void> => {
    linked = undefined;
    try {
      const snapshot = await decodeLink(link);
      if (snapshot.task) {
        openTask(page, snapshot.task, snapshot);
        return;
      }
      void library.open(snapshot, origin);
    } catch (error) {
      if (session.opened === 0) void library.resume();
      session.set({ notice: { tone: 'bad', text: (t) => publishing(t).linkProblem[(error as LinkError).reason] } });
    }
    linked = session.opened;
  };

  /** A reload goes on with the edits. A new tab has the original, and offers them. */
  const openOwn = async (): Promise<void> => {
    // A link ends in a checksum of its content.
    const origin = ownLink.slice(-24);
    const draft = listDrafts().find((it) => it.origin === origin);
    const goesOn = draft !== undefined && library.lastDraft?.id === draft.id;
    if (goesOn) void library.openDraft(draft);
    else await open(ownLink, origin);
    if (!draft) return;
    const [text, label] = goesOn ? (['editedFile', 'openOriginal'] as const) : (['hasDraft', 'openDraft'] as const);
    const run = () => (goesOn ? open(ownLink, origin) : library.openDraft(draft));
    session.set({
      notice: { tone: 'info', text: (t) => publishing(t)[text], action: { label: (t) => publishing(t)[label], run } },
    });
  };

  // Once the user moves on, a reload should bring back their work rather than the link.
  const forget = (): void => {
    if (linked === undefined) return;
    linked = undefined;
    if (isLink(location.hash)) history.replaceState(null, '', location.href.split('#')[0]);
  };
  session.addEventListener('edit', forget);
  session.addEventListener('change', () => session.opened !== linked && forget());
  addEventListener('hashchange', () => isLink(location.hash) && open(location.hash));

  void (isLink(location.hash) ? open(location.hash) : ownLink ? openOwn() : library.resume());
}

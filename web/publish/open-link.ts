import type { Page } from '../page/page.ts';
import { decodeLink, isLink, type LinkError } from './link.ts';
import { publishing } from './messages.ts';

/** Opens the address's link, or else `fallback`, or else what was open last; and later links as they come. */
export function followLinks({ session, library }: Page, fallback = ''): void {
  /** `session.opened` when the address's link was opened. */
  let linked: number | undefined;

  const open = async (link: string): Promise<void> => {
    linked = undefined;
    try {
      void library.open(await decodeLink(link));
    } catch (error) {
      if (session.opened === 0) void library.resume();
      session.set({ notice: { tone: 'bad', text: (t) => publishing(t).linkProblem[(error as LinkError).reason] } });
    }
    linked = session.opened;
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

  const first = isLink(location.hash) ? location.hash : fallback;
  void (first ? open(first) : library.resume());
}

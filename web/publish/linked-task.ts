/** A task that came with a link from a widget. It stands above the playground for as long as its model is open. */
import type { Page } from '../page/page.ts';
import type { Snapshot } from '../state/snapshot.ts';
import { TaskPanel } from '../tasks/panel.ts';
import type { Task } from '../tasks/task.ts';
import { encodeLink } from './link.ts';

export function openTask({ session, library, playground }: Page, task: Task, attempt: Snapshot): void {
  const ended = new AbortController();
  let opened = 0;
  const open = (snapshot: Snapshot): Promise<void> => {
    opened = session.opened + 1;
    return library.open({ ...snapshot, unchecked: task.kind !== 'fix' });
  };
  const begin = (source = task.start.source) => open({ ...task.start, source });
  const panel = Object.assign(new TaskPanel(), { session, task, begin, active: true });
  playground.dock(panel, task.kind === 'schedule');
  void open(attempt);

  // A draft holds no task, so it is the address that brings both back after a reload.
  const keep = async (): Promise<void> => {
    const link = await encodeLink({ ...session.snapshot(), task }).catch(() => undefined);
    if (link && !ended.signal.aborted) history.replaceState(null, '', `#${link}`);
  };
  const endIfLeft = (): void => {
    if (session.opened === opened) return;
    ended.abort();
    playground.undock(panel);
    history.replaceState(null, '', location.href.replace(/#v\d.*/, ''));
  };
  session.addEventListener('edit', keep, { signal: ended.signal });
  session.addEventListener('change', endIfLeft, { signal: ended.signal });
}

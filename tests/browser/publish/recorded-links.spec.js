// A few of the recorded links, as the page draws them. The Node suite opens them all.
import { recordedLinks } from '../../links/recorded.js';
import { expect, test } from './fixtures.js';

const NAMES = [
  'the link in an exported HTML file',
  'Condition with a choice of waiter (N=2), run',
  'Barrier with an action, run',
  'Queue with task_done, run',
  'os.pipe between processes (CLOSES=False), its deadlock',
  'script under TSO, run',
  'power loss with recovery (crashes=2), run',
  'symbolic input among threads, run',
  'example 3-threads/spin-lock.py',
];

/** A variable's button without the value that it had a step ago, and without the badges of shared objects. */
const presentText = (buttons) =>
  buttons.map((button) => {
    const copy = button.cloneNode(true);
    for (const extra of copy.querySelectorAll('del, .shared')) extra.remove();
    return copy.textContent.replace(/ = +/, ' = ');
  });

const expectVariables = (holder, expected) =>
  expect.poll(() => holder.locator('.value').evaluateAll(presentText)).toEqual(expected);

async function expectThread(card, { status, frames, waits, stores = [] }) {
  if (status === 'finished') return expect(card).toHaveCount(0);
  const innermostFirst = frames.toReversed();
  if (status !== 'new') await expect(card).toContainText(innermostFirst[0][0].replace(':', ', line '));
  await expectVariables(
    card,
    innermostFirst.flatMap(([, ...locals]) => locals),
  );
  await expect(card.locator('.blocked')).toHaveCount(waits ? 1 : 0);
  await expect(card.locator('.stores > :not(.caption)')).toHaveCount(stores.length);
}

async function expectState({ inspector, choices }, state) {
  for (const [index, thread] of state.threads.entries()) {
    await expectThread(inspector.getByRole('group', { name: `t${index + 1}`, exact: true }), thread);
  }
  const inEveryProcess = (key) => state.processes.flatMap((process) => process[key] ?? []);
  await expectVariables(inspector.locator('.heap'), inEveryProcess('heap'));
  await expectVariables(inspector.locator('.global'), inEveryProcess('globals'));
  await expectVariables(inspector.locator('.buffered'), state.buffered ?? []);
  await expectVariables(inspector.locator('.persisted'), state.persisted ?? []);
  if (state.console) await expect(inspector.locator('.console')).toHaveText(state.console);
  else await expect(inspector.locator('.console .muted')).toBeVisible();
  await expect(choices).toHaveCount(state.choices?.length ?? 0);
}

for (const start of NAMES) {
  const { name, link, opens, ends } = recordedLinks.find((recorded) => recorded.name.startsWith(start));
  test(`it opens on the same state: ${name}`, async ({ app, site }) => {
    await app.visit(`${site}#${link}`);
    await expectState(app, opens);
    await expect(app.notice).toHaveCount(0);
    if (!ends) return;
    await app.press('To the end');
    await expectState(app, ends);
  });
}

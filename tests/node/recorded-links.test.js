// Links of an earlier release open on the same state, by the route that the page takes.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { corrected } from '../links/corrected.js';
import { recordedLinks } from '../links/recorded.js';
import { importSource, startSession } from '../links/session.js';
import { visibleState } from '../links/visible-state.js';

const { decodeLink } = await importSource('publish/link.ts');
const session = await startSession();
after(() => session.dispose());

/** A call to a worker that has failed never settles, so the session's notice is what ends the wait. */
function unlessNoticed(work) {
  const listening = new AbortController();
  const noticed = new Promise((_, reject) => {
    const look = () => session.notice && reject(new Error(session.notice.text(session.t)));
    session.addEventListener('change', look, { signal: listening.signal });
  });
  return Promise.race([noticed, work]).finally(() => listening.abort());
}

async function assertOpens(snapshot, opens, ends) {
  // The check that follows in the page changes no state, and would take most of the time.
  await session.open({ ...snapshot, unchecked: true });
  assert.equal(session.problem, undefined);
  const { machine } = session;
  const { trace } = machine;
  assert.deepEqual(await visibleState(machine), opens);
  await machine.stepper.toEnd(1);
  assert.deepEqual(await visibleState(machine), ends);
  if (snapshot.loopStart !== undefined) {
    assert.ok(trace.loopStart < trace.steps.length, 'the trace has a loop');
    assert.equal(trace.stateAt(trace.loopStart), trace.current, 'the loop comes back to where it began');
  }
}

for (const { name, link, opens, ends = opens } of recordedLinks.map(corrected)) {
  test(name, async (context) => {
    const snapshot = await decodeLink(link);
    try {
      await unlessNoticed(assertOpens(snapshot, opens, ends));
    } catch (error) {
      const { source, ...rest } = snapshot;
      context.diagnostic(`${source}\n${JSON.stringify(rest)}`);
      throw error;
    }
  });
}

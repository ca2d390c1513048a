/** Where the release that wrote a link showed something wrong. Each changes the recorded state into the right one. */
const CORRECTIONS = {
  // A waiter that has timed out stays listed until it has the lock again.
  'Condition with a timeout, run 35'({ processes }) {
    processes[0].globals[0] = 'cv = <held by t2, waiting: t3>';
  },
  // A thread that spins after the others have ended is in a deadlock, and has not failed.
  'script that spins, its runaway'(state) {
    delete state.failure;
    Object.assign(state, { status: 'running', choices: ['t2'] });
    Object.assign(state.threads[1], { status: 'live', frames: [['spin:5']] });
  },
};

export function corrected(recorded) {
  const opens = structuredClone(recorded.opens);
  CORRECTIONS[recorded.name]?.(opens);
  return { ...recorded, opens };
}

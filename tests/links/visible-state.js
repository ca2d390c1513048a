// What a reader sees of a state, without what a release is free to change: handles, and the numbers of shared objects.
const assignments = (variables) => variables.map(({ name, text }) => `${name} = ${text}`);
const threadName = (index) => `t${index + 1}`;

const withoutBlanks = (fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined && value.length !== 0));

/** A thread that was spawned on a library function showed that function's private name. */
const RECORDED_NAMES = { write: '_write_all' };

function visibleThread({ process, status, frames, obstacle, stores }) {
  return withoutBlanks({
    process,
    status,
    frames: frames.map((frame) => [
      `${RECORDED_NAMES[frame.function] ?? frame.function}:${frame.line}`,
      ...assignments(frame.locals),
    ]),
    waits: obstacle?.kind,
    on: obstacle?.name,
    holders: obstacle?.holders.map(threadName),
    stores: assignments(stores),
  });
}

function visibleProcess({ pid, heap, globals, kernel }) {
  return withoutBlanks({ pid, heap: assignments(heap), globals: assignments(globals), kernel: assignments(kernel) });
}

/** The state that a `Machine` stands at, with all its choices. */
export async function visibleState({ model, trace }) {
  const { view } = trace.moment;
  const choices = await model.ask('choices', view.id, 0, view.choiceCount);
  return withoutBlanks({
    status: view.status,
    current: threadName(view.current),
    choices: choices.map(({ label }) => label),
    threads: view.threads.map(visibleThread),
    processes: view.processes.map(visibleProcess),
    console: view.console,
    persisted: assignments(view.persisted),
    buffered: assignments(view.buffered),
    condition: view.condition,
    failure: view.failure && `line ${view.failure.line}: ${view.failure.message}`,
  });
}

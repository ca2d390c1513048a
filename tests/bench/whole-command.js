// Times a command from its start to its exit, as its user waits for it.
// Each measure gives { seconds, bytes, complete, states? }, where `bytes` is the peak of resident memory.
import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../support.js';

/** Node cannot ask how much memory a child process used. */
const MEASURE = `
import json, resource, subprocess, sys, time
limit, *command = sys.argv[1:]
started = time.perf_counter()
try:
    run = subprocess.run(command, capture_output=True, text=True, timeout=float(limit) or None)
    result = {'stdout': run.stdout, 'stderr': run.stderr}
except subprocess.TimeoutExpired:
    result = {'timedOut': True}
result['seconds'] = time.perf_counter() - started
result['bytes'] = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == 'darwin' else 1024)
print(json.dumps(result))
`;

/** `read` makes figures of what the command printed, or gives nothing if it failed. */
function measure(command, { cwd, timeout = 0 }, read) {
  const printed = execFileSync('python3', ['-c', MEASURE, String(timeout), ...command], { cwd, maxBuffer: 2 ** 29 });
  const { stdout, stderr, timedOut, seconds, bytes } = JSON.parse(printed);
  const figures = timedOut ? { complete: false } : read(stdout);
  if (!figures) throw new Error(`${command.join(' ')} failed:\n${stdout}${stderr}`);
  return { ...figures, seconds, bytes };
}

/** `cli` is the path of a release's cli.js. The rest of its summary comes too. */
export function measureTessera(cli, args, timeout) {
  const command = [process.execPath, cli, ...args, '--format', 'summary'];
  return measure(command, { timeout }, (stdout) => stdout && JSON.parse(stdout));
}

/** `constants` are such as `T=3`. A twin in which Harmony finds an issue is no twin, and fails. */
export function measureHarmony(file, constants, timeout) {
  // Harmony writes its results beside the model.
  const cwd = temporaryFolder();
  copyFileSync(file, join(cwd, 'model.hny'));
  const command = ['harmony', '--noweb', ...constants.flatMap((constant) => ['-c', constant]), 'model.hny'];
  return measure(command, { cwd, timeout }, (stdout) => {
    const states = /(\d+) states \(time/.exec(stdout)?.[1];
    return states && stdout.includes('No issues found') && { states: Number(states), complete: true };
  });
}

/**
 * npm runs this before it packs the project or installs it from git, and dist/ must be built then. It also runs it
 * after a plain `npm install` in the checkout, which should not wait for a build.
 */
import { realpathSync } from 'node:fs';
import { attempt, root } from './shell.js';

const { INIT_CWD = root, npm_command = '' } = process.env;
const isOwnInstall = ['install', 'ci'].includes(npm_command) && realpathSync(INIT_CWD) === realpathSync(root);
// Standard output belongs to `npm pack`, which prints the tarball's name there.
if (!isOwnInstall && !attempt([process.execPath, 'scripts/task.js', 'build'], { stdio: ['ignore', 2, 2] })) {
  process.exitCode = 1;
}

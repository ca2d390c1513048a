import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig, type Project } from '@playwright/test';

const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
const chromium: Project = {
  name: 'chromium',
  use: { launchOptions: { executablePath: process.env.CHROMIUM ?? onPath.find((path) => existsSync(path)) } },
};
/** Later versions of Playwright send commands that this Firefox lacks, so package.json pins it. */
const firefox: Project = {
  name: 'firefox',
  grep: /@firefox/,
  use: { browserName: 'firefox', channel: 'moz-firefox', launchOptions: { executablePath: process.env.FIREFOX } },
};

/** The tests serve what `npm run build` wrote. */
export default defineConfig({
  testDir: 'tests/browser',
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { locale: 'en-US', viewport: { width: 1440, height: 860 } },
  projects: process.env.FIREFOX ? [chromium, firefox] : [chromium],
});

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

const onPath = (name: string): string | undefined =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

/** The tests serve what `npm run build` wrote. */
export default defineConfig({
  testDir: 'tests/browser',
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    locale: 'en-US',
    viewport: { width: 1440, height: 860 },
  },
  projects: [
    { name: 'chromium', use: { launchOptions: { executablePath: process.env.CHROMIUM ?? onPath('chromium') } } },
    {
      name: 'firefox',
      grep: /@firefox/,
      use: {
        browserName: 'firefox',
        channel: 'moz-firefox',
        launchOptions: { executablePath: process.env.FIREFOX ?? onPath('firefox') },
      },
    },
  ],
});

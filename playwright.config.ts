import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));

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
    launchOptions: { executablePath: process.env.CHROMIUM ?? onPath.find((path) => existsSync(path)) },
  },
});

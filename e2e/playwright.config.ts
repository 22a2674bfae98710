import { defineConfig } from '@playwright/test';

// The tests launch both browsers themselves, so that one poll has voters in each.
export default defineConfig({
  testDir: 'browser',
  testMatch: '*.spec.ts',
  outputDir: '../test-results',
  // Workers that share a network could take each other's ports. `npm test` runs parts of the suite side by side.
  workers: 1,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Ten pages, two browsers and four relays saturate two cores.
  timeout: 480_000,
  expect: { timeout: 120_000 },
  use: { actionTimeout: 90_000, navigationTimeout: 90_000 },
});

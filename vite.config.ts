import { fileURLToPath } from 'node:url';
import { defaultClientConditions, defaultServerConditions } from 'vite';
import { defineConfig } from 'vitest/config';
import { TARGET } from './scripts/browsers.mjs';
import { browserCheck, offlineWorker } from './scripts/page-scripts.mjs';

/** The export condition under which `ostraka` is its sources. */
const SOURCE = 'ostraka-source';
const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here('web/app'),
  // Relative addresses, so that the pages work from any folder of any host.
  base: './',
  plugins: [browserCheck(), offlineWorker(TARGET)],
  resolve: { conditions: [SOURCE, ...defaultClientConditions] },
  ssr: { resolve: { conditions: [SOURCE, ...defaultServerConditions] } },
  build: {
    outDir: here('dist/pages'),
    emptyOutDir: true,
    target: TARGET,
    license: { fileName: 'licences.md' },
  },
  worker: { format: 'es' },
  test: {
    root: here('.'),
    include: ['{web,relay,e2e}/**/*.test.ts'],
    // Many files start relays, which would compete for the processor.
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    env: { NODE_OPTIONS: `--conditions=${SOURCE}` },
    execArgv: ['--disable-warning=ExperimentalWarning'],
  },
});

import { fileURLToPath } from 'node:url';
import { defaultClientConditions, defaultServerConditions, type Plugin } from 'vite';
import { defineConfig } from 'vitest/config';
import { TARGET } from './scripts/browsers.mjs';
import { browserCheck, embedding, offlineWorker } from './scripts/page-scripts.mjs';
import { VoterFiles } from './scripts/voter-files.mjs';

/** The export condition under which `ostraka` is its sources. */
const SOURCE = 'ostraka-source';
const WORKER_ENTRY = /\/(worker\/(main|api)|audit\/helper-web)\.ts($|\?)/;
/** The library's index names these. As they have no effects, they go only where they are used. */
const NOT_FOR_VOTERS =
  /\/web\/client\/src\/(organiser-file|verify-zip|meeting\/(verify|settings)|recount|results|figures|entrants)\.ts$/;
const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const voterFiles = new VoterFiles();
/** Vite would drop those of a worker's script, and worker/main.ts imports one. */
const keepExports: Plugin = {
  name: 'keep-exports',
  options: (options) => ({ ...options, preserveEntrySignatures: 'allow-extension' }),
};

export default defineConfig({
  root: here('web/app'),
  // Relative addresses, so that the pages work from any folder of any host.
  base: './',
  plugins: [browserCheck(), embedding(), offlineWorker(TARGET, voterFiles)],
  resolve: { conditions: [SOURCE, ...defaultClientConditions] },
  ssr: { resolve: { conditions: [SOURCE, ...defaultServerConditions] } },
  build: {
    outDir: here('dist/pages'),
    emptyOutDir: true,
    target: TARGET,
    license: { fileName: 'licences.md' },
  },
  worker: {
    format: 'es',
    plugins: () => [voterFiles.workerPlugin(), keepExports],
    // WebKit runs a worker's first module again if another imports it, so all that it imports goes into a second.
    rolldownOptions: {
      treeshake: { moduleSideEffects: [{ test: NOT_FOR_VOTERS, sideEffects: false }] },
      output: {
        codeSplitting: {
          includeDependenciesRecursively: false,
          groups: [{ name: 'worker', tags: ['$initial'], test: (id) => !WORKER_ENTRY.test(id) }],
        },
      },
    },
  },
  test: {
    root: here('.'),
    include: ['{web,relay,e2e}/**/*.test.ts'],
    // Files that share a network could take each other's ports. `npm test` runs parts of the suite side by side.
    fileParallelism: false,
    testTimeout: 360_000,
    hookTimeout: 360_000,
    env: { NODE_OPTIONS: `--conditions=${SOURCE} ${process.env.NODE_OPTIONS ?? ''}` },
    execArgv: ['--disable-warning=ExperimentalWarning'],
  },
});

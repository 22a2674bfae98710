import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here('web/app'),
  // Relative addresses, so that the pages work from any folder of any host.
  base: './',
  build: { outDir: here('dist/pages'), emptyOutDir: true, target: 'es2023' },
  worker: { format: 'es' },
  test: {
    root: here('.'),
    include: ['{web,relay,e2e}/**/*.test.ts'],
    // Many files start relays, which would compete for the processor.
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    execArgv: ['--disable-warning=ExperimentalWarning'],
  },
});

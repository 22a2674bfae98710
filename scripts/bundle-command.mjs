/**
 * Bundles the `ostraka` command into the given folder, for the tests. Loading its 750 modules one by one takes
 * most of a short command's time. The threads that it starts are still the sources.
 */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, defaultServerConditions } from 'vite';
import { ROOT } from './shell.mjs';

await build({
  configFile: false,
  root: ROOT,
  logLevel: 'warn',
  ssr: {
    noExternal: true,
    external: ['node-datachannel'],
    resolve: { conditions: ['ostraka-source', ...defaultServerConditions] },
  },
  plugins: [
    {
      name: 'own-address',
      transform: {
        filter: { code: 'import.meta.url' },
        handler: (code, id) => code.replaceAll('import.meta.url', JSON.stringify(pathToFileURL(id).href)),
      },
    },
  ],
  build: {
    ssr: join(ROOT, 'relay/src/cli.ts'),
    target: 'esnext',
    outDir: process.argv[2],
    rolldownOptions: { output: { entryFileNames: 'cli.mjs', chunkFileNames: '[name].mjs' } },
  },
});

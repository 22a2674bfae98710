/**
 * Bundles libp2p's WebRTC transport into the package. As a dependency it would bring all of React Native
 * into every installation.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { TARGET } from './browsers.mjs';
import { ROOT } from './shell.mjs';

const ENTRY = '\0webrtc';
const dependencies = Object.keys(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).dependencies);

for (const platform of ['node', 'web']) {
  await build({
    configFile: false,
    root: ROOT,
    logLevel: 'warn',
    ssr: { noExternal: true },
    plugins: [
      {
        name: 'entry',
        resolveId: (id) => (id === 'webrtc' ? ENTRY : undefined),
        load: (id) => (id === ENTRY ? "export { webRTC } from '@libp2p/webrtc';" : undefined),
      },
    ],
    build: {
      ssr: platform === 'node',
      outDir: 'dist/vendor',
      emptyOutDir: false,
      minify: false,
      target: TARGET,
      license: { fileName: `webrtc-${platform}.licences.md` },
      rolldownOptions: {
        input: 'webrtc',
        preserveEntrySignatures: 'strict',
        external: (id) => dependencies.some((name) => id === name || id.startsWith(`${name}/`)),
        output: { entryFileNames: `webrtc-${platform}.js` },
      },
    },
  });
}

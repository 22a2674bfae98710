import { fileURLToPath } from 'node:url';
import { build } from 'vite';

export const WASM = fileURLToPath(new URL('../../core/wasm/pkg/ostraka_bg.wasm', import.meta.url));

/** One entry of the library as a single module, as a user's bundler would make it. The caller supplies the WASM. */
export async function bundle(entry: string): Promise<string> {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    build: {
      write: false,
      lib: { entry: fileURLToPath(import.meta.resolve(`ostraka/${entry}`)), formats: ['es'] },
    },
  });
  return output[0].code;
}

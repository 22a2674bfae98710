import { fileURLToPath } from 'node:url';
import { build, defaultClientConditions } from 'vite';

export const WASM = fileURLToPath(new URL('../../core/wasm/pkg/ostraka_bg.wasm', import.meta.url));

/** One entry of the library as a single module, as a user's bundler would make it. The caller supplies the WASM. */
export function bundle(entry: string): Promise<string> {
  return bundleFile(import.meta.resolve(`ostraka/${entry}`));
}

export async function bundleFile(url: string): Promise<string> {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    resolve: { conditions: ['ostraka-source', ...defaultClientConditions] },
    build: { write: false, lib: { entry: fileURLToPath(url), formats: ['es'] } },
  });
  return output[0].code;
}

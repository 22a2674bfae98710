import { readFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';

export function wasmSource(): Promise<WebAssembly.Module> {
  return compile(new URL('../../../core/wasm/pkg/ostraka_bg.wasm', import.meta.url));
}

export function voterWasmSource(): Promise<WebAssembly.Module> {
  return compile(new URL('../../../core/wasm/pkg/voter.wasm', import.meta.url));
}

export function memberWasmSource(): Promise<WebAssembly.Module> {
  return compile(new URL('../../../core/wasm/pkg/member.wasm', import.meta.url));
}

export function weightedWasmSource(): Promise<WebAssembly.Module> {
  return compile(new URL('../../../core/wasm/pkg/weighted.wasm', import.meta.url));
}

/** Threads that start later inherit the module, which saves each of them two copies of the file. */
async function compile(url: URL): Promise<WebAssembly.Module> {
  const inherited = getEnvironmentData(url.href);
  if (inherited instanceof WebAssembly.Module) return inherited;
  // With this pass, Node 24 has miscompiled the refusal of a damaged record into a trap.
  if (process.versions.node.startsWith('24.')) setFlagsFromString('--no-turbo-move-optimization');
  const module = await WebAssembly.compile(await readFile(url));
  setEnvironmentData(url.href, module);
  return module;
}

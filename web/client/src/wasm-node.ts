import { readFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';

export function wasmSource(): Promise<Uint8Array> {
  return read(new URL('../../../core/wasm/pkg/ostraka_bg.wasm', import.meta.url));
}

export function voterWasmSource(): Promise<Uint8Array> {
  return read(new URL('../../../core/wasm/pkg/voter.wasm', import.meta.url));
}

function read(url: URL): Promise<Uint8Array> {
  // With this pass, Node 24 has miscompiled the refusal of a damaged record into a trap.
  if (process.versions.node.startsWith('24.')) setFlagsFromString('--no-turbo-move-optimization');
  return readFile(url);
}

import { readFile } from 'node:fs/promises';

export function wasmSource(): Promise<Uint8Array> {
  return readFile(new URL('../../../core/wasm/pkg/ostraka_bg.wasm', import.meta.url));
}

export function voterWasmSource(): Promise<Uint8Array> {
  return readFile(new URL('../../../core/wasm/pkg/voter.wasm', import.meta.url));
}

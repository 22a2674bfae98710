/** The Rust core, as `ostraka/core`. Call {@link load} before anything else in it. */
import './polyfills.ts';
import { voterWasmSource, wasmSource } from '#wasm-source';
import init, { type InitInput } from '../../../core/wasm/pkg/ostraka.js';

export * from '../../../core/wasm/pkg/ostraka.js';

let loading: Promise<unknown> | undefined;

/** Loads the WASM once. A runtime that cannot compile it from a URL passes the module. */
export function load(module?: WebAssembly.Module): Promise<void> {
  return loadOnce(() => module ?? wasmSource());
}

/**
 * In place of {@link load}, and before it: about a quarter of the WASM, which reads links, enrols, votes,
 * follows polls and registers, and counts. Anything else then throws a TypeError.
 */
export function loadForVoting(): Promise<void> {
  return loadOnce(voterWasmSource);
}

async function loadOnce(source: () => InitInput | Promise<InitInput>): Promise<void> {
  loading ??= init({ module_or_path: source() }).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  await loading;
}

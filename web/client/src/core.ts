/** The Rust core, as `ostraka/core`. Call {@link load} before anything else in it. */
import './polyfills.ts';
import { memberWasmSource, voterWasmSource, wasmSource } from '#wasm-source';
import init, { type InitInput } from '../../../core/wasm/pkg/ostraka.js';

export * from '../../../core/wasm/pkg/ostraka.js';

let loading: Promise<unknown> | undefined;
let isWhole = false;

/** Loads the WASM once. A runtime that cannot compile it from a URL passes the module. */
export function load(module?: WebAssembly.Module): Promise<void> {
  return loadOnce(() => module ?? wasmSource(), true);
}

/**
 * In place of {@link load}, and before it: about a quarter of the WASM, which reads links, enrols, votes,
 * follows polls and registers, and counts. Anything else then throws a TypeError. `fetched` is its file, if that
 * has been asked for already.
 */
export function loadForVoting(fetched?: Promise<Response>): Promise<void> {
  return loadOnce(() => fetched ?? voterWasmSource(), false);
}

/** As {@link loadForVoting}, and it also follows meetings and checks in to them. */
export function loadForAttending(fetched?: Promise<Response>): Promise<void> {
  return loadOnce(() => fetched ?? memberWasmSource(), false);
}

/** False after those two. */
export const hasWholeCore = (): boolean => isWhole;

async function loadOnce(source: () => InitInput | Promise<InitInput>, whole: boolean): Promise<void> {
  if (!loading) isWhole = whole;
  loading ??= init({ module_or_path: source() }).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  await loading;
}

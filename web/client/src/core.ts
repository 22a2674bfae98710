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
 * follows polls and registers, and counts. Anything else then throws a TypeError.
 */
export function loadForVoting(): Promise<void> {
  return loadOnce(voterWasmSource, false);
}

/** As {@link loadForVoting}, and it also follows meetings and checks in to them. */
export function loadForAttending(): Promise<void> {
  return loadOnce(memberWasmSource, false);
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

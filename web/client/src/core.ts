/** The Rust core, as `ostraka/core`. Call {@link load} before anything else in it. */
import { wasmSource } from '#wasm-source';
import init from '../../../core/wasm/pkg/ostraka.js';

export * from '../../../core/wasm/pkg/ostraka.js';

let loading: Promise<unknown> | undefined;

/** Loads the WASM once. A runtime that cannot compile it from a URL passes the module. */
export async function load(module?: WebAssembly.Module): Promise<void> {
  loading ??= init({ module_or_path: module ?? wasmSource() }).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  await loading;
}

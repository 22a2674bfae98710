export function wasmSource(): URL {
  return new URL('../../../core/wasm/pkg/ostraka_bg.wasm', import.meta.url);
}

export function voterWasmSource(): URL {
  return new URL('../../../core/wasm/pkg/voter.wasm', import.meta.url);
}

export function memberWasmSource(): URL {
  return new URL('../../../core/wasm/pkg/member.wasm', import.meta.url);
}

export function weightedWasmSource(): URL {
  return new URL('../../../core/wasm/pkg/weighted.wasm', import.meta.url);
}

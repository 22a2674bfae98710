/** A room's transport, as `ostraka/mesh`. It loads WebRTC but not the WASM. */
import '../polyfills.ts';

export { openMesh } from './mesh.ts';
export { serveMesh } from './serve.ts';
export type * from './types.ts';

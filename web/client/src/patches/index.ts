/** The patches that a relay applies, as `ostraka/patches`. docs/libp2p-patches.md lists all of this folder. */
export { limitBacklog } from './circuit-backlog.ts';
export { reserve } from './circuit-reservations.ts';
export { patchListeners } from './listener.ts';
export { forgetDeparted } from './peer-store.ts';
export { terminateOnAbort } from './websocket-abort.ts';
export { takeBothFamilies } from './websocket-dual-stack.ts';
export { terminateOnError } from './websocket-errors.ts';
export { limitFrames } from './websocket-frame-limit.ts';
export { webSocketsWithPaths } from './websocket-paths.ts';
export { type SocketWatcher, watchSockets } from './websocket-sockets.ts';
export { setStreamLimit } from './yamux-stream-limit.ts';

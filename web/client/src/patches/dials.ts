/** Reaches the peer connections that `@libp2p/webrtc` dials with. It offers no hold on them, hence the prototype. */

export interface Dial {
  connection: RTCPeerConnection;
  channel: RTCDataChannel;
}

export type DialPatch = (dial: Dial) => void;

/** A dial shows itself by its `init` channel. Channels with other labels are untouched. */
export function patchDials(prototype: RTCPeerConnection, patches: DialPatch[]): void {
  const create = prototype.createDataChannel;
  prototype.createDataChannel = function (this: RTCPeerConnection, label, options): RTCDataChannel {
    const channel = create.call(this, label, options);
    if (label === 'init') for (const patch of patches) patch({ connection: this, channel });
    return channel;
  };
}

import { PeerConnection } from '#peer-connection';

let isMended = false;

/** Returns whether WebRTC can be tried here, and if so mends it for libp2p. */
export function prepareWebRtc(configuration: RTCConfiguration): boolean {
  if (!PeerConnection) return false;
  try {
    new PeerConnection(configuration).close();
    if (!isMended) mend(PeerConnection.prototype);
    isMended = true;
    return true;
  } catch {
    return false;
  }
}

/**
 * libp2p's dialler waits for its `init` channel to open and then to close. The far side closes that
 * channel on sight, so both events may be over by then, and the dial hangs. libp2p offers no hold on
 * its peer connections, hence the prototype. Channels with other labels are untouched.
 */
function mend(prototype: RTCPeerConnection): void {
  const create = prototype.createDataChannel;
  prototype.createDataChannel = function (this: RTCPeerConnection, label, options): RTCDataChannel {
    const channel = create.call(this, label, options);
    if (label === 'init') repeatMissedEvents(channel);
    return channel;
  };
}

/** Whoever listens for `open` or `close` when it can no longer come hears it all the same. */
export function repeatMissedEvents(channel: RTCDataChannel): void {
  const listen = channel.addEventListener.bind(channel);
  const repeat = (type: string): void => queueMicrotask(() => channel.dispatchEvent(new Event(type)));
  channel.addEventListener = (...args: Parameters<EventTarget['addEventListener']>): void => {
    listen(...(args as Parameters<typeof listen>));
    const [type] = args;
    if (type !== 'open' && type !== 'close') return;
    if (channel.readyState === 'closed') repeat(type);
    else if (type === 'open') listen('close', () => repeat(type), { once: true });
  };
}

import { mendDialler, PeerConnection } from '#peer-connection';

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
    if (label === 'init') {
      repeatMissedEvents(channel);
      failWith(this, channel);
      mendDialler(this);
    }
    return channel;
  };
}

/** libp2p overlooks that the connection has failed, and would wait out the dial for the channel to open. */
function failWith(connection: RTCPeerConnection, channel: RTCDataChannel): void {
  connection.addEventListener('connectionstatechange', () => {
    if (connection.connectionState !== 'failed' && connection.connectionState !== 'closed') return;
    // Later, when libp2p has begun to wait.
    setTimeout(() => {
      channel.dispatchEvent(new Event('error'));
      channel.close();
    });
  });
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

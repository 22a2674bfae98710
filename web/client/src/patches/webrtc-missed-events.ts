/**
 * The dialler of `@libp2p/webrtc` waits for its `init` channel to open and then to close. The far side closes that
 * channel on sight, so both events may be over by then, and the dial hangs.
 */
import type { Dial } from './dials.ts';

/** Whoever listens for `open` or `close` when it can no longer come hears it all the same. */
export function repeatMissedEvents({ channel }: Dial): void {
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

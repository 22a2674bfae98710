import { proxy, transfer } from 'comlink';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { type Failure, failureOf } from '../failure.ts';
import type { AttendeeSight } from '../worker/rooms.ts';

/** Attends the meeting. The worker does all but WebRTC, which only a page has and only members load. */
export function useAttendee(
  backend: Backend,
  { room, secret }: { room: string; secret: string },
  isTakingOver: boolean,
): { attendee: AttendeeSight | undefined; failure: Failure | undefined } {
  const [attendee, setAttendee] = useState<AttendeeSight>();
  const [failure, setFailure] = useState<Failure>();
  useEffect(() => {
    const { port1, port2 } = new MessageChannel();
    const serving = import('ostraka/mesh').then(({ serveMesh }) => serveMesh(port1));
    serving
      .then(() =>
        backend.attend(
          { room, secret, isTakingOver },
          transfer(port2, [port2]),
          proxy(setAttendee),
          proxy(setFailure),
        ),
      )
      .catch((error: unknown) => setFailure(failureOf(error)));
    return () =>
      void serving.then(
        (stop) => stop(),
        () => undefined,
      );
  }, [backend, room, secret]);
  return { attendee, failure };
}

import { proxy, transfer } from 'comlink';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { type Failure, failureOf } from '../failure.ts';
import type { AttendeeSight } from '../worker/rooms.ts';

interface Attendance {
  attendee?: AttendeeSight;
  failure?: Failure;
}

/** Attends a room, if there is one. The worker does all but WebRTC, which only a page has and only members load. */
export function useAttendee(
  backend: Backend | undefined,
  { room, secret }: { room?: string | undefined; secret?: string | undefined },
  isTakingOver: boolean,
): Attendance {
  const [state, setState] = useState<Attendance & { room?: string }>({});
  useEffect(() => {
    if (!backend || !room || !secret) return undefined;
    let isWanted = true;
    const tell = (news: Attendance): void => void (isWanted && setState({ room, ...news }));
    const { port1, port2 } = new MessageChannel();
    const serving = import('ostraka/mesh').then(({ serveMesh }) => serveMesh(port1));
    const attending = serving.then(() =>
      backend.attend(
        { room, secret, isTakingOver },
        transfer(port2, [port2]),
        proxy((attendee: AttendeeSight) => tell({ attendee })),
        proxy((failure: Failure) => tell({ failure })),
      ),
    );
    attending.catch((error: unknown) => tell({ failure: failureOf(error) }));
    return () => {
      isWanted = false;
      void Promise.allSettled([attending.then((leave) => leave())])
        .then(async () => (await serving)())
        .catch(() => undefined);
    };
  }, [backend, room, secret]);
  return state.room === room ? state : {};
}

import type { Participation } from 'ostraka';
import { useEffect, useRef } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import type { Scene } from '../meeting/scene.ts';
import { useLasting } from '../meeting/useClock.ts';
import type { AttendeeSight } from '../worker/rooms.ts';
import { useAttendee } from './useAttendee.ts';

/** Connections take a moment to come up after a reload. One that was up and is gone is news sooner. */
const LINKING_MILLIS = { first: 15_000, again: 2_000 };

/** How many devices this one reaches, itself included, if that has been too few for a while. */
export function useShortfall(attendee: AttendeeSight | undefined): number | undefined {
  const { isReady = false, quorum = 0 } = attendee?.room.seating ?? {};
  const reached = 1 + (attendee?.links.filter((link) => link.kind).length ?? 0);
  const isCounting = isReady && attendee?.isSeated === true && !attendee.stopped;
  const wasLinked = useRef(false);
  wasLinked.current = isCounting && (wasLinked.current || reached >= quorum);
  return useLasting(isCounting && reached < quorum, LINKING_MILLIS[wasLinked.current ? 'again' : 'first'])
    ? reached
    : undefined;
}

/** Attends the meeting's room while it has one, tells the chair if that falls apart, and erases those that were left. */
export function useSeat(
  whole: Backend | undefined,
  scene: Scene | undefined,
  own: Participation | undefined,
  report: (room: string, isShort: boolean) => Promise<void>,
): ReturnType<typeof useAttendee> & { reached: number | undefined } {
  const room = scene?.status?.room?.id;
  const seats = own?.seats ?? [];
  const seat = useAttendee(whole, { room, secret: seats.find(([id]) => id === room)?.[1] }, false);
  const reached = useShortfall(seat.attendee);
  const isShort = reached !== undefined;
  useEffect(() => {
    // The chair also sees a count that does not end.
    if (room && seat.attendee) report(room, isShort).catch(() => undefined);
  }, [room, isShort, seat.attendee !== undefined]);
  // The member's state may be a look ahead of the scene, so the last room is left only once the scene has had it.
  const seen = useRef(new Set<string>()).current;
  if (room) seen.add(room);
  const isOver = scene?.stage === 'adjourned';
  const left = seats.filter(
    ([id], at) => scene && id !== room && (isOver || seen.has(id) || at < seats.length - 1),
  );
  useEffect(() => {
    for (const [id, secret] of left) whole?.forgetSeat(id, secret).catch(() => undefined);
  }, [whole, left.length]);
  return { ...seat, reached };
}

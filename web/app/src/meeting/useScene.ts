/** Following a meeting, or a room that stands alone, without attending it. */
import { proxy } from 'comlink';
import type { MeetingStatus, RoomStatus } from 'ostraka';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import type { Failure } from '../failure.ts';
import type { MeetingSight } from '../worker/meetings.ts';
import type { RoomSight } from '../worker/rooms.ts';
import { type Scene, sceneOfMeeting, sceneOfRoom } from './scene.ts';
import { useAlarm } from './useClock.ts';

export interface Watching {
  scene: Scene | undefined;
  trouble: Failure | undefined;
}

/** What the worker tells, for as long as the inputs stay. `watch` gives the function that stops it. */
export function useSight<T>(
  watch: (see: (sight: T) => void) => Promise<() => unknown>,
  inputs: unknown[],
): T | undefined {
  const [sight, setSight] = useState<T>();
  useEffect(() => {
    const watching = watch(proxy((seen: T) => setSight(seen)));
    return () => void watching.then((unwatch) => unwatch());
  }, inputs);
  return sight;
}

/** Draws the component again when the clock alone changes the scene. */
export function useTimed(scene: Scene | undefined): Scene | undefined {
  useAlarm(Math.min(scene?.floor?.until ?? Infinity, scene?.room?.until ?? Infinity) - (scene?.skew ?? 0));
  return scene;
}

/** The ids of the rooms that it has used. */
export function roomsOf(status: MeetingStatus | undefined): string[] {
  const used = status?.items.flatMap(({ business }) => (business.type === 'room' ? business.room : [])) ?? [];
  return [...new Set([...used, ...(status?.room ? [status.room.id] : [])])];
}

/** `whole` is a worker with the whole core, which rooms need. */
export function useMeetingScene(
  network: string,
  sight: MeetingSight | undefined,
  whole: Backend | undefined,
): Watching {
  const [rooms, setRooms] = useState<Record<string, RoomStatus>>({});
  const [ids, current] = [roomsOf(sight?.status), sight?.status?.room?.id];
  useEffect(() => {
    const see = ({ status }: RoomSight): void =>
      status && setRooms((old) => ({ ...old, [status.id]: status }));
    const watching = whole ? ids.map((id) => whole.watchRoom(id, proxy(see), id !== current)) : [];
    return () => {
      for (const each of watching) void each.then((unwatch) => unwatch());
    };
  }, [whole, ids.join(), current]);
  const scene =
    sight?.status &&
    sceneOfMeeting(
      sight.status,
      { polls: sight.polls, rooms },
      { network, skew: sight.skew, names: sight.names },
    );
  return { scene: useTimed(scene), trouble: sight?.trouble };
}

export function useRoomScene(
  backend: Backend,
  { network, room }: { network: string; room: string },
  names: string[],
): Watching {
  const sight = useSight<RoomSight>((see) => backend.watchRoom(room, see), [backend, room]);
  return {
    scene: useTimed(sight?.status && sceneOfRoom(sight.status, { network, skew: sight.skew, names })),
    trouble: sight?.trouble,
  };
}

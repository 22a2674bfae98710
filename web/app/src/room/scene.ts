import { proxy } from 'comlink';
import type { AgendaItem, RoomLimits, RoomStatus } from 'ostraka';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import type { Failure } from '../failure.ts';
import type { RoomSight } from '../worker/rooms.ts';
import { type Stage, stageAt } from './stage.ts';
import { useAlarm } from './useClock.ts';

/** All that a page needs to draw a meeting. */
export interface Scene {
  status: RoomStatus;
  stage: Stage;
  /** The last on the agenda. */
  item: AgendaItem | undefined;
  skew: number;
  limits: RoomLimits;
  /** By number in the roll. Only the chair's browser has any. */
  names: string[];
}

export function useScene(sight: RoomSight | undefined, names: string[]): Scene | undefined {
  const { status, skew = 0, limits } = sight ?? {};
  const [stage, until = Infinity] = status ? stageAt(status, Date.now() + skew) : [];
  useAlarm(until - skew);
  return status && stage && limits && { status, stage, item: status.agenda.at(-1), skew, limits, names };
}

interface Watching {
  scene: Scene | undefined;
  trouble: Failure | undefined;
  /** Looks now, without waiting for the next beat. */
  refresh(): Promise<void>;
}

/** Follows a meeting without attending it. */
export function useRoom(backend: Backend, room: string, names: string[]): Watching {
  const [sight, setSight] = useState<RoomSight>();
  useEffect(() => {
    const watching = backend.watchRoom(room, proxy(setSight));
    return () => void watching.then((unwatch) => unwatch());
  }, [backend, room]);
  const refresh = async (): Promise<void> => {
    const status = await backend.roomStatus(room).catch(() => undefined);
    if (status) setSight((old) => old && { ...old, status });
  };
  return { scene: useScene(sight, names), trouble: sight?.trouble, refresh };
}

import type { CheckedMinutes } from '../worker/checked.ts';
import { type Item, type Scene, sceneOfMeeting, sceneOfRoom } from './scene.ts';

/** Verified minutes as a scene, in which nothing is under way. */
export function sceneOfMinutes(minutes: CheckedMinutes, names: string[] = []): Scene {
  const from = { network: minutes.network, skew: 0, names };
  if ('room' in minutes) {
    const scene = sceneOfRoom(minutes.room, from);
    const still = (item: Item): Item =>
      item.seats?.item.fate === 'pending' ? { ...item, phase: 'lacking' } : item;
    return { ...scene, items: scene.items.map(still) };
  }
  const { meeting, records, withdrawn, lacking } = minutes;
  const rooms = Object.fromEntries(minutes.rooms.map(({ room }) => [room.id, room]));
  const scene = sceneOfMeeting(meeting, { polls: {}, rooms }, { ...from, names: minutes.names ?? [] });
  const proved = (item: Item): Item => {
    if (lacking.includes(item.number)) return { ...item, phase: 'lacking' };
    if (!item.poll || withdrawn.includes(item.poll.id))
      return item.poll ? { ...item, phase: 'withdrawn' } : item;
    const { form = item.form, result } = records.find(({ poll }) => poll === item.poll?.id) ?? {};
    return {
      ...item,
      ...(form && { form }),
      phase: 'settled',
      tally: result?.tally,
      poll: { ...item.poll, result },
    };
  };
  return { ...scene, items: scene.items.map(proved) };
}

/** The titles of the items whose result it lacks. */
export const lackingIn = ({ items }: Scene): string[] =>
  items.filter(({ phase }) => phase === 'lacking').map(({ title, number }) => title || `${number}`);

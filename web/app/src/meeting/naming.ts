/** How members and items are named. */
import { meetingWords as words } from '../words/meeting/index.ts';
import type { Item, Scene } from './scene.ts';

export const nameOf = (member: number, names: string[] = []): string =>
  names[member] || words.member(member + 1);

/** A room numbers its members by itself. */
export const numberInMeeting = ({ status }: Scene, inRoom: number): number =>
  status?.room?.members[inRoom] ?? inRoom;

export const titleOf = ({ kind, title }: Item): string =>
  kind === 'note' ? words.note.title : title || words.phases.unread;

export function labelOf({ kind, number, follows, form }: Item): string {
  if (follows) return words.label[follows.kind](number, follows.of);
  const isElection = form?.questions.some(({ kind }) => 'options' in kind);
  return words.label[isElection ? 'election' : kind](number);
}

/** Where names are known, an entrant who was entered by member number gets theirs too. */
export function entrantOf(entry: string, names: string[]): string {
  const name = names.find((_, member) => nameOf(member) === entry);
  return name ? `${entry} (${name})` : entry;
}

/** In the order of the names, since the numbers mean nothing to those who have names. */
export function inOrder(members: number[], names: string[]): number[] {
  const alphabet = new Intl.Collator(undefined, { numeric: true });
  return members.toSorted((a, b) => alphabet.compare(names[a] ?? '', names[b] ?? '') || a - b);
}

import { load, loadForAttending, loadForVoting } from 'ostraka';
import { mayAttend, onlyVotes } from './roles.ts';

/** The file of the link's part of the core, if the worker began by fetching it. */
export const fetchedPart: { response?: Promise<Response> | undefined } = {};

/** Loads as much of the core as the link needs. */
export function loadFor(fragment: string): Promise<void> {
  if (!onlyVotes(fragment)) return load();
  return (mayAttend(fragment) ? loadForAttending : loadForVoting)(fetchedPart.response);
}

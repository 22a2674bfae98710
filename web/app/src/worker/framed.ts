/** The way in for a page that another site has framed. */
import { type BallotStore, browserStore, decodeLink, type Link, loadForVoting } from 'ostraka';
import { type Failure, refusal } from '../failure.ts';
import { reachLink } from './connection.ts';
import { fetchedPart } from './part.ts';

export type PollLink = Extract<Link, { role: 'voter' | 'observer' }>;

/**
 * Some frames share their storage with the pages' own tabs. Whoever has a link could then frame it, and trick
 * its owner into changing a vote that they cast there. So no frame finds those ballots, in any browser.
 */
function framedStore(): BallotStore {
  const [store, apart] = [browserStore(), (key: string): string => `framed/${key}`];
  return {
    get: (key) => store.get(apart(key)),
    put: (key, ballot) => store.put(apart(key), ballot),
    lock: (key, task) => store.lock(apart(key), task),
  };
}

async function readPollLink(fragment: string): Promise<PollLink> {
  await loadForVoting(fetchedPart.response);
  const link = decodeLink(fragment);
  if (link.role !== 'voter' && link.role !== 'observer')
    throw refusal('invalid-link', "only a poll's voting link or results link works in a frame");
  return link;
}

export const framedApi = {
  async connectFramed(
    fragment: string,
    from: string,
    onTrouble: (trouble: Failure) => void,
  ): Promise<PollLink> {
    return reachLink(readPollLink(fragment), from, onTrouble, framedStore());
  },
};

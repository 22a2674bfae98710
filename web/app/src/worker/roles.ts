/** A link's second byte is its role: of a voter, an observer, a register's member, or a guest. */
const VOTING_ROLES = [1, 2, 5, 6];

/** Whether a link's page needs no more than `loadForVoting`. Decoding the link would need the WASM first. */
export function onlyVotes(fragment: string): boolean {
  const start = /^[\w-]{4}/.exec(fragment)?.[0].replaceAll('-', '+').replaceAll('_', '/');
  return start !== undefined && VOTING_ROLES.includes(atob(start).charCodeAt(1));
}

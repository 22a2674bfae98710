/** A link's second byte is its role. These read it as text, since decoding the link would need the WASM first. */
const [VOTER, OBSERVER, STANDING, INVITATION] = [1, 2, 5, 6];

function hasRole(fragment: string, roles: number[]): boolean {
  const start = /^[\w-]{4}/.exec(fragment)?.[0].replaceAll('-', '+').replaceAll('_', '/');
  return start !== undefined && roles.includes(atob(start).charCodeAt(1));
}

/** Whether a link's page needs only a part of the core. */
export const onlyVotes = (fragment: string): boolean =>
  hasRole(fragment, [VOTER, OBSERVER, STANDING, INVITATION]);

/** Whether it may lead to a meeting, and so needs `loadForAttending`. */
export const mayAttend = (fragment: string): boolean => hasRole(fragment, [STANDING, INVITATION]);

/** Whether a link may be shown inside another site's page. */
export const mayBeFramed = (fragment: string): boolean => hasRole(fragment, [VOTER, OBSERVER]);

/** A member's personal link, kept so that the meeting's public link leads back to their seat. */
const VERSION = 1;

const keyOf = (room: string): string => `ostraka-member/${room}`;

/** The link's fragment, which holds the member's secret. */
export function loadMembership(room: string): string | undefined {
  try {
    const { version, fragment } = JSON.parse(localStorage.getItem(keyOf(room)) ?? '{}');
    return version === VERSION ? fragment : undefined;
  } catch {
    return undefined;
  }
}

export function saveMembership(room: string, fragment: string | undefined): void {
  try {
    if (fragment) localStorage.setItem(keyOf(room), JSON.stringify({ version: VERSION, fragment }));
    else localStorage.removeItem(keyOf(room));
  } catch {
    // The public link then asks for the personal one.
  }
}

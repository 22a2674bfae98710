/** A member's personal link, kept so that the public link leads back to it. In a meeting it also says that they checked in here. */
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

/** What one member's page keeps for a register. */
export interface Holding {
  /** The secrets of other members' links that this device has stored. They vote in the register's polls. */
  proxies: string[];
  isKeySaved: boolean;
  /** How many polls the register had when this device enrolled the key. */
  pollsBefore?: number;
}

/** Part of the secret tells two members on one device apart, and is far too little to vote with. */
const holdingKey = (register: string, secret: string): string =>
  `ostraka-holding/${register}/${secret.slice(0, 16)}`;

export function loadHolding(register: string, secret: string): Holding {
  try {
    const { version, ...holding } = JSON.parse(localStorage.getItem(holdingKey(register, secret)) ?? '{}');
    if (version === VERSION) return holding;
  } catch {
    // As for a new device.
  }
  return { proxies: [], isKeySaved: false };
}

export function saveHolding(register: string, secret: string, holding: Holding): void {
  try {
    localStorage.setItem(holdingKey(register, secret), JSON.stringify({ version: VERSION, ...holding }));
  } catch {
    // It then lasts until the page is closed.
  }
}

export function amendHolding(register: string, secret: string, changes: Partial<Holding>): void {
  saveHolding(register, secret, { ...loadHolding(register, secret), ...changes });
}

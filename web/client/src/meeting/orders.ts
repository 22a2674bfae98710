/** What a meeting's chair can order. All of it is plain JSON. */
import type { Form, NamedKey, Sequel } from '../core.ts';
import type { Membership } from '../membership.ts';
import type { PollPlan, RoomPlan } from '../plans.ts';
import type { LotRequest, SignedAct } from '../room/chair.ts';

/** A meeting before it is convened. Its `doorSecret` is in every member's link: keep it private. */
export interface MeetingPlan {
  network: string;
  id: string;
  register: string;
  title: string;
  nonce: string;
  /** Who the organiser says they are. */
  convener: string;
  doorSecret?: string | undefined;
}

export interface MeetingSettings {
  /** How many must be present: a number, or a share of all members such as `25%`. */
  quorum?: number | string | undefined;
  /** The same by weight. */
  weightQuorum?: number | string | undefined;
  /** How many proxies one member may hold. By default 2. */
  maxProxies?: number | undefined;
  /** Whether those who are represented count towards the quorum. By default they do. */
  proxiesCount?: boolean | undefined;
  /** For the minutes. Relays can read neither. */
  place?: string | undefined;
  chair?: string | undefined;
}

/** Who counts a motion, or draws a lot. */
export type Engine = 'relays' | 'devices';

export interface MeetingMotion {
  type: 'motion';
  form: Form;
  seconds: number;
  follows?: Sequel | undefined;
  /** By default the relays. The devices must be connected first. */
  engine?: Engine | undefined;
  /** As in a room. */
  opensRegardless?: boolean | undefined;
}

/** A `member` or a `giver` is the public key of their link. */
export type MeetingOrder =
  | ({ type: 'arrange'; roll: Membership } & MeetingSettings)
  | { type: 'open' | 'adjourn' }
  | { type: 'mark'; member: string; isPresent: boolean }
  | { type: 'grant'; giver: NamedKey; holder: NamedKey }
  | { type: 'revoke'; giver: string }
  | MeetingMotion
  | ({ type: 'lot'; follows?: Sequel | undefined; engine?: Engine | undefined } & LotRequest)
  | {
      type: 'hands';
      wording: string;
      /** For, against and abstaining. */
      counts?: [number, number, number] | undefined;
      isCarried: boolean;
      follows?: Sequel | undefined;
    }
  | { type: 'note'; text: string };

/** An order as it goes on the log, with what must be there before it. */
export interface PreparedOrder {
  act: string;
  /** The number of the item that it puts, if it puts one. */
  item: number;
  needs?:
    | { keys: string[] }
    | { plan: PollPlan | RoomPlan }
    | { room: string; act: SignedAct; isLot?: boolean };
}

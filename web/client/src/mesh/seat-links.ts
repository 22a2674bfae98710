import type { Connection, Stream } from '@libp2p/interface';
import { TokenBucket } from '../token-bucket.ts';
import { tell } from '../util.ts';
import { Link } from './link.ts';
import type { MeshOwner, MeshPlan } from './types.ts';

/** What one seat may send us. More is read late, until the backlog ends the link. */
const BYTES = { burst: 8 << 20, perSecond: 1 << 20 };
/** The connections and streams that one seat may open. Linking and upgrading takes four. */
const OPENINGS = { burst: 40, perSecond: 1 };
/** The WebRTC handshakes that one seat may start. */
const UPGRADES = { burst: 10, perSecond: 1 / 30 };
/** How long a replaced link stays, so that the follower has the new one before it loses the old. */
const LINGER_MILLIS = 2_000;

/**
 * Our links to one other seat. We send on the newest and read from all. Both sides may dial, and may
 * disagree on which link is newest, so only the pair's leader closes the others.
 */
export class SeatLinks {
  readonly index: number;
  /** Each seat leads about half of its pairs. */
  readonly weLead: boolean;
  readonly openings = new TokenBucket(OPENINGS);
  readonly upgrades = new TokenBucket(UPGRADES);
  /** Called when `link` changes. */
  onChange: () => void = () => undefined;
  readonly #bytes = new TokenBucket(BYTES);
  readonly #greeting: Uint8Array;
  readonly #maxMessage: number;
  readonly #owner: MeshOwner;
  /** Includes those that are still greeting. */
  readonly #all = new Set<Link>();
  /** Oldest first. */
  #ready: Link[] = [];
  #isClosed = false;

  constructor(index: number, greeting: Uint8Array, { me, maxMessage }: MeshPlan, owner: MeshOwner) {
    this.index = index;
    this.weLead = (me + index) % 2 === 0 ? me < index : me > index;
    this.#greeting = greeting;
    this.#maxMessage = maxMessage;
    this.#owner = owner;
  }

  get link(): Link | undefined {
    return this.#ready.at(-1);
  }

  /** Resolves, after the greetings, to whether the stream became a link. */
  async adopt(connection: Connection, stream: Stream): Promise<boolean> {
    const link = new Link(connection, stream, this.#maxMessage);
    this.#all.add(link);
    if (this.#isClosed) link.close();
    const admits = async (theirs: Uint8Array): Promise<boolean> =>
      link.isOpen && (await this.#owner.admits(this.index, theirs));
    const isAdmitted = (await link.greet(this.#greeting, admits)) && link.isOpen;
    if (isAdmitted) void this.#use(link);
    else this.#all.delete(link);
    return isAdmitted;
  }

  close(): void {
    this.#isClosed = true;
    for (const link of this.#all) link.close();
  }

  async #use(link: Link): Promise<void> {
    const replaced = this.link;
    if (replaced && this.weLead) replaced.closeAfter(LINGER_MILLIS);
    this.#ready.push(link);
    this.#announce();
    await link.listen(this.#bytes, (message) => tell([() => this.#owner.onMessage(this.index, message)]));
    const wasInUse = link === this.link;
    this.#all.delete(link);
    this.#ready = this.#ready.filter((other) => other !== link);
    if (wasInUse) this.#announce();
  }

  #announce(): void {
    if (this.#isClosed) return;
    tell([() => this.#owner.onLink(this.index, this.link?.kind)]);
    this.onChange();
  }
}

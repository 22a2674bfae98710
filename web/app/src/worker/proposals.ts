/** An organiser's dealings with the officials of a poll or register that this browser keeps. */
import {
  type AskedChange,
  askedChanges,
  type BoardRequest,
  type Changeable,
  limits,
  type Measure,
  type MeasureProgress,
  type Network,
  type Organiser,
  publicKeyAt,
} from 'ostraka';
import { failureOf, refusal } from '../failure.ts';
import { textFault } from '../organiser/faults.ts';
import type { Reason } from '../reasons.ts';
import { amendIssued, type Issued, loadIssued, type Owner } from '../storage/organiser.ts';
import type { RollCache } from '../storage/rolls.ts';
import { explanationOf, withReason } from './boards.ts';

const NAME_CHARS = 100;
const LEFT_OUT = /leaves out a member's key.*: ([0-9a-f]{64})$/;

export interface KeptChange extends AskedChange {
  /** The public key of the link that is to go. */
  key: string;
  explanation: string | undefined;
}

export interface KeptRequests {
  asked: KeptChange[];
  leftOut: Issued['leftOut'];
}

export class Proposals {
  readonly #network: Network;
  readonly #organiser: Organiser;
  readonly #owner: Owner;
  readonly #rolls: RollCache;

  constructor(network: Network, organiser: Organiser, owner: Owner, rolls: RollCache) {
    this.#network = network;
    this.#organiser = organiser;
    this.#owner = owner;
    this.#rolls = rolls;
  }

  /** What this browser has asked of them, or must. No relay is asked. */
  async kept(id: string): Promise<KeptRequests> {
    const { asked, hasLinks, leftOut } = (await loadIssued(this.#owner, id)) ?? {};
    if (!asked || !hasLinks) return { asked: [], leftOut };
    const roll = (await this.#rolls.load(id)) as Changeable;
    const kept = askedChanges(roll).map((change) => ({
      ...change,
      key: publicKeyAt(roll, change.at),
      explanation: change.request && explanationOf(change.request),
    }));
    return { asked: kept, leftOut };
  }

  propose(id: string, measure: Measure): Promise<MeasureProgress> {
    return withReason(this.#organiser.propose(id, measure), this.#network, { id, measure });
  }

  withdraw(id: string, measure: Measure): Promise<void> {
    return this.#organiser.withdraw(id, measure);
  }

  async release(register: string, key: string): Promise<MeasureProgress> {
    const { request, ...progress } = await this.#organiser.release(register, key);
    await amendIssued(this.#owner, register, { leftOut: { key, request } });
    return progress;
  }

  /** Follows the opening of a register's poll, and notes with the register any key that it is refused for lacking. */
  async opening(register: string, task: Promise<void>): Promise<void> {
    try {
      await task;
    } catch (error) {
      const key = LEFT_OUT.exec(failureOf(error).message)?.[1];
      if (!key) throw error;
      if ((await loadIssued(this.#owner, register))?.leftOut?.key !== key)
        await amendIssued(this.#owner, register, { leftOut: { key } });
      throw refusal(
        'refused',
        'your list lacks a member’s link that the officials have not let go. The page of your members says what to do',
        { type: 'left-out' },
      );
    }
    await amendIssued(this.#owner, register, { leftOut: undefined });
  }

  /** Why the core refused these officials, for the usual mistakes. */
  faultOf({ officials }: BoardRequest): Reason | undefined {
    const fold = (name: string): string => name.replace(/\s+/g, ' ').toLowerCase();
    for (const [at, { name, code }] of officials.entries()) {
      const [earlier, fault] = [officials.slice(0, at), textFault('official', name, NAME_CHARS)];
      if (fault) return fault;
      if (!this.#isCode(code)) return { type: 'official-code', name };
      if (earlier.some((other) => fold(other.name) === fold(name))) return { type: 'official-twice', name };
      if (earlier.some((other) => other.code === code)) return { type: 'code-twice', name };
    }
    return undefined;
  }

  /** Only a plan has the core read a code. */
  #isCode(code: string): boolean {
    try {
      const board = { officials: [{ name: '-', code }] };
      return Boolean(this.#organiser.planRegister({ title: '-', members: limits().minVoters, board }));
    } catch {
      return false;
    }
  }
}

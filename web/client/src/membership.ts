/**
 * Changes to a register's members. They are the organiser's own business, and nothing is sent: each takes effect
 * in the polls that are planned after it. Each returns a new roll, which must be saved.
 */
import { limits } from './core.ts';
import { OstrakaError } from './errors.ts';
import type { RegisterPlan } from './plans.ts';
import { type People, peopleOf, type Roll } from './roll.ts';
import { randomHex } from './util.ts';

export type Membership = Roll<RegisterPlan>;

export interface Person {
  name: string;
  email: string;
  /** Lets another member, with another name, have the same address. */
  sharesAddress?: boolean;
}

/** A new register's roll. Places shift in it, so nameless members keep their first numbers as names. */
export function membershipOf(plan: RegisterPlan, people: People): Membership {
  if (people.names.length > 0) return { plan, ...people };
  return { plan, ...peopleOf(plan.secrets.map((_, at) => ({ name: `Member ${at + 1}`, email: '' }))) };
}

/** Refuses someone who is there already, who would get a second vote. */
export function addMembers(roll: Membership, people: Person[]): Membership {
  return spliced(roll, roll.plan.secrets.length, 0, people, () => randomHex(32));
}

/** Changes the name or the address, and keeps the link. `at` counts from 0. */
export function correctMember(roll: Membership, at: number, person: Person): Membership {
  const secret = secretAt(roll, at);
  return spliced(roll, at, 1, [person], () => secret);
}

/** Gives this place a new link, and perhaps a new person. The old link and its key are in no later poll. */
export function replaceMember(roll: Membership, at: number, person = personAt(roll, at)): Membership {
  secretAt(roll, at);
  return spliced(roll, at, 1, [person], () => randomHex(32));
}

export function removeMember(roll: Membership, at: number): Membership {
  secretAt(roll, at);
  return spliced(roll, at, 1, [], () => '');
}

export function personAt({ names, emails }: Membership, at: number): Person {
  return { name: names[at] ?? '', email: emails?.[at] ?? '' };
}

function secretAt({ plan }: Membership, at: number): string {
  const secret = plan.secrets[at];
  if (secret) return secret;
  throw new OstrakaError('invalid-input', `there is no member ${at + 1}`);
}

function spliced(
  roll: Membership,
  at: number,
  count: number,
  people: Person[],
  secret: () => string,
): Membership {
  const { plan } = roll;
  const [before, after] = [[...plan.secrets.keys()].slice(0, at), [...plan.secrets.keys()].slice(at + count)];
  const kept = (places: number[]): Person[] => places.map((place) => personAt(roll, place));
  const { minVoters, maxVoters } = limits();
  const size = before.length + people.length + after.length;
  if (size < minVoters || size > maxVoters)
    throw new OstrakaError('invalid-input', `a register has ${minVoters} to ${maxVoters} members`);
  checkNew(people, kept([...before, ...after]), count > 0 ? personAt(roll, at).email : '');
  const secrets = [plan.secrets.slice(0, at), people.map(secret), plan.secrets.slice(at + count)].flat();
  return {
    plan: { ...plan, secrets, changes: [...plan.changes, randomHex(8)] },
    ...peopleOf([kept(before), people, kept(after)].flat()),
  };
}

/**
 * Two people may share a name only if each has an address, and an address only if each has a name and the
 * organiser has said so. They said so earlier of the address that this place has `held`.
 */
function checkNew(people: Person[], others: Person[], held: string): void {
  const [names, bareNames] = [new Set<string>(), new Set<string>()];
  /** The names at each address, by their folded forms. */
  const namesAt = new Map<string, Map<string, string>>();
  const fold = (text: string): string => text.normalize().toLowerCase();
  const refusal = (cause: string): OstrakaError => new OstrakaError('invalid-input', cause);
  const note = ({ name, email }: Person): void => {
    names.add(fold(name));
    if (email)
      namesAt.set(fold(email), (namesAt.get(fold(email)) ?? new Map()).set(fold(name || email), name));
    else bareNames.add(fold(name));
  };
  others.forEach(note);
  for (const person of people) {
    const { name, email, sharesAddress } = person;
    if (!name && !email) throw refusal('a member needs a name or an address');
    const [address, own] = [fold(email), fold(name || email)];
    const sharers = namesAt.get(address);
    if (sharers?.has(own) || (name && (email ? bareNames : names).has(own)))
      throw refusal(`"${name || email}" is a member already`);
    if (sharers && (own === address || sharers.has(address)))
      throw refusal(`"${email}" is a member already; two people who share a mailbox each need a name`);
    if (sharers && !sharesAddress && address !== fold(held)) {
      const [holder] = sharers.values();
      throw refusal(
        `"${email}" is a member already, as "${holder}"; if "${name}" is someone else, say that they share a mailbox`,
      );
    }
    note(person);
  }
}

/** Whether the first list is the second, or came from it by changes. If neither did, they were changed apart. */
export function descendsFrom(later: Membership, earlier: Membership): boolean {
  return earlier.plan.changes.every((change, at) => later.plan.changes[at] === change);
}

/** The people behind a plan's secrets. Only the organiser has this. */
import type { Organiser, PollPlan, RoomPlan } from './organiser.ts';

/** In the order of the secrets, or empty. */
export interface People {
  /** An address stands in for a missing name. */
  names: string[];
  emails?: string[];
}

export interface Roll<Plan = PollPlan | RoomPlan> extends People {
  plan: Plan;
}

export interface PersonalLink {
  /** From 1. A member's is the one by which the meeting knows them. */
  number: number;
  name: string | undefined;
  email: string;
  link: string;
}

export function peopleOf(members: { name: string; email: string }[]): Required<People> {
  return {
    names: members.map(({ name, email }) => name || email),
    emails: members.map(({ email }) => email),
  };
}

/** The places of those whose name or address contains the search, or whose number it is. */
export function findInRoll(roll: Roll, search = ''): number[] {
  const wanted = search.trim().normalize().toLowerCase();
  const found = [...roll.plan.secrets.keys()].filter(
    (at) =>
      !wanted ||
      wanted === `${numberOf(roll, at)}` ||
      `${roll.names[at] ?? ''} ${roll.emails?.[at] ?? ''}`.toLowerCase().includes(wanted),
  );
  // Names stay in the order given, and the nameless go by number.
  return roll.names.length > 0 ? found : found.sort((a, b) => numberOf(roll, a) - numberOf(roll, b));
}

/** `base` is the address of the pages. */
export function personalLinks(
  organiser: Organiser,
  roll: Roll,
  base: string,
  places = findInRoll(roll),
): PersonalLink[] {
  const { plan, names, emails = [] } = roll;
  const secrets = places.map((at) => plan.secrets[at] ?? '');
  const links =
    'numbers' in plan
      ? organiser.memberLinks({ ...plan, secrets }, base)
      : organiser.voterLinks({ ...plan, secrets }, base);
  return places.map((at, index) => ({
    number: numberOf(roll, at),
    name: names[at],
    email: emails[at] ?? '',
    link: links[index] ?? '',
  }));
}

function numberOf({ plan }: Roll, at: number): number {
  return 1 + (('numbers' in plan ? plan.numbers[at] : undefined) ?? at);
}

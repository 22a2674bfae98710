import { isDeepStrictEqual } from 'node:util';
import {
  addMembers,
  correctMember,
  isRegisterPlan,
  keptVote,
  linkAt,
  load,
  type Membership,
  membershipOf,
  type Person,
  personAt,
  publicLink,
  type Roll,
  removeMember,
  replaceMember,
} from 'ostraka';
import { type Arguments, badInput, type Command, required, text } from './command.ts';
import { acceptedMembers, choicesIn, LIST_OPTIONS, PEOPLE_OPTIONS, peopleIn } from './members.ts';
import { asOrganiser, changeData, DATA, findRegister, publish, readData } from './organiser-data.ts';
import { oneLine } from './terminal.ts';

const PERSON = {
  name: { type: 'string' },
  email: { type: 'string' },
  'shared-address': LIST_OPTIONS['shared-address'],
} as const;

export const create: Command = {
  usage:
    '--title TEXT --data FILE --members LIST|--voters N [--enrolled] [--as-shown] [--organiser LINKFILE]',
  summary:
    'Open a register, whose members keep one link for all its polls. With --enrolled they make their own keys.',
  options: {
    ...DATA,
    ...PEOPLE_OPTIONS,
    title: { type: 'string' },
    enrolled: { type: 'boolean' },
    organiser: { type: 'string' },
  },
  positionals: 0,
  async run(args) {
    await load();
    const [title, isEnrolled] = [required(args, 'title', 'name the register'), Boolean(args.values.enrolled)];
    const { voters: members, ...people } = await peopleIn(args);
    await changeData(args, (data, save) =>
      asOrganiser(args, data, async ({ network, organiser, base }) => {
        const fresh = membershipOf(organiser.planRegister({ title, members, isEnrolled }), people);
        const earlier = data.votes.find(({ opened, roll }) => !opened && roll && isLike(roll, fresh));
        const vote = earlier ?? keptVote(fresh);
        await publish(organiser, data, vote, save);
        const link = linkAt(base, publicLink('register', network.id, vote.id));
        args.print(
          { register: vote.id, members, link },
          `Register ${vote.id} has ${members} members.\nPublic link: ${link}\nNext: ostraka poll links ${vote.id.slice(0, 8)} links.csv --data ${text(args, 'data')}`,
        );
      }),
    );
  },
};

/** Whether it is a register with the same terms and people. */
function isLike({ plan, names, emails }: Roll, other: Membership): boolean {
  return (
    isRegisterPlan(plan) &&
    isDeepStrictEqual(
      [plan.title, plan.isEnrolled, plan.secrets.length, names, emails],
      [other.plan.title, other.plan.isEnrolled, other.plan.secrets.length, other.names, other.emails],
    )
  );
}

export const status: Command = {
  usage: 'ID --data FILE',
  summary: "List a register's members, and who has yet to enrol.",
  options: DATA,
  positionals: 1,
  async run(args) {
    const data = await readData(args);
    const { roll, id } = findRegister(data, args.positionals[0] ?? '');
    await asOrganiser(args, data, async ({ network, organiser }) => {
      const [keys, { polls }] = [await organiser.keysOf(roll.plan), await network.register(id).status()];
      const members = keys.map((key, at) => ({
        number: at + 1,
        ...personAt(roll, at),
        canVote: Boolean(key),
      }));
      const lines = members.map(({ number, name, email, canVote }) =>
        oneLine(
          `${number}. ${name}${email && email !== name ? ` <${email}>` : ''}${canVote ? '' : ' (not enrolled)'}`,
        ),
      );
      args.print(
        { register: id, members, polls },
        [...lines, `${keys.filter(Boolean).length} of ${keys.length} can vote.`].join('\n'),
      );
    });
  },
};

function change(
  usage: string,
  summary: string,
  changed: (roll: Membership, args: Arguments) => Promise<Membership>,
  options: Command['options'] = PERSON,
): Command {
  return {
    usage: `${usage} --data FILE`,
    summary,
    options: { ...DATA, ...options },
    positionals: usage.includes('WHO') ? 2 : 1,
    run: (args) =>
      changeData(args, async (data, save) => {
        const vote = findRegister(data, args.positionals[0] ?? '');
        vote.roll = await changed(vote.roll, args);
        vote.voters = vote.roll.plan.secrets.length;
        await save();
        args.print(
          { register: vote.id, members: vote.voters },
          `The register has ${vote.voters} members. Polls that exist already keep their voters.`,
        );
      }),
  };
}

/** By address, name or number. */
function placeOf({ plan, names, emails }: Membership, { positionals: [, who = ''] }: Arguments): number {
  const wanted = who.normalize().toLowerCase();
  const isMeant = (at: number): boolean =>
    [emails?.[at], names[at], `${at + 1}`].some((text) => text && text.toLowerCase() === wanted);
  const [place, other] = [...plan.secrets.keys()].filter(isMeant);
  if (place !== undefined && other === undefined) return place;
  throw badInput(
    `${place === undefined ? 'no member is' : 'several members are'} "${who}"; \`ostraka register status\` lists them`,
  );
}

async function personIn(args: Arguments, before: Person = { name: '', email: '' }): Promise<Person> {
  const { checkPerson } = await import('ostraka/members');
  const [name, email] = [text(args, 'name') ?? before.name, text(args, 'email') ?? before.email];
  const { shared, sharedBy } = await choicesIn(args);
  return checkPerson({ name, email, sharesAddress: (sharedBy?.[email.toLowerCase()] ?? shared) === 'each' });
}

export const add = change(
  'ID --members LIST|--name TEXT --email ADDRESS [--shared-address each]',
  'Add members to a register. With --shared-address each, one may have the address of another member.',
  async (roll, args) => {
    const list = text(args, 'members');
    return addMembers(roll, list === undefined ? [await personIn(args)] : await acceptedMembers(args, list));
  },
  { ...PERSON, ...LIST_OPTIONS },
);

const edit =
  (how: typeof correctMember) =>
  async (roll: Membership, args: Arguments): Promise<Membership> => {
    const at = placeOf(roll, args);
    return how(roll, at, await personIn(args, personAt(roll, at)));
  };
const EDIT = 'ID WHO [--name TEXT] [--email ADDRESS] [--shared-address each]';

export const correct = change(
  EDIT,
  "Correct a member's name or address. Their link stays.",
  edit(correctMember),
);
export const replace = change(
  EDIT,
  'Give a member, or their successor, a new link. The old one votes in no later poll.',
  edit(replaceMember),
);
export const remove = change(
  'ID WHO',
  'Leave a member out of all later polls.',
  async (roll, args) => removeMember(roll, placeOf(roll, args)),
  {},
);

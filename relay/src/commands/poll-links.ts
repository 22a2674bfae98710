/** Who makes a roll's links, and the file of those that the organiser made. */
import { isMailed, type KeptVote, type Network, type Person, personAt, personalLinks } from 'ostraka';
import { type Arguments, badInput, type Command, text } from './command.ts';
import type { Listed } from './members.ts';
import { asOrganiser, DATA, findVote, PRIVATE, readData, rollOf } from './organiser-data.ts';
import { reserveOutput } from './output.ts';

export const OWN_LINKS = { 'own-links': { type: 'boolean' } } as const;

/** The people of a new roll, if the mailer is to make its links. */
export function mailedPeople(args: Arguments, network: Network, listed: Listed): Person[] | undefined {
  if (args.values['own-links'] || !network.hasMailer || !listed.emails.some(Boolean)) return undefined;
  return listed.names.map((_, at) => personAt(listed, at));
}

/** How the links reach their people. */
export function nextSteps(args: Arguments, { id, roll, register }: KeptVote): string[] {
  if (!roll) return [];
  const [short, data, { plan }] = [id.slice(0, 8), `--data ${text(args, 'data')}`, roll];
  const [send, write] = [
    `ostraka poll send ${short} ${data}`,
    `ostraka poll links ${short} links.csv ${data}`,
  ];
  if (register) {
    const isAnnounced = isMailed(plan) && !('isBrief' in plan && plan.isBrief);
    return [
      'Its members find it with their links.',
      ...(isAnnounced ? [`To mail them about it: ${send}`] : []),
    ];
  }
  if (!isMailed(plan)) return [`Next: ${write}`];
  return [`Next: ${send}`, ...(plan.secrets.some(Boolean) ? [`For those with no address: ${write}`] : [])];
}

export const command: Command = {
  usage: 'ID OUT --data FILE',
  summary:
    'Write the personal links that you made for a poll, register or meeting as CSV, for a mail merge or `ostraka invite`.',
  options: DATA,
  positionals: 2,
  async run(args) {
    const [[id = '', out = ''], data] = [args.positionals, await readData(args)];
    const vote = findVote(data, id);
    if (vote.register)
      throw badInput(`its voters use the links of the register ${vote.register.slice(0, 8)}`);
    const roll = rollOf(vote);
    const links = roll.plan.secrets.filter(Boolean).length;
    const mailed = roll.plan.secrets.length - links;
    if (links === 0) {
      throw badInput(
        'the mailer made all its links, so you hold none; `ostraka poll send` mails them. To make links yourself, open another with --own-links',
      );
    }
    if (!/\.csv$/i.test(out)) throw badInput('the name of the file to write must end in .csv');
    const [write, { linksAsCsv }] = [reserveOutput(out, PRIVATE), await import('ostraka/members')];
    await asOrganiser(args, data, ({ organiser, base }) =>
      write(new Blob([linksAsCsv(personalLinks(organiser, roll, base).filter(({ link }) => link))])),
    );
    const others = mailed > 0 ? ` The mailer made the other ${mailed}.` : '';
    args.print(
      { file: out, links, mailed },
      `Wrote ${links} links to ${out}. Each can vote, so keep it private.${others}`,
    );
  },
};

/** Having the mailer send a roll's links, and its reminders. */
import {
  isMailed,
  type Letter,
  type Mailer,
  type Organiser,
  type OrganiserData,
  OstrakaError,
  publicKeyAt,
  type Roll,
  scopeOf,
} from 'ostraka';
import { type Arguments, badInput, type Command, integer, note, text } from './command.ts';
import { awaitDeliveries, deliveriesAsText, deliveriesOf } from './deliveries.ts';
import { LETTER_OPTIONS, letterIn, PLAIN_LETTER } from './letter.ts';
import {
  asOrganiser,
  changeExisting,
  DATA,
  findVote,
  type Kept,
  readData,
  rollOf,
} from './organiser-data.ts';
import { timeOf } from './poll-file.ts';
import { placeOf } from './roll-changes.ts';
import { timestamp } from './terminal.ts';

const PATIENCE_SECONDS = 300;
/** The mailer states its own limit. */
const MAX_TIMES = 16;

export const send: Command = {
  usage:
    'ID --data FILE [--preview|--test ADDRESS|--again WHO] [--language en|de|es|fr] [--contact TEXT] [--note TEXT] [--time-zone ZONE] [--patience SECONDS]',
  summary: 'Have the mailer send the links of a poll or register that have not gone out, and wait for it.',
  options: {
    ...DATA,
    ...LETTER_OPTIONS,
    preview: { type: 'boolean' },
    test: { type: 'string' },
    again: { type: 'string' },
    patience: { type: 'string' },
  },
  positionals: 1,
  async run(args) {
    const [test, again, given] = [text(args, 'test'), text(args, 'again'), letterIn(args)];
    if ([args.values.preview, test, again].filter((option) => option !== undefined).length > 1)
      throw badInput('give only one of --preview, --test and --again');
    const patience = 1_000 * (integer(args, 'patience', 0, 604_800) ?? PATIENCE_SECONDS);
    const data = given ? await keepLetter(args, given) : await readData(args);
    const { vote, holder, roll, scope } = mailedVote(args, data);
    if (vote !== holder && (args.values.preview || test !== undefined))
      throw badInput(
        `the mailer cannot show this poll's mail before it is sent; name its register, ${scope.slice(0, 8)}`,
      );
    const repeated = again === undefined ? undefined : mailedKey(roll, again);

    await asOrganiser(args, data, async ({ organiser }) => {
      const mailer = mailerOf(organiser);
      await attach(mailer, scope, holder);
      if (args.values.preview) {
        const mail = await mailer.preview(scope, roll.names[0]);
        return args.print(mail, `Nothing was sent.\n\nSubject: ${mail.subject}\n\n${mail.text}`);
      }
      if (test !== undefined) {
        await mailer.sendTest(scope, test);
        return args.print({ test }, `A test mail to ${test} is on its way. It holds no working link.`);
      }
      if (!(vote.letter ?? holder.letter)?.contact)
        note('No contact is set here, so members may not know whom to ask. `--contact TEXT` sets one.');
      const before = await deliveriesOf(mailer, scope, roll);
      if (vote !== holder)
        await mailer.attach(scope, { poll: vote.id }, vote.letter ?? holder.letter ?? PLAIN_LETTER);
      await (repeated ? mailer.resend(scope, repeated) : mailer.send(scope));
      const sentBefore = before.filter(({ key, state }) => state === 'sent' && key !== repeated).length;
      const report = await awaitDeliveries(
        () => deliveriesOf(mailer, scope, roll),
        sentBefore,
        patience,
        args.signal,
      );
      const news = vote === holder ? [] : ['Those who had their link already are told of this poll.'];
      args.print(report, [...deliveriesAsText(report), ...news].join('\n'));
      if (report.refused + report.unsent > 0 || (report.waiting > 0 && patience > 0)) args.fail();
    });
  },
};

export const remind: Command = {
  usage: 'ID [TIME|now]... [--clear] --data FILE',
  summary: "Show when the mailer reminds a poll's voters, or set the reminders that are still to come.",
  options: { ...DATA, clear: { type: 'boolean' } },
  positionals: [1, 1 + MAX_TIMES],
  async run(args) {
    const times = args.positionals.slice(1).map((time) => (time === 'now' ? 0 : timeOf('a reminder', time)));
    if (args.values.clear && times.length > 0) throw badInput('--clear takes no times');
    const data = await readData(args);
    const { vote, scope } = mailedVote(args, data);
    if (vote.kind !== 'poll') throw badInput('reminders are for a poll, and that is a register');
    await asOrganiser(args, data, async ({ network, organiser }) => {
      const mailer = mailerOf(organiser);
      if (times.length > 0 || args.values.clear)
        await mailer.setReminders(
          scope,
          vote.id,
          times.map((time) => time || Math.round(network.now())),
        );
      const reminders = (await mailer.reminders(scope, vote.id)).map(({ at, isSent }) => ({
        at: timestamp(at),
        due: isSent,
      }));
      const lines = reminders.map(({ at, due }) => `${at}${due ? ' (its time has come)' : ''}`);
      args.print({ reminders }, lines.join('\n') || 'There are no reminders.');
    });
  },
};

/** The `holder` has the roll: it is the vote itself, or a poll's register. */
function mailedVote(
  args: Arguments,
  data: OrganiserData,
): { vote: Kept; holder: Kept; roll: Roll; scope: string } {
  const vote = findVote(data, args.positionals[0] ?? '');
  rollOf(vote);
  const holder = vote.register ? findVote(data, vote.register) : vote;
  const roll = rollOf(holder);
  if (!isMailed(roll.plan))
    throw badInput('you made its links, and not the mailer; use `ostraka poll links` and `ostraka invite`');
  return { vote, holder, roll, scope: scopeOf(roll.plan) };
}

function keepLetter(args: Arguments, given: Partial<Letter>): Promise<OrganiserData> {
  return changeExisting(args, async (data, save) => {
    const { vote, holder } = mailedVote(args, data);
    vote.letter = { ...(vote.letter ?? holder.letter ?? PLAIN_LETTER), ...given };
    await save();
    return data;
  });
}

/** For a roll that has just been logged. The mailer erases a list whose poll or register it is never shown. */
export async function showToMailer(organiser: Organiser, vote: Kept): Promise<void> {
  const plan = vote.roll?.plan;
  if (plan && isMailed(plan) && !vote.register) await attach(mailerOf(organiser), scopeOf(plan), vote);
}

/** With no letter here, one that the mailer has from the pages stays. */
async function attach(mailer: Mailer, scope: string, { kind, id, letter }: Kept): Promise<void> {
  if (!letter && (await isAttached(mailer, scope))) return;
  await mailer.attach(scope, kind === 'register' ? { register: id } : { poll: id }, letter ?? PLAIN_LETTER);
}

function isAttached(mailer: Mailer, scope: string): Promise<boolean> {
  return mailer.preview(scope).then(
    () => true,
    (error: unknown) => {
      if (error instanceof OstrakaError && error.code === 'refused') return false;
      throw error;
    },
  );
}

function mailedKey(roll: Roll, who: string): string {
  const at = placeOf(roll, who);
  if (roll.plan.secrets[at])
    throw badInput(`you made the link of "${who}"; \`ostraka poll links\` writes it`);
  return publicKeyAt(roll, at);
}

function mailerOf({ mailer }: Organiser): Mailer {
  if (!mailer) throw new OstrakaError('refused', "the network's pages no longer list a mailer");
  return mailer;
}

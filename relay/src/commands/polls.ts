import { isDeepStrictEqual } from 'node:util';
import {
  isPollPlan,
  type KeptVote,
  keptVote,
  linkAt,
  load,
  type Organiser,
  type OrganiserData,
  OstrakaError,
  type People,
  type Poll,
  type PollResult,
  type PollStatus,
  personalLinks,
  publicLink,
  type Roll,
  tallyReport,
  withQuorum,
} from 'ostraka';
import { messageOf } from 'ostraka/transport';
import { extensionAsText, extensionReport, questionAsText, quorumAsText } from './audit-report.ts';
import { type Arguments, badInput, type Command, note, text } from './command.ts';
import { PEOPLE_OPTIONS, peopleIn } from './members.ts';
import {
  asOrganiser,
  changeData,
  confirmed,
  DATA,
  findRegister,
  findVote,
  PASSPHRASE,
  PRIVATE,
  publish,
  readData,
} from './organiser-data.ts';
import { reserveOutput } from './output.ts';
import { type PollFile, pollAsText, readPollFile, timeOf } from './poll-file.ts';
import { oneLine, timestamp } from './terminal.ts';

export const preview: Command = {
  usage: 'POLL.json',
  summary: 'Check a poll file, and show what it asks. Nothing is sent.',
  options: {},
  positionals: 1,
  async run({ positionals: [path = ''], print }) {
    await load();
    const file = await readPollFile(path);
    print(file, pollAsText(file));
  },
};

export const create: Command = {
  usage: 'POLL.json --data FILE --members LIST|--voters N|--register ID [--as-shown] [--organiser LINKFILE]',
  summary: `Open a poll, and keep its links in FILE under the passphrase in $${PASSPHRASE}.`,
  options: { ...DATA, ...PEOPLE_OPTIONS, register: { type: 'string' }, organiser: { type: 'string' } },
  positionals: 1,
  async run(args) {
    await load();
    const [terms, register] = [await readPollFile(args.positionals[0] ?? ''), text(args, 'register')];
    if (register !== undefined && (args.values.members ?? args.values.voters) !== undefined)
      throw badInput('a poll with --register is for its members, and takes no others');
    const listed = register === undefined ? await peopleIn(args) : undefined;
    await changeData(args, (data, save) =>
      asOrganiser(args, data, async ({ network, organiser, base }) => {
        const membership = listed ? undefined : findRegister(data, register ?? '').roll;
        const planned = async (): Promise<Roll> => {
          if (membership) return organiser.planFor(membership, terms);
          if (!listed || 'seconds' in terms) throw badInput('a poll with "seconds" needs --register');
          const { voters, ...people } = listed;
          return { plan: organiser.plan({ ...terms, voters }), ...people };
        };
        const size = listed?.voters ?? membership?.plan.secrets.length ?? 0;
        const isAgain = (known: KeptVote): boolean =>
          hasTerms(known, terms, size) &&
          (listed ? hasPeople(known, listed) : known.register === membership?.plan.id);
        const earlier = data.votes.find(isAgain);
        const isGoingOn =
          earlier && (!('seconds' in terms) || (await settleMotion(organiser, data, earlier, save)));
        const vote = isGoingOn ? earlier : keptVote(await planned());
        await publish(organiser, data, vote, save);

        const { id: poll, voters } = vote;
        const closesAt = await network
          .poll(poll)
          .status()
          .then(
            (status) => timestamp(status.closesAt),
            (error: unknown) => {
              throw new Error(`poll ${poll} is logged, but could not be read: ${messageOf(error)}`);
            },
          );
        const results = linkAt(base, publicLink('poll', network.id, poll));
        const next = membership
          ? 'Its members find it with their links.'
          : `Next: ostraka poll links ${poll.slice(0, 8)} links.csv --data ${text(args, 'data')}`;
        args.print(
          { poll, voters, closesAt, results },
          `Poll ${poll} has ${voters} voters, and closes at ${closesAt}.\nResults link: ${results}\n${next}`,
        );
      }),
    );
  },
};

/** Running the command again goes on with the same poll. A motion is new once the last was confirmed. */
function hasTerms({ roll, opened }: KeptVote, terms: PollFile, members: number): boolean {
  if (!roll || !isPollPlan(roll.plan)) return false;
  const { form, closesAt, opensAt, isBrief = false } = roll.plan;
  const hasTimes =
    'seconds' in terms ? isBrief && !opened : closesAt === terms.closesAt && opensAt === terms.opensAt;
  return hasTimes && isDeepStrictEqual(form, withQuorum(terms.form, terms.quorum, members));
}

/** Whether a motion that was not confirmed is on the log now. One whose time ran out first is forgotten. */
async function settleMotion(
  organiser: Organiser,
  data: OrganiserData,
  motion: KeptVote,
  save: () => Promise<void>,
): Promise<boolean> {
  try {
    await publish(organiser, data, motion, save);
    note('This is the motion that an earlier run left unconfirmed. It was not put a second time.');
    return true;
  } catch (error) {
    if (!(error instanceof OstrakaError && error.code === 'refused')) throw error;
    data.votes = data.votes.filter((vote) => vote !== motion);
    return false;
  }
}

function hasPeople({ roll, voters, register }: KeptVote, people: People & { voters: number }): boolean {
  return !register && isDeepStrictEqual({ voters, names: roll?.names, emails: roll?.emails }, people);
}

export const list: Command = {
  usage: '--data FILE',
  summary:
    "List the polls, registers and meetings in an organiser's file, which may be a backup from the pages.",
  options: DATA,
  positionals: 0,
  async run(args) {
    const votes = (await readData(args)).votes.map(
      ({ kind, id, title, voters, createdAt, opened, roll }) => ({
        kind,
        id,
        title,
        voters,
        createdAt: timestamp(createdAt),
        opened,
        hasLinks: Boolean(roll),
      }),
    );
    const lines = votes.map(
      ({ kind, id, title, voters, createdAt, opened }) =>
        `${id.slice(0, 8)}  ${createdAt.slice(0, 10)}  ${oneLine(title)} (${kind} of ${voters}${opened ? '' : ', not confirmed'})`,
    );
    args.print({ votes }, lines.join('\n') || 'It holds no polls or meetings.');
  },
};

export const links: Command = {
  usage: 'ID OUT --data FILE',
  summary:
    'Write the personal links of a poll, register or meeting as CSV, for a mail merge or `ostraka invite`.',
  options: DATA,
  positionals: 2,
  async run(args) {
    const [[id = '', out = ''], data] = [args.positionals, await readData(args)];
    const { roll, opened, voters, register } = findVote(data, id);
    if (register) throw badInput(`its voters use the links of the register ${register.slice(0, 8)}`);
    if (!roll) throw badInput('its links were deleted');
    if (!opened) throw badInput('its opening is not confirmed; repeat the command that made it');
    if (!/\.csv$/i.test(out)) throw badInput('the name of the file to write must end in .csv');
    const [write, { linksAsCsv }] = [reserveOutput(out, PRIVATE), await import('ostraka/members')];
    await asOrganiser(args, data, ({ organiser, base }) =>
      write(new Blob([linksAsCsv(personalLinks(organiser, roll, base))])),
    );
    args.print(
      { file: out, links: voters },
      `Wrote ${voters} links to ${out}. Each can vote, so keep it private.`,
    );
  },
};

async function read(poll: Poll, waits: boolean): Promise<PollStatus & { result: PollResult | undefined }> {
  const result = waits || (await poll.status()).stage === 'closed' ? await poll.result() : undefined;
  return { ...(await poll.status()), result };
}

/** Gives the order, and shows the poll afterwards. */
function report(
  usage: string,
  summary: string,
  order?: (organiser: Organiser, poll: string, args: Arguments) => Promise<void>,
  waits = false,
): Command {
  return {
    usage: `${usage} --data FILE`,
    summary,
    options: DATA,
    positionals: usage.split(' ').length,
    async run(args) {
      const data = await readData(args);
      const { id, kind } = findVote(data, args.positionals[0] ?? '');
      if (kind !== 'poll') throw badInput(`that is a ${kind}, not a poll`);
      await asOrganiser(args, data, async ({ network, organiser }) => {
        if (order) await confirmed(order(organiser, id, args));
        const { result, form, stage, voters, voted, closesAt, extensions } = await read(
          network.poll(id),
          waits,
        ).catch((error: unknown) => {
          throw order
            ? new Error(`the order is logged, but the poll could not be read: ${messageOf(error)}`)
            : error;
        });
        const counts = result?.tally.questions.map(
          (question, at) =>
            `\n${oneLine(form.questions[at]?.prompt ?? '')}\n${questionAsText(question, result.lots)}`,
        );
        args.print(
          {
            ...(result && tallyReport(form, result.tally)),
            poll: id,
            stage,
            voters,
            voted,
            closesAt: timestamp(closesAt),
            extensions: extensions.map(extensionReport),
          },
          [
            `${oneLine(form.title)}: ${stage}, ${voted} of ${voters} voted, deadline ${timestamp(closesAt)}`,
            ...extensions.map(extensionAsText),
            ...(result ? quorumAsText(result.tally) : []),
            ...(counts ?? []),
          ].join('\n'),
        );
      });
    },
  };
}

export const status = report('ID', "Show a poll's turnout, and its result once it is counted.");
export const close = report(
  'ID',
  'Close a poll now, and wait for its result.',
  (organiser, poll) => organiser.close(poll),
  true,
);
export const extend = report(
  'ID TIME',
  "Move a poll's deadline back, to a time such as 2030-05-31T18:00+02:00.",
  (organiser, poll, args) => organiser.extend(poll, timeOf('the deadline', args.positionals[1])),
);
export const cancel = report(
  'ID',
  'Cancel a poll for good. Its ballots are not counted.',
  (organiser, poll) => organiser.cancel(poll),
);

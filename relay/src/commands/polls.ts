import { isDeepStrictEqual } from 'node:util';
import {
  encodeLink,
  type KeptVote,
  limits,
  load,
  type People,
  type PollPlan,
  peopleOf,
  personalLinks,
} from 'ostraka';
import { questionAsText, tallyReport } from './audit-report.ts';
import { type Arguments, badInput, type Command, integer, note, text } from './command.ts';
import { problemLine, readMemberFile } from './members.ts';
import { asOrganiser, changeData, findVote, PASSPHRASE, PRIVATE, readData } from './organiser-data.ts';
import { reserveOutput } from './output.ts';
import { type PollFile, readPollFile } from './poll-file.ts';
import { withProgress } from './progress.ts';
import { oneLine, timestamp } from './terminal.ts';

const DATA = { data: { type: 'string' } } as const;

export const create: Command = {
  usage: 'POLL.json --data FILE --members LIST|--voters N [--as-shown] [--organiser LINKFILE]',
  summary: `Open a poll, and keep its links in FILE under the passphrase in $${PASSPHRASE}.`,
  options: {
    ...DATA,
    members: { type: 'string' },
    voters: { type: 'string' },
    'as-shown': { type: 'boolean' },
    organiser: { type: 'string' },
  },
  positionals: 1,
  async run(args) {
    await load();
    const terms = await readPollFile(args.positionals[0] ?? '');
    const { voters, ...people } = await votersOf(args);
    await changeData(args, (data, save) =>
      asOrganiser(args, data, async ({ network, organiser, base }) => {
        let vote = data.votes.find((known) => isSame(known, terms, voters, people));
        if (!vote) {
          const plan = organiser.plan({ ...terms, voters });
          const { id, form } = plan;
          vote = {
            kind: 'poll',
            id,
            title: form.title,
            voters,
            createdAt: Date.now(),
            opened: false,
            roll: { plan, ...people },
          };
          data.votes.unshift(vote);
          // Before anything is sent, so that no link can be lost.
          await save();
        }
        const [poll, plan] = [vote.id, vote.roll?.plan as PollPlan];
        if (
          !(await network
            .poll(poll)
            .status()
            .catch(() => undefined))
        ) {
          await withProgress((show) => organiser.open(plan, (done, steps) => show('Opening', done, steps)));
        }
        vote.opened = true;
        await save();
        const results = `${base}#${encodeLink({ role: 'observer', network: network.id, poll })}`;
        args.print(
          { poll, voters, closesAt: timestamp(terms.closesAt), results },
          `Poll ${poll} has ${voters} voters, and closes at ${timestamp(terms.closesAt)}.\nResults link: ${results}\nNext: ostraka poll links ${poll.slice(0, 8)} links.csv --data ${text(args, 'data')}`,
        );
      }),
    );
  },
};

async function votersOf(args: Arguments): Promise<People & { voters: number }> {
  const [path, voters] = [
    text(args, 'members'),
    integer(args, 'voters', limits().minVoters, limits().maxVoters),
  ];
  if (voters !== undefined && path === undefined) return { voters, names: [], emails: [] };
  if (voters !== undefined || path === undefined) throw badInput('give either --members LIST or --voters N');
  const { members, problems } = await readMemberFile(path);
  for (const problem of problems) note(problemLine(problem));
  if (problems.length > 0 && !args.values['as-shown']) throw badInput(`correct ${path}, or add --as-shown`);
  return { voters: members.length, ...peopleOf(members) };
}

/** Running the command again goes on with the same poll. */
function isSame({ roll }: KeptVote, terms: PollFile, voters: number, people: People): boolean {
  if (!roll || !('form' in roll.plan)) return false;
  const { form, closesAt, opensAt, secrets } = roll.plan;
  return isDeepStrictEqual(
    [form, closesAt, opensAt, secrets.length, roll.names, roll.emails],
    [terms.form, terms.closesAt, terms.opensAt, voters, people.names, people.emails],
  );
}

export const list: Command = {
  usage: '--data FILE',
  summary: "List the polls and meetings in an organiser's file, which may be a backup from the pages.",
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
        `${id.slice(0, 8)}  ${createdAt.slice(0, 10)}  ${oneLine(title)} (${kind} of ${voters}${opened ? '' : ', not published'})`,
    );
    args.print({ votes }, lines.join('\n') || 'It holds no polls or meetings.');
  },
};

export const links: Command = {
  usage: 'ID OUT --data FILE',
  summary: "Write a poll's or meeting's personal links as CSV, for a mail merge or `ostraka invite`.",
  options: DATA,
  positionals: 2,
  async run(args) {
    const [[id = '', out = ''], data] = [args.positionals, await readData(args)];
    const { roll, opened, voters } = findVote(data, id);
    if (!roll || !opened) throw badInput(roll ? 'it is not published yet' : 'its links were deleted');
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

function report(summary: string, closes: boolean): Command {
  return {
    usage: 'ID --data FILE',
    summary,
    options: DATA,
    positionals: 1,
    async run(args) {
      const data = await readData(args);
      const { id, kind } = findVote(data, args.positionals[0] ?? '');
      if (kind !== 'poll') throw badInput('that is a meeting, which is chaired from the pages');
      await asOrganiser(args, data, async ({ network, organiser }) => {
        const poll = network.poll(id);
        const { stage: before } = await poll.status();
        if (closes && (before === 'open' || before === 'scheduled')) await organiser.close(id);
        const result = closes || before === 'closed' ? await poll.result() : undefined;
        const { form, stage, voters, voted, closesAt } = await poll.status();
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
          },
          [
            `${oneLine(form.title)}: ${stage}, ${voted} of ${voters} voted, deadline ${timestamp(closesAt)}`,
            ...(counts ?? []),
          ].join('\n'),
        );
      });
    },
  };
}

export const status = report("Show a poll's turnout, and its result once it is counted.", false);
export const close = report('Close a poll now, and wait for its result.', true);

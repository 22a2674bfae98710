import { decodeLink, load } from 'ostraka';
import type { Member } from 'ostraka/members';
import { decodeText } from 'ostraka/transport';
import { checkLetter, fillLetter, INVITATION, REMINDER } from '../mail/letter.ts';
import { Mailing, type Recipient, type Report } from '../mail/mailing.ts';
import { type Fate, Outbox } from '../mail/outbox.ts';
import { type Mail, type Mailbox, openPostbox, SMTP_VARIABLE } from '../mail/smtp.ts';
import { type Arguments, badInput, type Command, integer, note, required, text } from './command.ts';
import { readInput } from './input.ts';
import { problemLine, readMemberFile } from './members.ts';
import { withProgress } from './progress.ts';
import { oneLine } from './terminal.ts';

const PER_MINUTE = 30;
const MAX_LETTER = 1 << 20;

export const command: Command = {
  usage:
    'LINKS --from ADDRESS --subject TEXT [--message FILE] [--remind] [--only ADDRESS] [--retry] [--per-minute N] [--preview]',
  summary: `Mail each person their link from the downloaded CSV, through the server in $${SMTP_VARIABLE}.`,
  options: {
    from: { type: 'string' },
    subject: { type: 'string' },
    message: { type: 'string' },
    remind: { type: 'boolean' },
    only: { type: 'string' },
    retry: { type: 'boolean' },
    'per-minute': { type: 'string' },
    preview: { type: 'boolean' },
  },
  positionals: 1,
  async run(args) {
    const [path = ''] = args.positionals;
    const [only, gap] = [
      text(args, 'only')?.toLowerCase(),
      60_000 / (integer(args, 'per-minute', 1, 60_000) ?? PER_MINUTE),
    ];
    const compose = await composer(args);
    const { members, problems } = await readMemberFile(path);
    await checkLinks(path, members);
    const mails = members
      .filter(({ email }) => email && (!only || email.toLowerCase() === only))
      .map(compose);
    const [first] = mails;
    if (!first) throw badInput(`${path} does not list ${only ?? 'any address'}`);
    const unmailed = only ? [] : problems;
    for (const problem of unmailed) note(problemLine(problem));
    if (args.values.preview) {
      const head = `The first of ${mails.length} mails. Nothing was sent.\n\nTo: ${first.to.address}\nSubject: ${first.subject}`;
      const body = first.text.replaceAll(
        members.find(({ email }) => email === first.to.address)?.link ?? '',
        '[their link]',
      );
      return args.print(
        { mails: mails.length, subject: first.subject, text: body, problems: unmailed },
        `${head}\n\n${body}`,
      );
    }

    const outbox = new Outbox(`${path}.sent`);
    const postbox = await openPostbox(process.env, args.signal);
    const again: Fate[] = only ? ['sent', 'unconfirmed', 'refused'] : args.values.retry ? ['refused'] : [];
    const mailing = new Mailing({ postbox, outbox, again, gap, signal: args.signal });
    const report = await withProgress((show) =>
      mailing.run(mails, (done, total) => show('Mailing', done, total, `${done}/${total}`)),
    );
    postbox.close();
    outbox.close();
    args.print({ ...report, problems: unmailed }, asText(report));
    if (report.sent + report.sentBefore < mails.length) args.fail();
  },
};

async function composer(args: Arguments): Promise<(member: Member) => Mail> {
  const { isAddress, mailbox } = await import('ostraka/members');
  const { name, email } = mailbox(required(args, 'from', 'be your address').trim());
  if (!isAddress(email)) throw badInput('--from must be an address, or "Name <address>"');
  const from: Mailbox = { name, address: email };
  const title = required(args, 'subject', 'say what the vote is about').replace(/\s+/g, ' ');
  const [path, subject] = [text(args, 'message'), args.values.remind ? `Reminder: ${title}` : title];
  const standard = args.values.remind ? REMINDER : INVITATION;
  const letter =
    path === undefined
      ? standard
      : await readInput(path, MAX_LETTER, (bytes) => checkLetter(decodeText(bytes, MAX_LETTER)));
  return ({ name, email, link = '' }) => ({
    from,
    to: { name, address: email },
    subject,
    text: fillLetter(letter, { name, link }),
  });
}

/** A link that two people share would cost one of them their vote, and any other kind must not go out. */
async function checkLinks(path: string, members: Member[]): Promise<void> {
  await load();
  const seen = new Map<string, number>();
  for (const { line, link } of members) {
    if (link === undefined) throw badInput(`${path} has no Link column; use the CSV from the poll's page`);
    if (!isPersonal(link)) throw badInput(`${path}: line ${line} has no whole voter's or member's link`);
    if (seen.has(link)) throw badInput(`${path}: lines ${seen.get(link)} and ${line} have the same link`);
    seen.set(link, line);
  }
}

function isPersonal(link: string): boolean {
  try {
    return ['voter', 'member', 'standing', 'invitation'].includes(
      decodeLink(new URL(link).hash.slice(1)).role,
    );
  } catch {
    return false;
  }
}

const label = ({ name, email }: Recipient): string => (name ? `${oneLine(name)} <${email}>` : email);

function asText({ sent, sentBefore, waiting, failures, unconfirmed, error }: Report): string {
  const dead = failures.filter(({ permanent }) => permanent).length;
  const deferred = failures.length - dead;
  const advice: [boolean, string][] = [
    [waiting + deferred > 0, 'Run the same command again for the rest.'],
    [
      dead > 0,
      'Correct the addresses that were refused for good in the file, and run the same command again.',
    ],
    [
      unconfirmed.length > 0,
      'A mail that is not confirmed may have gone, so it is not sent again. If it did not arrive, use --only ADDRESS.',
    ],
    [
      sent > 0,
      "Your mail account's Sent folder may now hold every link. Whoever can read it can vote with them.",
    ],
  ];
  return [
    ...failures.map((to) => `Not sent to ${label(to)}${to.permanent ? '' : ' for now'}: ${to.message}`),
    ...unconfirmed.map((to) => `Not confirmed: ${label(to)}`),
    ...(error ? [`Stopped: ${error}`] : []),
    `Sent: ${sent}. Sent before: ${sentBefore}. Refused for good: ${dead}. Refused for now: ${deferred}. ` +
      `Not confirmed: ${unconfirmed.length}. Not tried: ${waiting}.`,
    ...advice.flatMap(([applies, line]) => (applies ? [line] : [])),
  ].join('\n');
}

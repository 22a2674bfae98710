import { decodeLink, load } from 'ostraka';
import type { Member } from 'ostraka/members';
import { decodeText, messageOf, sleep } from 'ostraka/transport';
import { checkLetter, fillLetter, INVITATION, REMINDER } from '../mail/letter.ts';
import { Outbox } from '../mail/outbox.ts';
import { type Mail, type Mailbox, openPostbox, type Postbox, SMTP_VARIABLE } from '../mail/smtp.ts';
import { type Arguments, badInput, type Command, integer, note, required, text } from './command.ts';
import { readInput } from './input.ts';
import { problemLine, readMemberFile } from './members.ts';
import { withProgress } from './progress.ts';
import { oneLine } from './terminal.ts';

const PER_MINUTE = 30;
const MAX_LETTER = 1 << 20;
/** So many refusals in a row mean that the server is refusing us, and not them. */
const MAX_REFUSALS = 20;

interface Report {
  sent: number;
  sentBefore: number;
  /** Not tried, because the run stopped. */
  waiting: number;
  failures: { email: string; message: string }[];
  error?: string;
}

export const command: Command = {
  usage:
    'LINKS --from ADDRESS --subject TEXT [--message FILE] [--remind] [--only ADDRESS] [--per-minute N] [--preview]',
  summary: `Mail each person their link from the downloaded CSV, through the server in $${SMTP_VARIABLE}.`,
  options: {
    from: { type: 'string' },
    subject: { type: 'string' },
    message: { type: 'string' },
    remind: { type: 'boolean' },
    only: { type: 'string' },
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

    const postbox = await openPostbox(process.env[SMTP_VARIABLE]);
    const outbox = new Outbox(`${path}.sent`);
    const due = mails.filter((mail) => only || !outbox.has(mail));
    const report: Report = {
      sent: 0,
      sentBefore: mails.length - due.length,
      waiting: due.length,
      failures: [],
    };
    try {
      await post(due, { postbox, outbox, gap, signal: args.signal }, report);
    } catch (error) {
      report.error = messageOf(error);
    }
    postbox.close();
    outbox.close();
    args.print({ ...report, problems: unmailed }, asText(report));
    if (report.error || report.failures.length > 0) args.fail();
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

function post(
  mails: Mail[],
  { postbox, outbox, gap, signal }: { postbox: Postbox; outbox: Outbox; gap: number; signal: AbortSignal },
  report: Report,
): Promise<void> {
  return withProgress(async (show) => {
    let [refusals, dueAt] = [0, 0];
    for (const [index, mail] of mails.entries()) {
      await sleep(Math.max(0, dueAt - performance.now()), signal);
      if (signal.aborted) throw new Error('interrupted');
      if (refusals === MAX_REFUSALS)
        throw new Error(`the mail server refused ${MAX_REFUSALS} mails in a row`);
      dueAt = performance.now() + gap;
      const message = await postbox.send(mail);
      report.waiting--;
      refusals = message === undefined ? 0 : refusals + 1;
      if (message === undefined) {
        report.sent++;
        outbox.add(mail);
      } else report.failures.push({ email: mail.to.address, message: oneLine(message) });
      show('Sent', index + 1, mails.length, `${index + 1}/${mails.length}`);
    }
  });
}

function asText({ sent, sentBefore, waiting, failures, error }: Report): string {
  return [
    ...failures.map(({ email, message }) => `Not sent to ${email}: ${message}`),
    ...(error ? [`Stopped: ${error}`] : []),
    `Sent: ${sent}. Sent before: ${sentBefore}. Refused: ${failures.length}. Not tried: ${waiting}.`,
    ...(waiting + failures.length > 0
      ? ['Run the same command again for the rest. Nobody gets this mail twice.']
      : []),
  ].join('\n');
}

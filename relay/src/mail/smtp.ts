/** One connection to the organiser's own mail server. */
import { messageOf } from 'ostraka/transport';
import { badInput } from '../commands/command.ts';

export const SMTP_VARIABLE = 'OSTRAKA_SMTP';
const PATIENCE_MILLIS = 60_000;

export interface Mailbox {
  name: string;
  address: string;
}

export interface Mail {
  from: Mailbox;
  to: Mailbox;
  subject: string;
  text: string;
}

export interface Postbox {
  /** Gives the server's reason if it refuses this recipient or this mail. Throws if it would refuse the next too. */
  send(mail: Mail): Promise<string | undefined>;
  close(): void;
}

/** The address holds a password, so it is never an argument and no error quotes it. */
export async function openPostbox(address: string | undefined): Promise<Postbox> {
  const url = URL.parse(address ?? '');
  if (!url?.hostname || !/^smtps?:$/.test(url.protocol)) {
    throw badInput(
      `${SMTP_VARIABLE} must be smtp://USER:PASSWORD@HOST:587 or smtps://USER:PASSWORD@HOST:465`,
    );
  }
  const [host, secure] = [url.hostname.replace(/^\[|\]$/g, ''), url.protocol === 'smtps:'];
  const isLocal = /^(localhost|127(\.\d+){3}|::1)$/.test(host);
  const { createTransport } = await import('nodemailer');
  const transport = createTransport({
    pool: true,
    maxConnections: 1,
    host,
    port: Number(url.port) || (secure ? 465 : 587),
    secure,
    // Each mail holds a vote.
    requireTLS: !isLocal,
    ignoreTLS: isLocal,
    ...(url.username && { auth: { user: unescaped(url.username), pass: unescaped(url.password) } }),
    connectionTimeout: PATIENCE_MILLIS,
    socketTimeout: PATIENCE_MILLIS,
  });
  return {
    async send(mail) {
      try {
        await transport.sendMail(mail);
        return undefined;
      } catch (error) {
        const { command, responseCode } = error as { command?: string; responseCode?: number };
        const isOwn =
          (command === 'RCPT TO' || command === 'DATA') && responseCode !== undefined && responseCode !== 421;
        if (isOwn) return messageOf(error);
        throw new Error(`the mail server failed: ${messageOf(error)}`);
      }
    },
    close: () => transport.close(),
  };
}

function unescaped(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw badInput(`write a % in ${SMTP_VARIABLE} as %25`);
  }
}

/** A real SMTP server on this machine, which keeps what it is given. */
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import PostalMime, { type Email } from 'postal-mime';
import { SMTPServer } from 'smtp-server';

export const refusal = (responseCode: number, text: string) =>
  Object.assign(new Error(text), { responseCode });

/** Without `cert` and `key` it offers no TLS. With them it starts in TLS if `secure`, and else offers STARTTLS. */
export async function startMailServer(
  tls: { cert?: string; key?: string; secure?: boolean } = {},
  host = '127.0.0.1',
) {
  const mails: (Email & { recipients: string[]; isSecure: boolean })[] = [];
  /** Each recipient that was asked for, and each password or token that was offered. */
  const [asked, logins]: string[][] = [[], []];
  const rules = {
    token: '',
    onSender: (): Error | undefined => undefined,
    onRecipient: (_address: string): Error | undefined => undefined,
    /** When a mail is kept, and not yet answered. */
    onKept: async (): Promise<unknown> => undefined,
  };
  const server = new SMTPServer({
    ...tls,
    disabledCommands: tls.cert ? [] : ['STARTTLS'],
    authMethods: ['PLAIN', 'LOGIN', 'XOAUTH2'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    socketTimeout: 600_000,
    onAuth({ username, password, accessToken }, _, done) {
      logins.push(password ?? accessToken);
      if (password === 'p@ss word' || accessToken === rules.token) done(null, { user: username });
      else if (accessToken) done(null, { data: { status: '401', schemes: 'bearer', scope: 'mail' } });
      else done(new Error('Wrong password'));
    },
    onMailFrom: (_, __, done) => done(rules.onSender()),
    onRcptTo({ address }, _, done) {
      asked.push(address);
      done(rules.onRecipient(address));
    },
    async onData(stream, { envelope, secure: isSecure }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      mails.push({ ...(await PostalMime.parse(await buffer(stream))), recipients, isSecure });
      await rules.onKept();
      done();
    },
  });
  const sockets = [];
  server.on('error', () => undefined).server.on('connection', (socket) => sockets.push(socket));
  await once(server.listen(0, host), 'listening');
  const url = `${tls.secure ? 'smtps' : 'smtp'}://secretary:p%40ss%20word@${host}:${server.server.address().port}`;
  return {
    url,
    mails,
    asked,
    logins,
    rules,
    hangUp() {
      for (const socket of sockets.splice(0)) socket.destroy();
    },
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}

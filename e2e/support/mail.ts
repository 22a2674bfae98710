/** A real SMTP server on loopback, which keeps what it is given. */
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import PostalMime, { type Email } from 'postal-mime';
import { SMTPServer } from 'smtp-server';

export async function startMailServer() {
  const mails: (Email & { recipients: string[] })[] = [];
  const rules = { unknown: new Set<string>(), quota: Infinity };
  const refusal = (responseCode: number, text: string) => Object.assign(new Error(text), { responseCode });
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth: ({ username, password }, _, done) =>
      password === 'p@ss word' ? done(null, { user: username }) : done(new Error('Wrong password')),
    onMailFrom: (_, __, done) => done(mails.length < rules.quota ? null : refusal(451, 'Quota reached')),
    onRcptTo: ({ address }, _, done) =>
      done(rules.unknown.has(address) ? refusal(550, 'No such user') : null),
    async onData(stream, { envelope }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      mails.push({ ...(await PostalMime.parse(await buffer(stream))), recipients });
      done();
    },
  });
  server.on('error', () => undefined);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `smtp://secretary:p%40ss%20word@127.0.0.1:${server.server.address().port}`;
  return { url, mails, rules, stop: () => new Promise((resolve) => server.close(resolve)) };
}

import { beforeAll, expect, test } from 'vitest';
import { load, publicKey } from './core.ts';
import { Envelope } from './mailer-envelope.ts';

const [NETWORK, SECRET, OTHER] = ['11', '22', '33'].map((byte) => byte.repeat(32));

beforeAll(() => load());

async function request(text) {
  const { envelope, body } = await Envelope.address(NETWORK, publicKey(NETWORK, SECRET), 'keys', text);
  return { envelope, body: new Uint8Array(await body.arrayBuffer()) };
}

test('only the mailer reads a request, and only its sender the answer', async () => {
  const [sent, another] = [await request('zoë@example.org'), await request('a@b.org')];
  expect(Buffer.from(sent.body).includes('example')).toBe(false);
  expect(another.body).toHaveLength(sent.body.length);
  const { envelope, text } = await Envelope.receive(NETWORK, SECRET, 'keys', sent.body);
  const answer = await envelope.sealAnswer('Hello Zoë');
  expect([text, await sent.envelope.openAnswer(answer)]).toEqual(['zoë@example.org', 'Hello Zoë']);
  expect(await envelope.sealAnswer('Hello Zoë')).not.toEqual(answer);

  for (const misuse of [
    () => Envelope.receive(NETWORK, OTHER, 'keys', sent.body),
    () => Envelope.receive(OTHER, SECRET, 'keys', sent.body),
    () => Envelope.receive(NETWORK, SECRET, 'erase', sent.body),
    () => another.envelope.openAnswer(answer),
    () => sent.envelope.openAnswer(sent.body.subarray(32)),
  ])
    await expect(misuse()).rejects.toThrow('not encrypted for this mailer');
});

test('a request that is altered or cut anywhere is refused', async () => {
  const { body } = await request('{}');
  for (let at = 0; at < body.length; at += 7) {
    for (const damaged of [body.with(at, body[at] ^ (1 << (at % 8))), body.subarray(0, at)])
      await expect(Envelope.receive(NETWORK, SECRET, 'keys', damaged)).rejects.toMatchObject({
        code: 'invalid-input',
      });
  }
});

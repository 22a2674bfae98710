/** Requests as bytes, so that they can break every rule. */
import { connect } from 'node:net';
import { expect } from 'vitest';
import { mutateBytes, Random } from '../fuzz-mutations.ts';

const SEED = process.env.OSTRAKA_FUZZ_SEED ?? 'ostraka';
/** A request that is cut short has no answer to wait for. */
const SILENCE_MILLIS = 250;
const AT_ONCE = 25;

export const UPGRADE = [
  'Connection: Upgrade',
  'Upgrade: websocket',
  'Sec-WebSocket-Version: 13',
  'Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==',
];
const METHODS = [...Array(12).fill('GET'), 'HEAD', 'HEAD', 'OPTIONS', 'POST', 'CONNECT', 'PRI'];
const ODD_PATHS = [
  '*',
  '//',
  '/%',
  '/%00',
  '/..%2f..%2fpackage.json',
  '/../../package.json',
  '/\\',
  '/.inputs',
  'http://[',
  'http://a/b',
  '/beacon/é',
  `/${'a'.repeat(5_000)}`,
  '/assets',
  '/assets/..',
];
const NUMBERS = ['', '0', '1', '9', '-1', '1e3', 'x', '4294967296', '9007199254740991', '9'.repeat(30)];

function headersOf(random: Random): string[] {
  const number = () => random.pick(NUMBERS);
  return random.pick([
    () => [`Range: bytes=${number()}-${number()}`],
    () => [`Range: bytes=${number()}-${number()},${number()}-${number()}`, `If-Range: ${number()}`],
    () => [`Accept-Encoding: ${random.pick(['br', 'gzip', '*', `br;q=${number()}`])}`],
    () => [
      `If-${random.pick(['Match', 'None-Match', 'Modified-Since', 'Unmodified-Since'])}: ${random.pick(['*', number()])}`,
    ],
    () => [`Last-Event-ID: ${number()}`],
    () => [`Content-Length: ${number()}`],
    () => [
      random.pick(['Transfer-Encoding: chunked', 'Expect: 100-continue', 'Expect: x', 'Connection: close']),
    ],
    () => UPGRADE,
  ])();
}

function requestOf(random: Random, paths: string[]): Buffer {
  const spoiled = (text: string, odds: number) =>
    random.below(odds) ? Buffer.from(text) : mutateBytes(random, text);
  const headers = Array.from({ length: random.below(4) }, () => headersOf(random)).flat();
  return Buffer.concat([
    Buffer.from(`${random.pick(METHODS)} `),
    spoiled(random.pick(random.below(5) ? paths : ODD_PATHS), 5),
    spoiled(' HTTP/1.1\r\nHost: relay\r\n', 20),
    ...headers.flatMap((header) => [spoiled(header, 6), Buffer.from('\r\n')]),
    spoiled('\r\n', 20),
  ]);
}

/** The start of the answer. The connection is then reset, whatever else is on its way. */
export function exchange(port: number, request: Buffer | string, patience = 0): Promise<string> {
  return new Promise((resolve) => {
    let answer = '';
    const socket = connect(port, '127.0.0.1', () => socket.setTimeout(patience).write(request));
    socket.once('data', (data) => {
      answer = data.toString('latin1');
      socket.resetAndDestroy();
    });
    socket.on('timeout', () => socket.resetAndDestroy());
    socket.on('error', () => undefined).on('close', () => resolve(answer));
  });
}

/** Sends seeded requests, some of them back to back. None may fail inside the server, or read a file outside the pages. */
export async function expectToSurvive(name: string, port: number, paths: string[], count: number) {
  const random = new Random(`${SEED}/${name}`);
  const pending = Array.from({ length: count }, () =>
    Buffer.concat(Array.from({ length: random.pick([1, 1, 1, 3]) }, () => requestOf(random, paths))),
  ).values();
  const work = async () => {
    for (const request of pending) {
      const answer = await exchange(port, request, SILENCE_MILLIS);
      expect(answer, `seed ${SEED}: ${JSON.stringify(request.toString('latin1'))}`).not.toMatch(
        /^HTTP\/1.1 500|"devDependencies"/,
      );
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  expect(await exchange(port, `GET ${paths[0]} HTTP/1.1\r\nHost: relay\r\n\r\n`)).toMatch(/^HTTP\/1.1 /);
}

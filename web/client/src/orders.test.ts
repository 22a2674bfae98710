import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { OstrakaError } from './errors.ts';
import { commission, LastOrder, putOnLog } from './orders.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const fail = (code) => () => {
  throw new OstrakaError(code, code);
};
const taken = (query) => query.request();
const sentThen = (code) => (query) => taken(query) && fail(code)();

/** How an order ends, given what each submission and each look comes to. */
async function fate(submit, look) {
  const relays = {
    info: { period: 1_000 },
    signal: new AbortController().signal,
    run: async (query) => submit(query),
  };
  const order = { submit: () => undefined, request: () => Uint8Array.of(1), accept: () => undefined };
  const ending = putOnLog(relays, order, async () => look()).then(
    () => 'logged',
    ({ code }) => code,
  );
  await vi.runAllTimersAsync();
  return ending;
}

test('an order that has left is not confirmed, whatever silences the relays', async () => {
  expect(await fate(taken, fail('unreachable'))).toBe('timeout');
  expect(await fate(taken, fail('stale'))).toBe('timeout');
  expect(await fate(taken, () => false)).toBe('timeout');
  expect(await fate(sentThen('unreachable'), fail('unreachable'))).toBe('timeout');
});

test('one that never left says why', async () => {
  expect(await fate(fail('unreachable'), fail('unreachable'))).toBe('unreachable');
});

test('a refusal stands only when a current log lacks the order', async () => {
  expect(await fate(sentThen('not-admitted'), () => false)).toBe('not-admitted');
  expect(await fate(sentThen('not-admitted'), () => true)).toBe('logged');
  expect(await fate(sentThen('refused'), fail('stale'))).toBe('timeout');
});

test('an order whose time has passed on the log has failed, and until then its fate is unknown', async () => {
  const relays = {
    info: { period: 1_000 },
    signal: new AbortController().signal,
    run: async (query) => taken(query),
  };
  const ending = (expiresAt: number) => {
    const order = {
      submit() {},
      look() {},
      free() {},
      request: () => Uint8Array.of(1),
      isLogged: () => false,
    };
    return commission(relays, [{ ...order, hasExpired: () => Date.now() > expiresAt }]).catch(
      ({ code }) => code,
    );
  };
  const endings = Promise.all([ending(Date.now() + 60_000), ending(Number.POSITIVE_INFINITY)]);
  await vi.runAllTimersAsync();
  expect(await endings).toEqual(['refused', 'timeout']);
});

test('repeating a request that was not confirmed sends the same order', async () => {
  const last = new LastOrder<number>();
  let made = 0;
  const give = (request, send = (order) => order) =>
    last
      .give(
        request,
        async () => ++made,
        async (order) => send(order),
      )
      .catch(({ code }) => code);
  expect([await give(['a'], fail('timeout')), await give(['a']), await give(['a'])]).toEqual([
    'timeout',
    1,
    2,
  ]);
  expect([await give(['a'], fail('timeout')), await give(['b'])]).toEqual(['timeout', 4]);
  expect([await give(['a'], fail('refused')), await give(['a'])]).toEqual(['refused', 6]);
});

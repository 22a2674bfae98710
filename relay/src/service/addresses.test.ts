import { expect, test } from 'vitest';
import { isLoopback, originOf, originOfSocket } from './addresses.ts';

test.each([
  ['/ip4/192.0.2.7/tcp/1/ws', '192.0.2.7'],
  ['/ip6/::ffff:192.0.2.7/tcp/1/ws', '192.0.2.7'],
  ['/ip6/2001:DB8:0:1:a:b:c:d/tcp/1/ws', '2001:db8:0:1'],
  ['/ip6/2001:db8::9/tcp/1/ws', '2001:db8:0:0'],
  ['/ip6/::1/tcp/1/ws', '127.0.0.1'],
])('%s comes from %s', (address, origin) => expect(originOf(address)).toBe(origin));

test.each([
  ['fe80::1%br-lan.7', 'fe80:0:0:0'],
  [undefined, ''],
])('a socket from %s has the origin %j', (remoteAddress, origin) =>
  expect(originOfSocket({ remoteAddress })).toBe(origin),
);

test('only addresses in the loopback ranges are loopback', () => {
  const loopback = ['127.0.0.1', '127.9.8.7', '::1', '::ffff:127.0.0.1'];
  const others = ['128.0.0.1', '::2', '127.1', '127.0.0.999', '127.0.0.1.example.org', ''];
  expect([...loopback, ...others].filter(isLoopback)).toEqual(loopback);
});

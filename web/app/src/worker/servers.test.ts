import { expect, test } from 'vitest';
import { serversOf } from './servers.ts';

test.each([
  [['ip4/127.0.0.1', 'ip4/127.0.0.1', 'ip4/127.0.0.1'], { count: 3, place: '127.0.0.1' }],
  [['ip4/10.0.2.1', 'ip4/11.0.2.1', 'ip6/::1'], undefined],
  [['dns/vote.club.example', 'dns4/Vote.Club.example'], { count: 2, place: 'vote.club.example' }],
  [['dns/a.club.example', 'dns/club.example', 'dns/b.union.example'], { count: 2, place: 'club.example' }],
  [['dns/club.co.uk', 'dns/union.co.uk', 'dns/club.example', 'dns/union.example'], undefined],
])('relays at %j', (hosts, together) => {
  const relays = hosts.map((_, id) => ({ id, name: `${id}`, addresses: [] }));
  const addresses = Object.fromEntries(
    hosts.map((host, id) => [id, [`/${host}/tcp/1/ws`, `/${host}/tcp/2/ws`]]),
  );
  expect(serversOf({ relays, directory: { addresses }, hasMailer: false }).together).toEqual(together);
});

import { randomBytes } from 'node:crypto';
import { networkInterfaces } from 'node:os';
import { RTCPeerConnection } from 'node-datachannel/polyfill';
import { type LinkKind, type MeshPlan, serveMesh } from 'ostraka/mesh';
import { remoteMesh } from 'ostraka/mesh/remote';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { createSeatNode } from '../web/client/src/mesh/node.ts';
import { dial, fromHex, peerIdOf, SEAT_PROTOCOL } from '../web/client/src/transport.ts';
import { Hall, MAX_MESSAGE, type Member } from './support/room.ts';

/** WebRTC does not work on loopback alone. */
const BEST: LinkKind = Object.values(networkInterfaces())
  .flat()
  .some(({ internal }) => !internal)
  ? 'direct'
  : 'circuit';

let hall: Hall;
beforeEach(() => {
  hall = new Hall();
});
afterEach(async () => {
  await hall.close();
  vi.restoreAllMocks();
});

function until(check: () => unknown): Promise<unknown> {
  return vi.waitFor(check, { timeout: 120_000, interval: 20 });
}

function joinAll(plans: MeshPlan[]): Promise<Member[]> {
  return Promise.all(plans.map((plan) => hall.join(plan)));
}

function pairsOf(members: Member[]): [Member, Member][] {
  return members.flatMap((a) => members.filter((b) => b !== a).map((b): [Member, Member] => [a, b]));
}

function linked(members: Member[], kind = (_a: Member, _b: Member) => BEST): Promise<unknown> {
  return until(() => {
    for (const [a, b] of pairsOf(members)) expect(a.links.get(b.plan.me)).toBe(kind(a, b));
  });
}

/** Each sends to each, and again on a new link, as the core does. */
async function exchange(members: Member[], bytes = 20): Promise<void> {
  await Promise.all(
    pairsOf(members).map(async ([a, b]) => {
      const sent = randomBytes(bytes);
      const send = () => a.mesh.send(b.plan.me, sent);
      const timer = setInterval(send, 2_000);
      send();
      await until(() =>
        expect(b.heard.some(({ seat, message }) => seat === a.plan.me && sent.equals(message))).toBe(true),
      ).finally(() => clearInterval(timer));
    }),
  );
}

/** RTCPeerConnection's constructor throws on this. */
function withoutWebRtc(plan: MeshPlan): MeshPlan {
  return { ...plan, directory: { ...plan.directory, iceServers: [{ urls: '' }] } };
}

/** A seat's node with no mesh on it, which lets anyone in. */
async function bareNode(plan: MeshPlan) {
  const yes = () => true;
  const node = await createSeatNode(plan, { knows: yes, acceptsConnection: yes, acceptsUpgrade: yes });
  await node.libp2p.start();
  onTestFinished(() => node.libp2p.stop());
  const [{ info, address }] = hall.relays;
  const channel = await dial(node.libp2p, info, [address], SEAT_PROTOCOL, 64);
  return {
    sit(): Promise<Uint8Array> {
      channel.send(fromHex(plan.room));
      return channel.read();
    },
    call: (key: string) =>
      node.dialCircuit(channel.connection, peerIdOf({ transport: key }), AbortSignal.timeout(60_000)),
  };
}

test('six seats link directly and exchange messages of every size', async () => {
  await hall.startRelays(2);
  const members = await joinAll(await hall.plans(6));
  await linked(members);
  for (const bytes of [0, 1, MAX_MESSAGE]) await exchange(members, bytes);
  await until(() => expect(hall.relays.map(({ circuits }) => circuits.seats)).toEqual([6, 6]));

  await members[5].mesh.close();
  await until(() => expect(members.filter(({ links }) => links.has(5))).toEqual([]));
  await until(() => expect(hall.relays.map(({ circuits }) => circuits.seats)).toEqual([5, 5]));
  members[0].mesh.send(5, Uint8Array.of(1));
});

test('a restarted seat is relinked while the others still hold its old connections', async () => {
  await hall.startRelays(1);
  const plans = await hall.plans(4);
  const old = structuredClone(plans[1]);
  const members = await joinAll(plans.with(1, old));
  await linked(members);
  // The old one stays, but cannot come back to the relay. Seat 1 leads some pairs and follows in others.
  old.directory.addresses[0].length = 0;
  members[1] = await hall.join(plans[1]);
  await linked(members);
  await exchange(members);
  expect(hall.relays[0].circuits.seats).toBe(4);
});

test('circuits survive a relay that never starts and one that dies', async () => {
  const late = await hall.addRelay();
  await hall.addRelay();
  await hall.startRelays(1);
  const members = await joinAll((await hall.plans(4)).map(withoutWebRtc));
  await linked(members, () => 'circuit');
  await late.node.start();
  await hall.relays[2].node.stop();
  await exchange(members);
});

test('a seat without WebRTC uses circuits, more than a client may have streams', async () => {
  await hall.startRelays(1);
  const [first, ...rest] = await hall.plans(6);
  const others = await joinAll(rest);
  await linked(others);
  // The latecomer dials all five itself.
  const lone = await hall.join(withoutWebRtc(first));
  await linked([lone, ...others], (a, b) => (a === lone || b === lone ? 'circuit' : BEST));
  await exchange([lone, ...others]);
});

test('seats stay on circuits where WebRTC never connects', async () => {
  vi.spyOn(RTCPeerConnection.prototype, 'addIceCandidate').mockResolvedValue();
  vi.spyOn(RTCPeerConnection.prototype, 'setRemoteDescription').mockResolvedValue();
  const answers = vi
    .spyOn(RTCPeerConnection.prototype, 'createAnswer')
    .mockResolvedValue({ type: 'answer', sdp: '' });
  await hall.startRelays(1);
  const members = await joinAll(await hall.plans(3));
  await until(() => expect(answers).toHaveBeenCalledTimes(3));
  await exchange(members, MAX_MESSAGE);
  await linked(members, () => 'circuit');
});

test('a seat tries again when the relay is a block behind', async () => {
  await hall.startRelays(1);
  const plans = await hall.plans(2);
  const seated = [...hall.seated];
  hall.seated.clear();
  const members = await joinAll(plans);
  await until(() => expect(hall.refused.size).toBe(2));
  expect(hall.relays[0].circuits.seats).toBe(0);
  for (const seat of seated) hall.seated.add(seat);
  await linked(members);
});

test('a relay connects neither a stranger, nor another room, nor a seating that is over', async () => {
  await hall.startRelays(1);
  const [[ours, neighbour], [theirs, stranger]] = [await hall.plans(2), await hall.plans(2)];
  const { key } = ours.seats[0];
  await (await bareNode(ours)).sit();

  const outsider = await bareNode({ ...stranger, room: ours.room });
  await expect(outsider.call(key)).rejects.toThrow();
  await expect(outsider.sit()).rejects.toThrow();

  const other = await bareNode(theirs);
  await other.sit();
  await expect(other.call(key)).rejects.toThrow('PERMISSION_DENIED');

  const seat = await bareNode(neighbour);
  await seat.sit();
  await seat.call(key);
  hall.seated.clear();
  await expect(seat.call(key)).rejects.toThrow('PERMISSION_DENIED');
});

test('a seat refuses a stranger that the relay lets through', async () => {
  await hall.startRelays(1);
  const [plan, , stranger] = await hall.plans(3);
  await hall.join({ ...plan, seats: plan.seats.slice(0, 2) });
  await until(() => expect(hall.relays[0].circuits.seats).toBe(1));
  const node = await bareNode(stranger);
  await node.sit();
  await expect(node.call(plan.seats[0].key)).rejects.toThrow('CONNECTION_FAILED');
});

test('a false greeting makes no link', async () => {
  await hall.startRelays(1);
  const plans = await hall.plans(3);
  for (const seat of plans[2].seats) seat.greeting = Uint8Array.of(9, 9);
  const [a, b, liar] = await joinAll(plans);
  await until(() => expect([a.asked.has(2), b.asked.has(2)]).toEqual([true, true]));
  await linked([a, b]);
  expect([a, b, liar].map(({ everLinked }) => [...everLinked])).toEqual([[1], [0], []]);
});

test('an oversized message is refused by its sender, or ends the link unheard', async () => {
  await hall.startRelays(1);
  const [plan, lax] = (await hall.plans(2)).map(withoutWebRtc);
  const [a, b] = await joinAll([plan, { ...lax, maxMessage: 2 * MAX_MESSAGE }]);
  await linked([a, b], () => 'circuit');
  const message = new Uint8Array(MAX_MESSAGE + 1);
  expect(() => a.mesh.send(1, message)).toThrow('at most');
  const onLink = vi.spyOn(a, 'onLink');
  b.mesh.send(0, message);
  await until(() => expect(onLink).toHaveBeenCalledWith(1, undefined));
  expect(a.heard).toEqual([]);
  await linked([a, b], () => 'circuit');
});

test('one port serves successive meshes, and reports a bad plan and its own end', async () => {
  await hall.startRelays(1);
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  const open = remoteMesh(port2);
  const stop = serveMesh(port1);
  let remote: Member;
  for (let seating = 0; seating < 2; seating++) {
    await remote?.mesh.close();
    const [ours, theirs] = await hall.plans(2);
    await expect(hall.join({ ...ours, me: 1 }, open)).rejects.toMatchObject({ code: 'invalid-input' });
    remote = await hall.join(ours, open);
    const members = [remote, await hall.join(theirs)];
    await linked(members);
    await exchange(members, MAX_MESSAGE);
  }
  stop();
  await until(() => expect(remote.links.size).toBe(0));
});

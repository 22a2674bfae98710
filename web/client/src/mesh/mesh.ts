/**
 * Links every pair of seats, and keeps trying until closed. Nothing from a seat reaches the owner before
 * its greeting is admitted. One stream keeps its order, but messages may be lost whenever `onLink` is called.
 */
import type { PeerId } from '@libp2p/interface';
import { holdWebRtc } from '#peer-connection';
import { OstrakaError } from '../errors.ts';
import { hangUp, peerIdOf } from '../transport.ts';
import { Anchors } from './anchors.ts';
import { checkMessage, checkPlan } from './checks.ts';
import { Dialler } from './dialler.ts';
import { MESH_PROTOCOL } from './link.ts';
import { createSeatNode } from './node.ts';
import { controller } from './pacing.ts';
import { SeatLinks } from './seat-links.ts';
import type { OpenMesh } from './types.ts';

/** Beyond this, a seat's oldest connection is closed. */
const MAX_CONNECTIONS_PER_SEAT = 6;

export const openMesh: OpenMesh = async (plan, owner) => {
  checkPlan(plan);
  const seats = plan.seats.map(({ key, greeting }, index) => ({
    peer: peerIdOf({ transport: key }),
    seat: new SeatLinks(index, greeting, plan, owner),
  }));
  const others = seats.toSpliced(plan.me, 1);
  const byPeer = new Map(others.map(({ peer, seat }) => [peer.toString(), seat]));
  const seatOf = (peer: PeerId): SeatLinks | undefined => byPeer.get(peer.toString());

  const node = await createSeatNode(plan, {
    knows: (peer) => seatOf(peer) !== undefined,
    acceptsConnection: (peer) => seatOf(peer)?.openings.take() ?? false,
    acceptsUpgrade: (peer) => seatOf(peer)?.upgrades.take() ?? false,
  });
  const { libp2p } = node;
  if (!libp2p.peerId.equals(seats[plan.me]?.peer))
    throw new OstrakaError('invalid-input', "a mesh's secret must be that of the seat `me`");

  await libp2p.handle(
    MESH_PROTOCOL,
    (stream, connection) => {
      const seat = seatOf(connection.remotePeer);
      if (seat?.openings.take()) void seat.adopt(connection, stream);
      else hangUp(connection);
    },
    { maxInboundStreams: 1, runOnLimitedConnection: true },
  );
  libp2p.addEventListener('connection:open', ({ detail: { remotePeer } }) => {
    for (const old of libp2p.getConnections(remotePeer).slice(0, -MAX_CONNECTIONS_PER_SEAT)) hangUp(old);
  });
  await libp2p.start();

  const release = holdWebRtc();
  const closing = controller();
  const anchors = new Anchors(libp2p, plan, closing.signal);
  const dialler = new Dialler(node, anchors, seats.length, closing.signal);
  // Each seat begins with the next, so that a room does not all dial seat 0 at once.
  for (const { peer, seat } of [...others.slice(plan.me), ...others.slice(0, plan.me)])
    void dialler.keepLinked(seat, peer);
  anchors.start(() => dialler.hurry());

  let stopped: Promise<void> | undefined;
  return {
    send(seat, message): void {
      checkMessage(plan, message);
      seats[seat]?.seat.link?.send(message);
    },
    close(): Promise<void> {
      for (const { seat } of others) seat.close();
      closing.abort();
      stopped ??= Promise.resolve(libp2p.stop()).finally(release);
      return stopped;
    },
  };
};

import {
  circuitRelayServer,
  circuitRelayTransport,
  RELAY_V2_HOP_CODEC as HOP,
  RELAY_V2_STOP_CODEC as STOP,
} from '@libp2p/circuit-relay-v2';
import { webSockets } from '@libp2p/websockets';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { eventually, LISTEN, startNode } from '../../../../e2e/support/libp2p.ts';
import { ChosenConnections } from './chosen-connection.ts';
import { limitBacklog } from './circuit-backlog.ts';
import { withoutReserving } from './circuit-listen.ts';
import { reserve } from './circuit-reservations.ts';
import { noIdentify } from './no-identify.ts';

afterEach(() => void vi.restoreAllMocks());

async function startPeer(patch = (components) => components, options = {}) {
  const made = [];
  const circuits = (components) => {
    made.push(circuitRelayTransport()(patch(components)));
    return made[0];
  };
  const node = await startNode({
    transports: [webSockets(), circuits],
    services: { identify: noIdentify },
    ...options,
  });
  return { node, transport: made[0] };
}

/** A relay that refuses libp2p's reservations, and a peer that has one of ours. */
async function startRelay(patch = withoutReserving) {
  const denyInboundRelayReservation = vi.fn(() => true);
  const relay = await startNode({
    ...LISTEN,
    services: { circuits: circuitRelayServer() },
    connectionGater: { denyInboundRelayReservation },
  });
  const [{ node: callee }, [address]] = [await startPeer(patch), relay.getMultiaddrs()];
  const anchor = await callee.dial(address);
  await eventually(() => expect(relay.getConnections()).toHaveLength(1));
  return {
    relay,
    address,
    anchor,
    requests: denyInboundRelayReservation.mock.calls,
    end: reserve(relay.services.circuits, relay.getConnections()[0], {}),
    target: address.encapsulate(`/p2p-circuit/p2p/${callee.peerId}`),
  };
}

const call = async (target) => (await startPeer()).node.dial(target);
const streamOf = ({ streams }, protocol: string) => streams.find((stream) => stream.protocol === protocol);

describe('circuit-reservations', () => {
  test('is needed', async () => {
    const relay = await startNode({ ...LISTEN, services: { circuits: circuitRelayServer() } });
    const { reservations, reservationStore } = relay.services.circuits;
    const [address] = relay.getMultiaddrs();
    const { node } = await startPeer(undefined, { addresses: { listen: [`${address}/p2p-circuit`] } });
    await node.stop();
    await eventually(() => expect(relay.getConnections()).toEqual([]));
    const outlivesDisconnect = reservations.has(node.peerId);

    const timers = [1, 2, 3].map(() => new AbortController());
    const timeout = vi.spyOn(AbortSignal, 'timeout');
    for (const { signal } of timers) {
      timeout.mockReturnValueOnce(signal);
      reservationStore.reserve(relay.peerId, address);
    }
    timers[1].abort();
    expect({ outlivesDisconnect, expiresEarly: !reservations.has(relay.peerId) }).toEqual({
      outlivesDisconnect: true,
      expiresEarly: true,
    });
  });

  test('applies', async () => {
    const { target, end } = await startRelay();
    const circuit = await call(target);
    end();
    await eventually(() => expect(circuit.status).not.toBe('open'));
    await expect(call(target)).rejects.toThrow('NO_RESERVATION');
  });
});

describe('circuit-backlog', () => {
  const BYTES = 2 << 20;

  /** Sends into a circuit whose far end reads nothing. Gives the relay's stream to that end, and what has arrived for it. */
  async function overfill(limit?: number) {
    const { relay, anchor, target } = await startRelay();
    relay.use(STOP, (stream, connection, next) => {
      if (limit) limitBacklog(stream, connection, limit);
      next(stream, connection);
    });
    const { node } = await startPeer();
    await node.dial(target);
    await eventually(() => expect(relay.getConnections().flatMap(({ streams }) => streams)).toHaveLength(2));
    const [outgoing, incoming] = [STOP, HOP].map((protocol, at) =>
      streamOf(relay.getConnections()[at], protocol),
    );
    const seen = { outgoing, received: 0 };
    incoming.addEventListener('message', ({ data }) => {
      seen.received += data.byteLength;
    });
    streamOf(anchor, STOP).pause();
    streamOf(node.getConnections(relay.peerId)[0], HOP).send(new Uint8Array(BYTES));
    return seen;
  }

  test('is needed', async () => {
    const seen = await overfill();
    await eventually(() => expect(seen.received).toBeGreaterThanOrEqual(BYTES));
    expect(seen.outgoing.status).toBe('open');
    expect(seen.outgoing.writeBufferLength).toBeLessThan(BYTES / 4);
  });

  test('applies', async () => {
    const { outgoing } = await overfill(BYTES / 4);
    await eventually(() => expect(outgoing.status).toBe('aborted'));
  });
});

describe('circuit-listen', () => {
  async function requestsOnCall(patch) {
    const { target, requests } = await startRelay(patch);
    await call(target);
    return requests.length;
  }

  test('is needed', async () => expect(await requestsOnCall((components) => components)).toBe(1));
  test('applies', async () => expect(await requestsOnCall(withoutReserving)).toBe(0));
});

describe('chosen-connection', () => {
  async function twiceConnected(patch?) {
    const [{ address, target }, { node, transport }] = [await startRelay(), await startPeer(patch)];
    const vias = [await node.dial(address), await node.dial(address, { force: true })];
    return { node, transport, target, vias, used: () => vias.findIndex((via) => streamOf(via, HOP)) };
  }

  test('is needed', async () => {
    const { node, target, used } = await twiceConnected();
    await node.dial(target);
    expect(used()).toBe(0);
  });

  test('applies', async () => {
    const chosen = new ChosenConnections();
    const { transport, target, vias, used } = await twiceConnected((components) =>
      chosen.shownIn(components),
    );
    await chosen.dial(transport, vias[1], target, new AbortController().signal);
    expect(used()).toBe(1);
  });
});

describe('no-identify', () => {
  test('is needed', () => expect(startPeer(undefined, { services: {} })).rejects.toThrow('@libp2p/identify'));
  test('applies', async () => expect((await startPeer()).node.status).toBe('started'));
});

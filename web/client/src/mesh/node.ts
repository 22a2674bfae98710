/** A seat's libp2p node. */
import { circuitRelayTransport } from '@libp2p/circuit-relay-v2';
import { generateKeyPairFromSeed } from '@libp2p/crypto/keys';
import {
  type Connection,
  type PeerId,
  type StreamHandler,
  type StreamHandlerOptions,
  serviceCapabilities,
  type Transport,
  type Upgrader,
} from '@libp2p/interface';
import { webSockets } from '@libp2p/websockets';
import { type Multiaddr, multiaddr } from '@multiformats/multiaddr';
import { createLibp2p, type Libp2p } from 'libp2p';
import { type WebRTCTransportComponents, webRTC } from '#webrtc';
import { quietYamux } from '../patches/fewer-packets.ts';
import { libp2pOptions, MAX_CIRCUITS, peerIdOf } from '../transport.ts';
import { fromHex } from '../util.ts';
import { prepareWebRtc } from './rtc.ts';
import type { MeshPlan } from './types.ts';

/** Several for each of 100 seats, while old ones are replaced. All circuits come from a few addresses. */
const MAX_CONNECTIONS = 1_024;
/** For a dial, at both ends. Generous, because a whole room dials at once. */
export const DIAL_MILLIS = 20_000;

/** Decides on what others start. */
export interface Door {
  knows(peer: PeerId): boolean;
  acceptsConnection(peer: PeerId): boolean;
  acceptsUpgrade(peer: PeerId): boolean;
}

/** Makes a new connection to the peer by way of an open one. */
type Dial = (via: Connection, peer: PeerId, signal: AbortSignal) => Promise<Connection>;

export interface SeatNode {
  /** Not started. */
  libp2p: Libp2p;
  /** By way of a connection to a relay. */
  dialCircuit: Dial;
  /** By way of a circuit to the same peer. Undefined where there is no WebRTC. */
  dialDirect: Dial | undefined;
}

/**
 * Dials go straight to the transports. libp2p's dial queue would answer with a reloaded peer's dead
 * connection, and the transports would pick the oldest connection to go by, so they are shown only ours.
 */
export async function createSeatNode(plan: MeshPlan, door: Door): Promise<SeatNode> {
  // Never undefined, which to libp2p means public STUN servers.
  const rtcConfiguration = (): RTCConfiguration => ({
    iceServers: structuredClone(plan.directory.iceServers ?? []),
  });
  const hasWebRtc = prepareWebRtc(rtcConfiguration());
  const relays = new Set(plan.relays.map((relay) => peerIdOf(relay).toString()));
  const chosen = new Map<string, Connection>();
  const connectionManager = { getConnections: (peer: PeerId) => [chosen.get(peer.toString())] };
  let [circuits, direct]: (Transport | undefined)[] = [];
  let upgrader: Upgrader;

  const withCircuits: ReturnType<typeof circuitRelayTransport> = (components) => {
    upgrader = components.upgrader;
    // A relay reserves when it seats us, so the transport must not ask again.
    const transportManager = { listen: async () => undefined };
    circuits = circuitRelayTransport({ maxInboundStopStreams: MAX_CIRCUITS })(
      replacing(components, { connectionManager, transportManager }),
    );
    return circuits;
  };
  const withWebRtc = (components: WebRTCTransportComponents): Transport => {
    const registrar = gated(components.registrar, door);
    direct = webRTC({ rtcConfiguration })(replacing(components, { connectionManager, registrar }));
    return direct;
  };

  const libp2p = await createLibp2p({
    ...libp2pOptions(),
    start: false,
    privateKey: await generateKeyPairFromSeed('Ed25519', fromHex(plan.secret)),
    // Without a listener, the transport would not end its pending handshakes when it stops.
    addresses: { listen: hasWebRtc ? ['/webrtc'] : [] },
    transports: [webSockets(), withCircuits, ...(hasWebRtc ? [withWebRtc] : [])],
    streamMuxers: [quietYamux(MAX_CIRCUITS)],
    // Both transports insist on identify, but only use it to discover relays. Ours are listed.
    services: { identify: () => ({ [serviceCapabilities]: ['@libp2p/identify'] }) },
    connectionGater: {
      denyDialMultiaddr: () => false,
      denyInboundRelayedConnection: (relay, peer) => !relays.has(relay.toString()) || !door.knows(peer),
      // Only here is the peer id proved, so that a relay cannot spend a seat's allowance.
      denyInboundEncryptedConnection: (peer) => !door.acceptsConnection(peer),
    },
    connectionManager: {
      maxConnections: MAX_CONNECTIONS,
      inboundConnectionThreshold: MAX_CONNECTIONS,
      maxIncomingPendingConnections: MAX_CONNECTIONS,
      addressDialTimeout: DIAL_MILLIS,
      inboundUpgradeTimeout: DIAL_MILLIS,
      inboundStreamProtocolNegotiationTimeout: DIAL_MILLIS,
    },
  });

  const dialler =
    (transport: Transport, address: (via: Connection) => Multiaddr): Dial =>
    (via, peer, signal) => {
      chosen.set(via.remotePeer.toString(), via);
      return transport.dial(address(via).encapsulate(`/p2p/${peer}`), { upgrader, signal });
    };
  if (!circuits) throw new Error('libp2p did not make its transports');
  return {
    libp2p,
    dialCircuit: dialler(circuits, (via) => via.remoteAddr.encapsulate('/p2p-circuit')),
    dialDirect: direct && dialler(direct, () => multiaddr('/webrtc')),
  };
}

/** Each signalling stream costs a peer connection, of which a page gets only so many. */
function gated(registrar: WebRTCTransportComponents['registrar'], door: Door): object {
  return {
    unhandle: (protocol: string) => registrar.unhandle(protocol),
    handle: (protocol: string, handler: StreamHandler, options: StreamHandlerOptions) =>
      registrar.handle(
        protocol,
        (stream, connection) =>
          door.acceptsUpgrade(connection.remotePeer)
            ? handler(stream, connection)
            : stream.abort(new Error('too many upgrades')),
        options,
      ),
  };
}

/** libp2p's components are a proxy, which cannot be spread. */
function replacing<T extends object>(components: T, parts: object): T {
  return Object.create(components, Object.getOwnPropertyDescriptors(parts));
}

import type { RelayInfo } from '../core.ts';
import type { Directory } from '../directory.ts';

export type LinkKind = 'direct' | 'circuit';

export interface MeshPlan {
  /** The room's id: 32 bytes, in hex. */
  room: string;
  /** The seed of this seat's Ed25519 libp2p identity, in hex. The same after a reload. */
  secret: string;
  /** Our index in `seats`. */
  me: number;
  /** Each seat's Ed25519 public key in hex, and our greeting to it. */
  seats: { key: string; greeting: Uint8Array }[];
  relays: RelayInfo[];
  directory: Directory;
  /** In bytes; about 300 KiB. */
  maxMessage: number;
}

export interface MeshOwner {
  /** Checks their greeting: a signature over both peer ids, of at most 256 bytes. */
  admits(seat: number, greeting: Uint8Array): Promise<boolean>;
  /** Called each time a new stream is ready, even of the same kind, and with undefined when none is left. */
  onLink(seat: number, kind: LinkKind | undefined): void;
  onMessage(seat: number, message: Uint8Array): void;
}

export interface Mesh {
  /** Drops a message to a seat that is not linked. Throws on one above `maxMessage`. */
  send(seat: number, message: Uint8Array): void;
  /** The owner hears nothing more from the moment of the call. */
  close(): Promise<void>;
}

export type OpenMesh = (plan: MeshPlan, owner: MeshOwner) => Promise<Mesh>;

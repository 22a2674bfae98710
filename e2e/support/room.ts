/** Relays that only seat and connect, and seats that note what they hear, all in this process. */
import type { Libp2p } from 'libp2p';
import type { RelayInfo } from 'ostraka/core';
import { type LinkKind, type Mesh, type MeshOwner, type MeshPlan, openMesh } from 'ostraka/mesh';
import { randomHex, toHex } from 'ostraka/transport';
import { freePort, HOST } from '../../relay/src/local/folder.ts';
import { Circuits } from '../../relay/src/service/circuits.ts';
import type { RelayConfig } from '../../relay/src/service/config.ts';
import { type RelayKeys, transportKey } from '../../relay/src/service/keys.ts';
import { addressOf, createNode } from '../../relay/src/service/node.ts';

export const MAX_MESSAGE = 300 << 10;

export interface TestRelay {
  info: RelayInfo;
  address: string;
  circuits: Circuits;
  node: Libp2p;
}

async function keyOf(secret: string): Promise<string> {
  return toHex((await transportKey({ transport: secret } as RelayKeys)).publicKey.raw);
}

function greeting(from: number, to: number): Uint8Array {
  return Uint8Array.of(from, to);
}

export class Member implements MeshOwner {
  readonly plan: MeshPlan;
  readonly links = new Map<number, LinkKind>();
  readonly asked = new Set<number>();
  readonly everLinked = new Set<number>();
  readonly heard: { seat: number; message: Uint8Array }[] = [];
  mesh: Mesh;

  constructor(plan: MeshPlan) {
    this.plan = plan;
  }

  async admits(seat: number, theirs: Uint8Array): Promise<boolean> {
    this.asked.add(seat);
    return toHex(theirs) === toHex(greeting(seat, this.plan.me));
  }

  onLink(seat: number, kind: LinkKind | undefined): void {
    this.everLinked.add(seat);
    if (kind) this.links.set(seat, kind);
    else this.links.delete(seat);
  }

  onMessage(seat: number, message: Uint8Array): void {
    this.heard.push({ seat, message });
  }
}

export class Hall {
  readonly relays: TestRelay[] = [];
  /** What the relays believe, as `room/key`. */
  readonly seated = new Set<string>();
  /** What they were asked and denied, in the same form. */
  readonly refused = new Set<string>();
  readonly #members: Member[] = [];

  /** The relay is not started. */
  async addRelay(): Promise<TestRelay> {
    const config = { host: HOST, port: await freePort() } as RelayConfig;
    const keys = { transport: randomHex(32) } as RelayKeys;
    const circuits = new Circuits((room, key) => {
      const seat = `${toHex(room)}/${toHex(key)}`;
      if (!this.seated.has(seat)) this.refused.add(seat);
      return this.seated.has(seat);
    });
    const relay = {
      info: { id: this.relays.length, name: 'test', transport: await keyOf(keys.transport), addresses: [] },
      address: addressOf(config),
      circuits,
      node: await createNode(config, keys, circuits),
    };
    this.relays.push(relay);
    return relay;
  }

  async startRelays(count: number): Promise<void> {
    for (let made = 0; made < count; made++) await (await this.addRelay()).node.start();
  }

  /** Seats a new room, and gives each seat's plan. */
  async plans(size: number): Promise<MeshPlan[]> {
    const room = randomHex(32);
    const secrets = Array.from({ length: size }, () => randomHex(32));
    const keys = await Promise.all(secrets.map(keyOf));
    for (const key of keys) this.seated.add(`${room}/${key}`);
    const addresses = Object.fromEntries(this.relays.map(({ info, address }) => [info.id, [address]]));
    return secrets.map((secret, me) => ({
      room,
      secret,
      me,
      seats: keys.map((key, to) => ({ key, greeting: greeting(me, to) })),
      relays: this.relays.map(({ info }) => info),
      directory: { version: 1, genesis: '00', addresses },
      maxMessage: MAX_MESSAGE,
    }));
  }

  async join(plan: MeshPlan, open = openMesh): Promise<Member> {
    const member = new Member(plan);
    member.mesh = await open(plan, member);
    this.#members.push(member);
    return member;
  }

  async close(): Promise<void> {
    await Promise.all(this.#members.map(({ mesh }) => mesh.close()));
    await Promise.all(this.relays.map(({ node }) => node.stop()));
  }
}

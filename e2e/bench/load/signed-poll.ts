/** A yes/no poll on four real relays with the default timings, and a signed ballot for each of its voters. */
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PollFollower } from 'ostraka/core';
import { toHex } from 'ostraka/transport';
import { scratchFolder, startTestnet, type Testnet, until, YES_NO } from '../../support/testnet.ts';
import { TARGET } from '../kept.ts';
import { linkTo } from './link.ts';

const OPEN_MILLIS = 360 * 86_400_000;

export interface SignedBallot {
  bytes: Uint8Array;
  ring: number;
  tag: string;
}

export interface SignedPoll {
  id: string;
  /** Any voter's, for the door. */
  secret: string;
  /** In a random order, as people would vote. */
  ballots: SignedBallot[];
}

/** A line of hex for each of these voters' ballots. They must be the whole roll. */
export async function signAll(net: Testnet, id: string, secrets: string[]): Promise<string> {
  await using relays = await linkTo(net.local.directory);
  using follower = new PollFollower(relays.view, id, undefined);
  const answers: string[] = [];
  await net.caughtUp();
  await until(() => relays.live().length > 0);
  await relays.run({
    request: () => follower.request(),
    accept(view, relay, now, answer) {
      follower.accept(view, relay, now, answer);
      answers.push(toHex(answer));
    },
  });
  const input = [net.local.id, ...answers, ...secrets].join('\n');
  return execFileSync(join(TARGET, 'release/ostraka-ballots'), {
    input,
    encoding: 'latin1',
    maxBuffer: 1 << 29,
  });
}

export function readBallots(lines: string): SignedBallot[] {
  // After a version and the poll's id come the ring and the tag.
  const read = (bytes: Buffer): SignedBallot => ({
    bytes,
    ring: bytes.readUInt16LE(33),
    tag: bytes.toString('hex', 35, 67),
  });
  const ballots = lines
    .trimEnd()
    .split('\n')
    .map((line) => read(Buffer.from(line, 'hex')));
  return ballots.sort((a, b) => (a.tag < b.tag ? -1 : 1));
}

async function prepare(folder: string, voters: number): Promise<void> {
  process.stderr.write(`Opening a poll of ${voters} and signing its ballots, once\n`);
  await using stack = new AsyncDisposableStack();
  const net = stack.adopt(await startTestnet({ local: false }), (started) => started.stop());
  const { id, secrets } = await net.openPoll(voters, YES_NO, { closesAt: Date.now() + OPEN_MILLIS });
  const [ballots, part] = [await signAll(net, id, secrets), `${folder}.part`];
  await net.local.stop();
  rmSync(part, { recursive: true, force: true });
  cpSync(net.dir, join(part, 'network'), { recursive: true });
  writeFileSync(join(part, 'ballots'), ballots);
  writeFileSync(join(part, 'poll.json'), JSON.stringify({ id, secret: secrets[0] }));
  renameSync(part, folder);
}

/** Signing takes minutes, so the ballots are kept, with the relays' folders as they were before any was cast. */
export async function startSignedPoll(voters: number): Promise<{ net: Testnet; poll: SignedPoll }> {
  const [folder, dir] = [join(TARGET, 'polls', String(voters)), scratchFolder()];
  if (!existsSync(folder)) await prepare(folder, voters);
  cpSync(join(folder, 'network'), dir, { recursive: true });
  const ballots = readBallots(readFileSync(join(folder, 'ballots'), 'latin1'));
  const poll = { ...JSON.parse(readFileSync(join(folder, 'poll.json'), 'utf8')), ballots };
  return { net: await startTestnet({}, dir), poll };
}

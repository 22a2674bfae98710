/** The whole `ostraka verify` command, as packaged, beside Belenios' `election verify` on the same ranked ballots. */
import { deepStrictEqual, strictEqual } from 'node:assert';
import { hash } from 'node:crypto';
import { mkdtempDisposableSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { timeCommand } from './command-time.ts';
import { kept } from './kept.ts';
import { rounded } from './measure.ts';
import { beleniosVersion, holdElection, type Ranks, verifyElection } from './peers/belenios.ts';
import { median } from './statistics.ts';

/** As many ballots and options as Debian's election of its leader in 2002 had. */
const BALLOTS = Number(process.env.OSTRAKA_BALLOTS ?? 475);
const OPTIONS = ['Ash', 'Birch', 'Cedar', 'Dogwood'];
/** As with four relays. */
const SHUFFLES = 2;
const OSTRAKA = [process.execPath, 'scripts/ostraka.mjs'];
const MISSING =
  'not measured, since belenios-tool is not on the PATH. On Debian 12: apt-get install belenios-tool';

/** Options from the best down, numbered from 1 as in BLT. */
type Order = number[];

/** The same in every run. Earlier options are liked more, and a third of the ballots stop short. */
function seededOrder(voter: number): Order {
  const bytes = hash('sha256', String(voter), 'buffer');
  const dislike = (option: number): number => bytes[option] + 40 * option;
  const order = OPTIONS.map((_, at) => at + 1).sort((a, b) => dislike(a) - dislike(b));
  return bytes[0] % 3 === 0 ? order.slice(0, 1 + (bytes[31] % (order.length - 1))) : order;
}

function ranksOf(order: Order): Ranks {
  return OPTIONS.map((_, at) => order.indexOf(at + 1) + 1);
}

function asBlt(orders: Order[]): string {
  const names = [...OPTIONS, 'Leader'].map((name) => `"${name}"`);
  return [`${OPTIONS.length} 1`, ...orders.map((order) => `1 ${order.join(' ')} 0`), '0', ...names, ''].join(
    '\n',
  );
}

function ordersIn(blt: string): Order[] {
  return [...blt.matchAll(/^(\d+) ([\d ]+) 0$/gm)].flatMap(([, copies, order]) =>
    Array.from({ length: Number(copies) }, () => order.split(' ').map(Number)),
  );
}

export function rankedAudit(): Record<string, number | string> {
  const version = beleniosVersion();
  if (version === undefined) {
    process.stderr.write(`Belenios: ${MISSING}\n`);
    return { belenios: MISSING };
  }
  if (!Number.isInteger(BALLOTS) || BALLOTS < 2)
    throw new Error('OSTRAKA_BALLOTS must be a number from 2 up');
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'ostraka-bench-'));
  const [cast, opened] = [join(scratch.path, 'cast.blt'), join(scratch.path, 'opened.blt')];
  const orders = Array.from({ length: BALLOTS }, (_, voter) => seededOrder(voter));
  const ballots = orders.map(ranksOf);
  writeFileSync(cast, asBlt(orders));

  const name = `${BALLOTS}-ranked-${hash('sha256', asBlt(orders)).slice(0, 8)}`;
  const election = kept(`${name}-belenios-${version}`, (dir) =>
    holdElection(dir, OPTIONS, ballots, SHUFFLES),
  );
  const record = kept(`${name}-version-2.ostraka`, (path) =>
    timeCommand(...OSTRAKA, 'rehearse', cast, '--method', 'schulze', '--record', path),
  );

  process.stderr.write(`Verifying ${BALLOTS} ranked ballots with each command\n`);
  const verify = [...OSTRAKA, 'verify', record, '--json'];
  const report = JSON.parse(timeCommand(...verify, '--export', opened).stdout);
  strictEqual(report.shuffles, SHUFFLES, 'the record has another number of shuffles');
  const ownSeconds = (): number => timeCommand(...verify).seconds;
  // Ours runs on both sides of the peer's long run, since a shared machine's speed drifts.
  const [before, peer, after] = [ownSeconds(), verifyElection(election), [ownSeconds(), ownSeconds()]];
  const seconds = median([before, ...after]);

  const ownBallots = ordersIn(readFileSync(opened, 'utf8')).map(ranksOf);
  deepStrictEqual(ownBallots.toSorted(), ballots.toSorted(), 'Ostraka opened other ballots');
  deepStrictEqual(peer.opened.toSorted(), ballots.toSorted(), 'Belenios opened other ballots');
  const winners = peer.winners.map((at) => OPTIONS[at]);
  // Where they tie, Belenios names all and Ostraka draws one.
  if (!winners.includes(report.winners[0]))
    throw new Error(`Ostraka elects ${report.winners}, and Belenios ${winners}`);

  return {
    belenios: version,
    ...rounded({
      beleniosSpeedup: peer.seconds / seconds,
      beleniosVerifySeconds: peer.seconds,
      rankedVerifySeconds: seconds,
      rankedBallots: BALLOTS,
      rankedShuffles: SHUFFLES,
      rankedRecordMegabytes: statSync(record).size / 1e6,
    }),
  };
}

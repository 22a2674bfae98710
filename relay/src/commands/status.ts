/** Asks every relay how it is. Each proves its key when dialled, and the rest is its own word. */
import { resolve } from 'node:path';
import { createLibp2p, type Libp2p } from 'libp2p';
import { load, NetworkView, type RelayInfo } from 'ostraka/core';
import { type Directory, dial, fetchDirectory, fromHex, libp2pOptions } from 'ostraka/transport';
import { readDirectory, readSettings } from '../service/config.ts';
import { HEALTH_PROTOCOL, type Health } from '../service/health.ts';
import { type Arguments, type Command, pagesUrl, relayFolder } from './command.ts';
import { oneLine } from './terminal.ts';

const ANSWER_MILLIS = 5_000;
const MAX_ANSWER = 4_096;
/** Well within the tolerance of blocks' times, so that there is time to mend it. */
const MAX_SKEW_MILLIS = 2_000;

interface Report extends Partial<Pick<Health, 'height' | 'round' | 'peers' | 'keyShares'>> {
  id: number;
  name: string;
  state: 'ready' | 'recovering' | 'behind' | 'unreachable';
  /** Blocks behind the highest relay. */
  lag?: number;
  /** How far its clock is ahead of this machine's. */
  skewMillis?: number;
}

export const command: Command = {
  usage: '--dir D | --url URL',
  summary: "Show each relay's height, lag, peers, clock skew and key shares. It fails unless all is well.",
  options: { dir: { type: 'string' }, url: { type: 'string' } },
  positionals: 0,
  async run(args) {
    await load();
    const directory = await directoryOf(args);
    const { id: network, relays: members } = new NetworkView(fromHex(directory.genesis)).info();
    const node = await createLibp2p(libp2pOptions());
    const answers = await Promise.all(members.map((relay) => ask(node, relay, directory)));
    await node.stop();
    const height = Math.max(0, ...answers.map((answer) => answer.height ?? 0));
    const relays = answers.map((answer) =>
      answer.height === undefined ? answer : { ...answer, lag: height - answer.height },
    );
    const problems = problemsOf(relays);
    args.print(
      { network, height, healthy: problems.length === 0, problems, relays },
      [
        `Network ${network}`,
        '',
        ...table(relays),
        '',
        ...(problems.length > 0 ? problems : ['All is well.']),
      ].join('\n'),
    );
    if (problems.length > 0) args.fail();
  },
};

async function directoryOf(args: Arguments): Promise<Directory> {
  if (args.values.url !== undefined) return fetchDirectory(pagesUrl(args));
  const dir = relayFolder(args);
  return readDirectory(resolve(dir, readSettings(dir).network));
}

async function ask(node: Libp2p, relay: RelayInfo, directory: Directory): Promise<Report> {
  const named = { id: relay.id, name: relay.name };
  try {
    const channel = await dial(node, relay, directory.addresses[relay.id] ?? [], HEALTH_PROTOCOL, MAX_ANSWER);
    const deadline = setTimeout(() => channel.close(), ANSWER_MILLIS);
    const answer = await channel.read().finally(() => clearTimeout(deadline));
    const { ready, recovering, height, round, peers, keyShares, clock }: Health = JSON.parse(
      new TextDecoder().decode(answer),
    );
    if (![height, round, peers, clock].every(Number.isSafeInteger)) throw new Error('it is no report');
    const state = ready ? 'ready' : recovering ? 'recovering' : 'behind';
    return {
      ...named,
      state,
      height,
      round,
      peers,
      keyShares: keyShares === true,
      skewMillis: clock - Date.now(),
    };
  } catch {
    return { ...named, state: 'unreachable' };
  }
}

function problemsOf(relays: Report[]): string[] {
  const quorum = relays.length - Math.floor((relays.length - 1) / 3);
  const answering = relays.filter(({ state }) => state !== 'unreachable' && state !== 'recovering').length;
  return [
    ...(answering < quorum ? [`Only ${answering} relays answer and vote, and a block needs ${quorum}.`] : []),
    ...relays.flatMap(({ id, state, height, peers = 0, keyShares, skewMillis = 0 }) => {
      if (state === 'unreachable') return [`Relay ${id} does not answer at its addresses.`];
      return [
        state === 'behind' && `Relay ${id} ${height === 0 ? 'has no block yet' : 'is not caught up'}.`,
        state === 'recovering' &&
          `Relay ${id} was restored, and abstains until the others have decided some blocks.`,
        peers < relays.length - 1 && `Relay ${id} reaches ${peers} of the ${relays.length - 1} others.`,
        !keyShares && `Relay ${id} holds no key shares, so it neither seals nor decrypts.`,
        Math.abs(skewMillis) > MAX_SKEW_MILLIS &&
          `The clocks of relay ${id} and this machine differ by ${seconds(Math.abs(skewMillis))}.`,
      ].filter((problem) => problem !== false);
    }),
  ];
}

function seconds(millis: number): string {
  return `${(Math.round(millis / 100) / 10).toFixed(1)} s`;
}

function table(relays: Report[]): string[] {
  const rows = [
    ['Relay', 'State', 'Height', 'Lag', 'Peers', 'Skew', 'Shares', 'Name'],
    ...relays.map(({ id, state, height, lag, peers, skewMillis, keyShares, name }) =>
      [
        id,
        state,
        height,
        lag,
        peers,
        skewMillis === undefined ? undefined : seconds(skewMillis),
        keyShares === undefined ? undefined : keyShares ? 'yes' : 'no',
        oneLine(name),
      ].map((cell) => String(cell ?? '-')),
    ),
  ];
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join('  ')
      .trimEnd(),
  );
}

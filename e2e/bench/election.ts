/** The largest poll that the log takes, on four real relays, from the first ballot to a verified record. */
import { mkdirSync, openAsBlob, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { verifyRecord } from 'ostraka';
import { ballotDigest } from 'ostraka/core';
import { launch } from '../browser/support/engines.ts';
import { PASSED } from '../browser/support/records.ts';
import { type Testnet, until } from '../support/testnet.ts';
import { TARGET } from './kept.ts';
import { gapWatch, meter, peakMegabytes } from './load/relays.ts';
import { type SignedPoll, startSignedPoll } from './load/signed-poll.ts';
import { rounded } from './measure.ts';
import { mean } from './statistics.ts';
import { voteAll } from './throughput.ts';

type Figures = Record<string, number>;

const VOTERS = Number(process.env.OSTRAKA_VOTERS ?? 100_000);
const RECORD = join(TARGET, 'records', `${VOTERS}-by-relays.ostraka`);
const BROWSER_MILLIS = 1_800_000;

const secondsSince = (began: number): number => (performance.now() - began) / 1_000;

async function count(net: Testnet, { id, ballots }: SignedPoll): Promise<Figures> {
  const [poll, ordered] = [net.client.poll(id), performance.now()];
  let shown = '';
  const stop = poll.watch((status) => {
    const progress = `${status?.stage} ${JSON.stringify(status?.tally ?? '')}`;
    if (progress !== shown) process.stderr.write(`${secondsSince(ordered).toFixed(0)} s: ${progress}\n`);
    shown = progress;
  });
  await net.organiser.close(id);
  await until(() => /^(counting|closed)/.test(shown));
  const [closingSeconds, closed, spent] = [secondsSince(ordered), performance.now(), meter(net)];
  const longestGap = await gapWatch(net);
  const { tally } = await poll.result().finally(stop);
  if (tally.ballots !== ballots.length) throw new Error(`${tally.ballots} ballots were counted`);
  return {
    closingSeconds,
    countSeconds: secondsSince(closed),
    countRelayMillisPerBallot: mean(spent()) / ballots.length,
    countGapPeriods: await longestGap(),
  };
}

async function download(net: Testnet, id: string): Promise<Figures> {
  const began = performance.now();
  const record = await net.client.poll(id).record();
  const downloadSeconds = secondsSince(began);
  mkdirSync(dirname(RECORD), { recursive: true });
  writeFileSync(RECORD, await record.bytes());
  return { downloadSeconds, recordMegabytes: record.size / 1e6, relayMegabytes: peakMegabytes(net) };
}

async function audit(net: Testnet, { ballots }: SignedPoll): Promise<Figures> {
  const [cpu, began] = [process.cpuUsage(), performance.now()];
  const { find, close } = await verifyRecord(await openAsBlob(RECORD), { network: net.local.id });
  const [{ user, system }, verifySeconds] = [process.cpuUsage(cpu), secondsSince(began)];
  const isWhole = ballots.every(({ bytes }) => find(ballotDigest(bytes))?.counted);
  close();
  if (!isWhole) throw new Error('the record lacks a ballot');
  return { verifySeconds, verifyMillisPerBallot: (user + system) / 1_000 / ballots.length };
}

async function auditInBrowser(net: Testnet, id: string): Promise<Figures> {
  await using browser = await launch('chromium');
  const tab = await browser.newPage();
  tab.setDefaultTimeout(BROWSER_MILLIS);
  await tab.goto(`${net.url}#verify/${net.local.id}/${id}`);
  const began = performance.now();
  await tab.getByLabel(/^Choose (a|another) record/).setInputFiles(RECORD);
  await tab.getByText(PASSED).waitFor();
  return { browserVerifySeconds: secondsSince(began) };
}

export async function election(): Promise<Figures> {
  await using stack = new AsyncDisposableStack();
  const { net, poll } = await startSignedPoll(VOTERS);
  stack.defer(() => net.stop());
  const figures: Figures = {};
  const steps = [
    () => voteAll(net, poll),
    () => count(net, poll),
    () => download(net, poll.id),
    () => net.local.stop().then(() => audit(net, poll)),
    () => auditInBrowser(net, poll.id),
  ];
  for (const step of steps) {
    const found = rounded(await step());
    process.stderr.write(`${JSON.stringify(found)}\n`);
    Object.assign(figures, found);
  }
  return figures;
}

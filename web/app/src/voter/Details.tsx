import type { VoterState } from 'ostraka';
import type { VNode } from 'preact';
import { Facts } from '../ui/Facts.tsx';
import { figure } from '../ui/format.ts';
import { voterWords } from '../words/index.ts';

const words = voterWords.details;

export function Details({ state: { poll, ballot }, network }: { state: VoterState; network: string }): VNode {
  const facts: [string, string][] = [
    [words.ringSize, figure(poll.ringSize ?? poll.voters)],
    [words.pollId, poll.id],
    [words.network, network],
  ];
  if (!('receipt' in ballot)) return <Facts summary={words.poll} facts={facts} />;
  const { receipt } = ballot;
  return (
    <Facts
      summary={words.receipt}
      note={words.note}
      facts={[
        [words.code, receipt.ballot],
        [words.position, figure(receipt.position + 1)],
        [words.ring, figure(receipt.ring + 1)],
        [words.height, figure(receipt.height)],
        ...facts,
      ]}
    />
  );
}

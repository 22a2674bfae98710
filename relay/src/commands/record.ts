import { decodeLink, type Link, load, type Network, type Poll, verifyMinutes } from 'ostraka';
import { unwrapLink } from 'ostraka/link-text';
import { messageOf } from 'ostraka/transport';
import { badInput, type Command, note } from './command.ts';
import { withNetwork } from './connection.ts';
import { incompleteAsText } from './minutes-report.ts';
import { reserveOutput } from './output.ts';
import { withProgress } from './progress.ts';

export const command: Command = {
  usage: 'LINK OUT',
  summary: "Download a counted poll's record or a meeting's minutes, given its public link.",
  options: {},
  positionals: 2,
  async run({ positionals: [address = '', path = ''], signal, print }) {
    await load();
    const link = voteLink(address);
    const id = link.network;
    const write = reserveOutput(path);
    await withNetwork({ from: address.replace(/#.*/s, ''), network: id }, signal, async (network) => {
      const [subject, record] = await fetchFor(link, network, signal);
      await write(record);
      print(
        {
          network: id,
          ...subject,
          record: path,
          bytes: record.size,
        },
        `Wrote ${record.size} bytes to ${path}. Check it with: ostraka verify ${path} --network ${id}`,
      );
      if ('room' in link) for (const line of incompleteAsText((await verifyMinutes(record)).room)) note(line);
    });
  },
};

type VoteLink = Extract<Link, { poll: string } | { room: string } | { role: 'register' }>;

/** A register's public link is that of its meetings, and stands for the last that was opened. */
async function fetchFor(link: VoteLink, network: Network, signal: AbortSignal): Promise<[object, Blob]> {
  if ('room' in link) return [{ room: link.room }, await network.room(link.room).minutes()];
  if ('poll' in link) return [{ poll: link.poll }, await download(network.poll(link.poll), signal)];
  const { meetings } = await network.register(link.register).status();
  const meeting = meetings.findLast(({ stage }) => stage !== 'convened');
  if (!meeting)
    throw badInput(
      "a register's link names no poll, and these members have held no meeting; use the poll's results link",
    );
  return [{ meeting: meeting.id }, await network.minutes(meeting.id)];
}

export function download(poll: Poll, signal: AbortSignal): Promise<Blob> {
  return withProgress((show) =>
    poll.record({ signal, onProgress: (share) => show('Downloading the record', share, 1) }),
  );
}

function voteLink(address: string): VoteLink {
  const url = URL.parse(unwrapLink(address));
  if (!url?.protocol.startsWith('http')) throw badInput('the link must begin with https:// or http://');
  let link: Link;
  try {
    link = decodeLink(url.hash.slice(1));
  } catch (error) {
    throw badInput(messageOf(error));
  }
  if ('poll' in link || 'room' in link || link.role === 'register') return link;
  throw badInput(
    `${link.role === 'organiser' ? 'an organiser' : link.role === 'official' ? "an official's" : "a member's"} link names no poll; use the poll's results link, or the meeting's public link`,
  );
}

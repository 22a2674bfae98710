/** Following a meeting with its polls, and taking part in one. */
import { proxy } from 'comlink';
import type { MeetingStatus, Network, Participant, Participation, PollResult, PollStatus } from 'ostraka';
import { type Failure, failureOf } from '../failure.ts';
import { network } from './connection.ts';
import { retry } from './retry.ts';

/** A smaller change in the clocks' difference would not show in a countdown. */
export const SKEW_MILLIS = 200;
/** How often a member's page reads a poll for the list of items. Its ballot follows that poll by itself. */
const RELAXED_MILLIS = 4_000;

export interface PollSight {
  status: PollStatus;
  result?: PollResult | undefined;
}

export interface MeetingSight {
  status?: MeetingStatus | undefined;
  /** Those that have been read, by id. */
  polls: Record<string, PollSight>;
  /** By member number. Only the chair's page has any. */
  names: string[];
  trouble?: Failure | undefined;
  /** How far the relays' clocks are ahead of this device's, in milliseconds. */
  skew: number;
}

interface Watching {
  isRelaxed?: boolean;
  /** Adds what only the chair knows. */
  inform?: (status: MeetingStatus) => Promise<Pick<MeetingSight, 'status' | 'names'>>;
}

const hasEnded = (sight: PollSight | undefined): boolean =>
  sight?.result !== undefined || sight?.status.stage === 'cancelled';
const markOf = ({ stage, voted, voters, closesAt }: PollStatus): string =>
  `${[stage, voted, voters, closesAt]}`;

/** Tells of each change until the returned function is called. */
export async function watchMeeting(
  network: Network,
  id: string,
  see: (sight: MeetingSight) => void,
  { isRelaxed = false, inform = async (status) => ({ status, names: [] }) }: Watching = {},
): Promise<() => void> {
  let sight: MeetingSight = { polls: {}, names: [], skew: 0 };
  let [seen, isReading]: [MeetingStatus | undefined, boolean] = [undefined, false];
  const readAt = new Map<string, number>();
  const tell = (changes: Partial<MeetingSight>): void => {
    sight = { ...sight, ...changes };
    see(sight);
  };
  const read = async (id: string): Promise<void> => {
    const known = sight.polls[id];
    if (hasEnded(known) || (isRelaxed && Date.now() < (readAt.get(id) ?? 0) + RELAXED_MILLIS)) return;
    const status = await network.poll(id).status();
    const result = status.stage === 'closed' ? await network.poll(id).result() : undefined;
    readAt.set(id, Date.now());
    if (!known || markOf(known.status) !== markOf(status))
      tell({ polls: { ...sight.polls, [id]: { status, result } } });
  };
  return (await network.meeting(id)).watch(async (status, error) => {
    const [isNew, skew] = [status !== seen, network.now() - Date.now()];
    seen = status;
    const informed = isNew && status ? await inform(status) : undefined;
    // A later look has overtaken this one.
    if (status !== seen) return;
    if (informed || error?.code !== sight.trouble?.code || Math.abs(skew - sight.skew) >= SKEW_MILLIS)
      tell({ ...informed, trouble: error && failureOf(error), skew });
    if (error || isReading) return;
    isReading = true;
    // One at a time and the newest first, so that a long past does not hold up a motion.
    for (const { business } of status?.items.toReversed() ?? []) {
      if (business.type === 'poll') await read(business.poll).catch(() => undefined);
      if (status?.items.length !== seen?.items.length) break;
    }
    isReading = false;
  });
}

export interface Member {
  meeting: string;
  secret: string;
}

const participants = new Map<string, Promise<Participant>>();

function participantOf(member: Member): Promise<Participant> {
  const key = `${member.meeting}/${member.secret}`;
  const participant = participants.get(key) ?? retry(async () => (await network.promise).participant(member));
  participants.set(key, participant);
  return participant;
}

export const meetingApi = {
  /** This and the next give the function that stops watching. */
  async watchMeeting(meeting: string, see: (sight: MeetingSight) => void, isRelaxed: boolean) {
    return proxy(await watchMeeting(await network.promise, meeting, see, { isRelaxed }));
  },

  async participate(member: Member, see: (state: Participation) => void) {
    const participant = await participantOf(member);
    let last = participant.state;
    see(last);
    return proxy(
      participant.watch((state) => {
        if (state !== last) see(state);
        last = state;
      }),
    );
  },

  /** These three go on through an outage. */
  checkIn: (member: Member): Promise<void> => retry(async () => (await participantOf(member)).checkIn()),
  leaveMeeting: (member: Member): Promise<void> => retry(async () => (await participantOf(member)).leave()),
  report: (member: Member, room: string, isShort: boolean): Promise<void> =>
    retry(async () => (await participantOf(member)).report(room, isShort)),
};

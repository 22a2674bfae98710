/** The English message file, which the others follow. */
import type {
  AuditStep,
  Extension,
  ItemFate,
  Method,
  PollStatus,
  RoomStatus,
  Rule,
  Tie,
  Verdict,
  VerifiedMinutes,
} from 'ostraka';
import type { Failure } from '../failure.ts';
import { figure, listOf, moment, percent, plural } from '../ui/format.ts';
import { agendaWords } from './agenda.ts';

const commonWords = {
  language: 'Language',
  /** Says where a translation comes from. */
  provenance: '',
  cancel: 'Cancel',
  steps: { done: 'done', now: 'under way', later: 'to do' },
};

/** What a voter reads on the way to a receipt. Only `details` may use technical terms. */

const voterWords = {
  welcome: {
    context: 'You are invited to vote',
    summary: (questions: number, closesAt: number): string =>
      `${plural(questions, 'question')}. Voting closes on ${moment(closesAt)}.`,
    quorum: (ballots: number): string => `The result stands only if at least ${figure(ballots)} vote.`,
    start: 'Start',
  },
  privacy: {
    title: 'Who can see your vote',
    secrecy:
      'Nobody can see how you vote, unless a third or more of the relays (the servers that keep this poll) cheat together, or the result gives it away.',
    /** By where the key comes from. */
    promise: {
      issued: 'The organiser made your link, so could see whether you voted, or vote in your place.',
      made: 'This device made your key, so the organiser cannot vote with it, and sees only how many voted.',
      moved:
        'If you made this key yourself, nobody else can vote with it; if someone sent it to you, they can.',
    },
    few: (size: number): string =>
      `You vote in a group of only ${figure(size)}, so the turnout and the result may give you away.`,
    more: 'More about privacy',
    points: [
      'Your ballot carries no name, and is locked before it leaves this device. After voting closes, the relays shuffle all ballots before opening them.',
      'If very few people vote, or all vote alike, the result itself shows how they voted.',
      'Keep your link to yourself, and vote from one device only. Voting twice reveals whose link it is.',
    ],
  },
  question: {
    position: (number: number, of: number): string => `Question ${number} of ${of}`,
    yesNo: ['Yes', 'No', 'Abstain'],
    chooseOne: 'Choose one.',
    chooseUpTo: (max: number): string => `Choose up to ${max}.`,
    chosen: (count: number, max: number): string =>
      `${count} of ${max} chosen.${count === max ? ' To choose another, untick one first.' : ''}`,
    seats: (seats: number): string => (seats > 1 ? ` There will be ${seats} winners.` : ''),
    shuffled: ' Each voter sees the options in a random order.',
    about: (name: string): string => `About ${name}`,
    clear: 'Clear my answer',
    back: 'Back',
    next: 'Next',
    review: 'Review',
  },
  ranking: {
    how: 'Pick options in order, your favourite first. Rank as many as you like.',
    unrankedMeans: {
      irv: 'Later choices never harm earlier ones.',
      stv: 'Later choices never harm earlier ones.',
      schulze: 'Options that you leave out share last place.',
      schulzeSkipUnranked: 'Leaving an option out means that you have no opinion on it.',
    },
    ranked: 'Your ranking',
    empty: 'Nothing is ranked yet.',
    unranked: 'Not ranked',
    add: (name: string): string => `Rank ${name}`,
    up: (name: string): string => `Move ${name} up`,
    down: (name: string): string => `Move ${name} down`,
    remove: (name: string): string => `Remove ${name}`,
    equal: 'Equal to the one above',
    equalNamed: (name: string): string => `${name}: equal to the one above`,
    placed: (name: string, rank: number | undefined): string =>
      rank ? `${name} is ranked ${rank}.` : `${name} is not ranked.`,
  },
  text: {
    label: 'Your answer',
    warning:
      'Your words will be published with the result. What you write, or how you write it, could identify you.',
    room: (left: number): string =>
      left < 0
        ? `Too long by about ${plural(-left, 'character')}.`
        : `Room for about ${plural(left, 'more character')}.`,
    refused: 'This answer cannot be used',
  },
  review: {
    title: 'Check your answers',
    notCast: 'You have not voted yet.',
    blanks: (count: number, of: number): string =>
      count === of
        ? 'Your whole ballot is blank. You can still cast it.'
        : `You left ${plural(count, 'question')} blank. You can still cast your ballot.`,
    blank: 'Left blank',
    unranked: (count: number): string => `${plural(count, 'option')} not ranked`,
    change: 'Change',
    changeNamed: (number: number): string => `Change your answer to question ${number}`,
    final: 'Once cast, your vote cannot be changed. Cast it from this device only.',
    cast: 'Cast my vote',
    refused: 'Your vote was not cast',
  },
  sending: {
    title: 'Sending your vote',
    notYet: 'It is not recorded yet. Keep this page open.',
    steps: ['Prepare your ballot', 'Send it anonymously', 'Check that it is in the record'],
    usual: 'This usually takes less than a minute.',
    again: (attempts: number): string =>
      `It is taking longer than usual, so your ballot has been sent ${figure(attempts)} times. It can count only once.`,
    saved:
      'Your ballot is saved in this browser. If you must leave, open your link here again before voting closes. Do not vote on another device.',
    fewRelays: (relays: number): string =>
      `Sending anonymously needs three relays, and this page can reach ${relays || 'none'}. It will send your ballot as soon as it can.`,
    closing: 'Voting has just ended. This page is checking whether your ballot arrived in time.',
  },
  recorded: {
    title: 'Your vote is recorded',
    text: 'This page found your ballot in the poll’s record and checked it. It counts once, and cannot be changed.',
    earlier:
      'It was cast earlier from this browser, or in another tab. Answers chosen after that were not used.',
    stay: 'The result will appear here after voting closes. You can leave and open your link again later. Staying a little while helps to hide which ballot is yours.',
  },
  traced: {
    title: 'This link was used to vote twice',
    text: 'Only the first counts. Voting twice reveals the link, so the organiser can see whose it is, though not how it voted. If you did not vote twice, tell the organiser: someone else has your link.',
  },
  elsewhere: {
    title: 'This link has already voted',
    text: 'The record holds a ballot from your link that this browser did not make. That ballot counts, and no other can.',
    ifYou:
      'If you voted on another device or browser, or have cleared this browser’s data since, all is well.',
    ifNot: 'If not, someone else has used your link. Tell the organiser.',
  },
  scheduled: {
    title: 'Voting has not opened yet',
    text: (opensAt: number): string =>
      `It opens on ${moment(opensAt)}. Come back then, or leave this page open and the ballot will appear.`,
  },
  outsider: {
    title: 'This link cannot vote in this poll',
    text: 'It is not on the list of voters. Check that you copied the whole link, or ask the organiser for yours.',
  },
  late: {
    title: 'Voting has closed',
    text: 'It is too late to vote. No vote from this link is in the record.',
  },
  cancelled: {
    title: 'This poll was cancelled',
    text: 'The organiser cancelled it. No ballot is opened or counted.',
  },
  missed: {
    title: 'Your vote was not counted',
    text: 'Voting closed before your ballot reached the record.',
  },
  details: {
    receipt: 'Receipt details',
    poll: 'Technical details',
    note: 'The code finds your ballot in the poll’s record. It shows that you voted, but not how.',
    code: 'Receipt code',
    position: 'Position in the ring’s list',
    ring: 'Ring',
    height: 'Verified at block',
    ringSize: 'Ring size (the voters you are hidden among)',
    pollId: 'Poll id',
    network: 'Network id',
  },
};

/** What everyone reads about turnout and the result. */

const methods: Record<Method, string> = {
  plurality: 'Most votes',
  approval: 'Most approvals',
  irv: 'Instant runoff',
  stv: 'Single transferable vote (Scottish rules)',
  schulze: 'Schulze method, with unranked options last',
  schulzeSkipUnranked: 'Schulze method, with unranked options as no opinion',
};

const stakes: Record<Tie['purpose'], (chosen: string[]) => string> = {
  seat: (chosen) => `${listOf(chosen)} won`,
  exclusion: (chosen) =>
    chosen.length > 1 ? `${listOf(chosen)} stayed tied for last` : `${chosen[0]} was excluded`,
  surplus: (chosen) =>
    chosen.length > 1 ? `${listOf(chosen)} stayed tied for first` : `the surplus of ${chosen[0]} moved first`,
  ranking: (chosen) => `the order is ${chosen.join(', then ')}`,
};

const resultWords = {
  turnout: {
    label: 'Turnout',
    voted: (voted: number, voters: number): string =>
      `${figure(voted)} of ${figure(voters)} voted (${percent(voted, voters)})`,
    stage: ({ stage, opensAt, closesAt }: PollStatus): string =>
      ({
        scheduled: `Voting opens on ${moment(opensAt)} and closes on ${moment(closesAt)}.`,
        open: `Voting is open until ${moment(closesAt)}.`,
        closing: 'Voting has ended. The relays are collecting the last ballots that were sent in time…',
        counting: 'Voting has closed, and the relays are counting. The result will appear here by itself.',
        closed: `Voting closed on ${moment(closesAt)}.`,
        cancelled: `The organiser cancelled this poll on ${moment(closesAt)}. There will be no result.`,
      })[stage],
    extended: ({ time, from, to }: Extension): string =>
      `On ${moment(time)} the organiser moved the deadline from ${moment(from)} to ${moment(to)}.`,
    traced: (count: number): string =>
      `${plural(count, 'voter')} voted twice. Only the first ballot of each counts.`,
  },
  observer: {
    context: 'Turnout and result',
    later: 'The result will appear here once the votes are counted.',
  },
  tally: {
    steps: ['Shuffle the ballots', 'Open them', 'Publish the result'],
    relays: (done: number, needed: number): string => `${done} of ${needed} relays`,
    how: 'How the count works',
    explained: (needed: number): string =>
      `${needed} relays in turn re-encrypt and shuffle the ballots, so that none of them can follow a ballot through. Then ${needed} relays decrypt them together, since none holds the whole key. Each step comes with a proof that you can check afterwards.`,
  },
  exposed: {
    title: 'So few votes give choices away',
    few: (ballots: number): string =>
      ballots === 1
        ? 'With one ballot, the result is that ballot. Anyone who knows who voted knows how.'
        : `With only ${ballots} ballots, someone who knows who voted may work out how.`,
    unanimous: (options: string[]): string =>
      `Everyone who answered chose ${listOf(options)}, so anyone who knows who answered knows their choice.`,
  },
  title: 'Result',
  counting: 'Downloading the opened ballots and counting them on this device…',
  failed: 'The ballots could not be counted',
  noBallots: 'Nobody voted, so there is nothing to count.',
  counted: (ballots: number, spoiled: number): string =>
    `This device counted ${plural(ballots, 'ballot')}. ${
      spoiled
        ? `${figure(spoiled)} could not be read: spoiled ballots count for no question.`
        : 'None was spoiled.'
    }`,
  methods,
  rule: ({ needs, share: [part, whole], abstentions }: Rule): string =>
    `To pass, Yes needs ${needs === 'atLeast' ? 'at least' : 'more than'} ${part}/${whole} of ${
      abstentions === 'ignored'
        ? 'the Yes and No votes. Abstentions count for neither side.'
        : 'all ballots. Abstentions and blanks count against it.'
    }`,
  passed: 'Passed',
  rejected: 'Failed',
  margin: ({ yes, of, needed }: Verdict): string =>
    `${figure(yes)} of ${figure(of)} said Yes, and it needed ${figure(needed)}.`,
  quorum: {
    reached: (needed: number): string => `The quorum of ${plural(needed, 'ballot')} was reached.`,
    title: 'Too few voted, so nothing is decided',
    missed: (needed: number): string => `The quorum was ${plural(needed, 'ballot')}.`,
  },
  keep: {
    title: 'Keep the result',
    print: 'Print for the minutes',
    download: (format: string): string => `Download ${format}`,
    blt: (question: number): string => `Download BLT, question ${question}`,
    failed: 'The result was not saved',
    verified:
      'The device that made this sheet checked the poll’s record, and it passed every check. Anyone can check the record again.',
    unverified:
      'The device that made this sheet counted the ballots that the relays opened, and did not check the poll’s record.',
    signature: 'Signed for the minutes',
  },
  yesNoMethod: 'Abstentions count for neither side',
  summary: (method: string, seats: number, blank: number): string =>
    `${method}${seats > 1 ? `, ${seats} winners` : ''}. ${figure(blank)} left blank.`,
  winners: (names: string[]): string => `${names.length > 1 ? 'Winners' : 'Winner'}: ${listOf(names)}`,
  decided: (name: string): string => `The answer is ${name}`,
  level: 'Yes and No are level, so neither wins',
  noWinner: 'No winner',
  unfilled: (seats: number): string => `${plural(seats, 'place')} could not be filled, for lack of votes.`,
  winner: 'Winner',
  option: 'Option',
  totals: {
    chart: 'Votes',
    table: 'Table of votes',
    votes: 'Votes',
    share: 'Share',
    shareNote: 'Shares are of the ballots that answer this question.',
  },
  stages: {
    pick: 'Stage shown in the chart',
    chart: (stage: number): string => `Votes at stage ${stage}`,
    table: 'Stages of the count',
    stage: (stage: number): string => `Stage ${stage}`,
    firstPreferences: 'First choices',
    exclude: (name: string): string => `${name} excluded`,
    surplus: (name: string): string => `Surplus of ${name}`,
    quota: (quota: number): string =>
      `The quota, the votes that elect an option, is ${figure(quota)}. The line marks it.`,
    elected: 'Elected',
    excluded: 'Excluded',
    nonTransferable: 'Non-transferable',
  },
  schulze: {
    chart: 'Final ranking, with the one-to-one contests that each option won',
    wins: (wins: number, of: number): string => `${wins} of ${of}`,
    pairwise: 'Voters who prefer the row to the column',
    paths: 'Strongest paths from the row to the column',
    pathsSummary: 'How the ranking was decided',
    pathsNote: 'The strongest chains of wins decide the ranking, even when preferences go round in a circle.',
    wonContest: 'ahead',
  },
  ties: {
    title: 'Ties',
    lots: {
      before: 'The lots were decided by ',
      round: (round: number): string => `round ${round} of the beacon`,
      seats: 'a random value that the seats made together',
      after: ', which nobody knew until the ballots were final.',
    },
    told: ({ purpose, stage, resolution }: Tie, tied: string[], chosen: string[]): string =>
      `${listOf(tied)} tied${typeof stage === 'number' ? ` going into stage ${stage + 1}` : ''}. By ${
        resolution.type === 'lot' ? 'drawing lots' : `their votes at stage ${resolution.stage + 1}`
      }, ${stakes[purpose](chosen)}.`,
  },
  texts: {
    summary: (count: number, blank: number): string =>
      `${plural(count, 'written answer')}. ${figure(blank)} left blank.`,
    more: (left: number): string => `Show more (${figure(left)} left)`,
  },
};

interface Wording {
  title: string;
  text: string;
}

type ByCode = Partial<Record<Failure['code'], Wording>>;

const noAnswer: Wording = {
  title: 'The relays are not answering properly',
  text: 'The relays, the servers that keep polls, meetings and draws, are busy or gave an answer that failed this page’s checks.',
};

const passing: ByCode = {
  unreachable: {
    title: 'Cannot reach the relays',
    text: 'The relays are the servers that keep polls, meetings and draws. Check that you are online.',
  },
  stale: {
    title: 'The relays have fallen behind',
    text: 'The relays, the servers that keep polls, meetings and draws, have paused, or this device’s clock is wrong.',
  },
  busy: noAnswer,
  malformed: noAnswer,
  'false-answer': noAnswer,
};

const lasting: ByCode = {
  'invalid-link': {
    title: 'This link is damaged',
    text: 'Part of it is missing or changed. Copy the whole link from the message that you were sent, or ask the organiser to send it again.',
  },
  'wrong-network': {
    title: 'This link is not for this site',
    text: 'It was made for another voting network, or it has been changed. Check that you have the whole link, or ask whoever sent it.',
  },
  'no-poll': {
    title: 'There is no such poll',
    text: 'The link may have been changed, or the poll may not have been published yet. Ask the organiser.',
  },
  'no-room': {
    title: 'There is no such meeting',
    text: 'The link may have been changed, or the meeting may not have been opened yet. Ask the chair.',
  },
  'no-register': {
    title: 'There is no such list of members',
    text: 'The link may have been changed, or the list may not have been published yet. Ask the organiser.',
  },
  'no-draw': {
    title: 'There is no such draw',
    text: 'The relays have no draw with exactly these names and terms. The link has been changed, or the draw was never made. Do not rely on it, and ask the organiser.',
  },
  'no-storage': {
    title: 'This browser cannot save anything',
    text: 'Ostraka must save your work on this device before it sends it. Allow this site to store data, leave private browsing or use another browser. The address must begin with https.',
  },
};

const problemWords = {
  loading: { title: 'Opening your link', text: 'Loading, and checking with the relays…' },
  /** Failures that go away by themselves. */
  passing,
  /** Failures that need the person to act. */
  lasting,
  noAnswer,
  unexpected: {
    title: 'Something went wrong',
    text: 'Reload the page to carry on. A ballot that you have cast is not lost, and will not count twice.',
  },
  retrying: 'This page keeps trying by itself.',
  reload: 'Reload the page',
  details: 'Technical details',
};

/** What everyone in a meeting reads: on the chair's page, the projector and a member's device. */

const fates: Record<Exclude<ItemFate, 'settled'>, string> = {
  pending: 'No result yet.',
  withdrawn: 'The chair withdrew this. No ballot was cast.',
  lapsed: 'No result: the chair moved on.',
};

const roomWords = {
  ...agendaWords({
    member: (number) => `Member ${number}`,
    seating: 'Seating',
    seats: (count) => plural(count, 'seat'),
    lot: (item) => `Item ${item}: drawing lots`,
    motion: (item) => `Item ${item}: motion`,
    amendment: (item, of) => `Item ${item}: amendment to item ${of}`,
  }),
  fates,
  signed: (signers: number, seats: number): string => `Signed by ${signers} of ${seats} seats`,
  needed: (quorum: number): string => `The quorum is\u00A0${quorum}.`,
  missing: (seats: number): string => `This count has no ballot from ${plural(seats, 'seat')}.`,
  lot: {
    drawn: 'Drawn by lot',
    rest: 'The rest, in the order drawn',
  },
  countdown: { name: 'Time left', after: 'left to vote' },
  floor: {
    name: 'Before the meeting',
    gathering: { title: 'Check in now', text: 'Open your personal link, and keep its page open.' },
    seating: { title: 'Seating the room', text: 'The members’ devices are connecting to each other…' },
    stalled: {
      title: 'Seating has not finished',
      text: (quorum: number, seats: number): string =>
        `It needs ${quorum} of the ${seats} seats to have their pages open and connected. The chair can call the roll, and seat those who answer.`,
    },
    ready: { title: 'The room is seated', text: 'The chair will put the next item.' },
    counting: 'Voting has closed. The seats are counting…',
    drawing: 'The seats are drawing the lots…',
    slow: 'This is taking longer than usual. A relay may be down, or too many seats may have left. Keep your pages open.',
    overdue: {
      title: 'This item has no result',
      text: (quorum: number, seats: number): string =>
        `It needs ${quorum} of the ${seats} seats, and working relays. The chair can put it again, or call the roll and seat those who are still here.`,
    },
    ended: { title: 'The meeting has ended', text: 'Every result is in the minutes.' },
  },
  presence: {
    name: 'Who is here',
    checkedIn: (present: number, members: number): string =>
      `${figure(present)} of ${figure(members)} checked in`,
    seated: (seats: number, members: number): string => `${seats} of ${figure(members)} seated`,
    quorum: (quorum: number): string => `${quorum} must stay for the meeting to go on.`,
    atQuorum: 'Only that many took part in the last vote. Reseat the room before anyone else leaves.',
    tooFew: (least: number, present: number): string =>
      `Too few to seat the room: it takes at least ${least} members, so ${least - present} more must check in.`,
    called: 'The chair has called the roll. Open pages answer by themselves.',
    answered: (answered: number, seats: number, quorum: number): string =>
      answered < quorum
        ? `Only ${answered} of the ${seats} seats have answered, and the quorum is ${quorum}. Unless more do, the room must be seated again.`
        : `${answered} of the ${seats} seats have answered, and the quorum is ${quorum}.`,
    waiting: (count: number): string =>
      `${plural(count, 'latecomer is', 'latecomers are')} waiting for the next seating`,
  },
  agenda: { title: 'All items' },
  details: {
    summary: 'Technical details',
    room: 'Meeting id',
    network: 'Network id',
    statement: 'What the seats signed',
    signers: 'Signed by',
  },
};

/** What a member reads during a meeting. Only `details` may use technical terms. */

const memberWords = {
  keepOpen: 'Keep this page open and your screen on for the whole meeting. Your device helps to count.',
  you: (member: number): string => `You are member ${member + 1}.`,
  privacy: {
    title: 'Who can see your vote',
    points: [
      'Your ballot carries no name. It is locked on this device, and shuffled with all the others before the members’ devices open them together.',
      'If few people vote, or all vote alike, the result itself shows how they voted.',
      'The chair made your link. A chair who kept it could check in and vote in your place. This page tells you if another device has your seat.',
      'Keep your link to yourself. Everyone can see which member numbers are present.',
    ],
  },
  checkingIn: {
    title: 'Checking you in',
    text: 'Telling the chair that you are here…',
    slow: 'The relays have not confirmed it yet. This page keeps trying. If nothing changes, check your connection and tell the chair.',
    refused: 'You could not be checked in',
    advice: 'Tell the chair. This page keeps trying.',
  },
  present: {
    title: 'You are checked in',
    text: 'The chair will seat the room when everyone is here.',
    count: (present: number, least: number): string =>
      `${plural(present, 'member has', 'members have')} checked in.${present < least ? ` A meeting needs at least ${least}.` : ''}`,
  },
  late: {
    title: 'You are waiting for a seat',
    text: 'The room was seated without you. You can vote once the chair seats it again, and the chair can see that you are waiting. Until then you can watch.',
  },
  seatElsewhere: {
    title: 'Your seat is on another device',
    text: 'Your link took its seat from another device or browser, so vote there. To vote from here, close that page and ask the chair to seat the room again. If it was not you, tell the chair now: someone else has your link.',
  },
  elsewhere: {
    title: 'You are checked in on another device',
    text: 'Only one device can take your seat. If the other is not yours, someone else has your link: tell the chair.',
    takeOver: 'Use this device instead',
    spent:
      'This link has changed devices too often. Close the other page, and ask the chair to call the roll.',
  },
  displaced: {
    title: 'This meeting is open in another tab',
    text: 'Your seat has moved to that tab, and this one has stopped. Vote there, or bring it back here.',
    resume: 'Use this tab',
  },
  damaged: {
    title: 'This page cannot go on with your seat',
    text: 'Try reloading it. If that fails, open your link in another browser, and ask the chair to seat the room again.',
  },
  outsider: {
    title: 'This link is not on the meeting’s roll',
    text: 'Check that you copied the whole link, or ask the chair for yours.',
  },
  ended: 'You can close this page.',
  seating: { title: 'Taking your seat' },
  seated: { title: 'You have a seat', text: 'The chair’s next motion will appear here by itself.' },
  called: 'The chair has called the roll, and this page answers for you.',
  voting: {
    amends: 'It amends:',
    none: 'Nothing is chosen yet',
    blank: 'If you choose nothing, a blank ballot is cast for you. Keep this page open.',
    saving: 'Saving your choice…',
    saved: 'Your choice is saved',
    change: 'It is cast when the time is up, and you can change it until then. Keep this page open.',
    refused: 'This change was not saved, so your last one stands',
    tooLate: 'Your last change came after the close, so it was not used.',
  },
  counting: {
    title: 'Counting the votes',
    steps: ['Shuffle all ballots together', 'Agree on the ballots', 'Open and count them', 'Sign the result'],
    again: (route: number): string =>
      `The ballots have not come through, so all seats are trying another route (try ${route}).`,
    failed: {
      title: 'The ballots did not get through',
      text: 'Every route through the relays has failed, or too few seats sent a ballot. The chair can put the motion again, or call the roll and seat those who are still here.',
    },
  },
  next: 'Keep this page open. The next item will appear here by itself.',
  drawing: 'Drawing lots',
  drawn: 'The lots are drawn',
  noResult: 'There is no result',
  withdrawn: 'The motion was withdrawn',
  counted: {
    title: 'Your ballot was counted',
    text: 'This device found it among the ballots that the seats agreed on.',
    blank: 'Your blank ballot was counted',
  },
  leftOut: {
    title: 'Your ballot was left out',
    text: 'It did not reach the other seats in time, so it is not in this result. This can happen when a screen locks or a connection drops. Tell the chair, who can put the motion again.',
  },
  traced: {
    title: 'Someone voted twice',
    text: (members: string[]): string =>
      `This device saw two different ballots from ${listOf(members)}. A seat never counts more than once. Tell the chair.`,
  },
  links: {
    summary: (direct: number, relayed: number, others: number): string =>
      `Connected to ${direct + relayed} of ${others} other seats: ${direct} direct, ${relayed} through a relay.`,
    lost: {
      title: 'Too few seats are connected',
      text: (reached: number, quorum: number): string =>
        `The meeting needs ${quorum} seats, and this device can count ${reached}, with yours. Check your own connection. If people have left, ask the chair to call the roll and seat the room again.`,
    },
  },
  leave: {
    summary: 'Your privacy',
    label: 'Forget my link on this device',
    question: 'Leave and forget your link?',
    text: 'This device will only watch, and the meeting loses your seat until you open your link here again.',
    yes: 'Leave',
  },
  details: {
    note: 'Ballots are ring-signed and encrypted to a key that the seats share. They pass through a cascade of relays in one batch. A relay that carries a connection cannot read it.',
    code: 'Digest of your sealed ballot',
    carrier: 'Cascade that carried the batch',
    kinds: { direct: 'direct (WebRTC)', circuit: 'through a relay', none: 'not connected' },
  },
};

/** What the projector, which is also the meeting's public page, says of its own. */
const projectorWords = {
  join: {
    name: 'QR code of the meeting’s public link',
    caption: 'Scan to join or to watch',
    ended: 'Scan for the results',
  },
  fullScreen: 'Full screen',
  member: {
    title: 'Are you a member?',
    label: 'Your personal link',
    hint: 'The chair gave it to you. Open it, or paste it here. Without it you can only watch.',
    join: 'Join the meeting',
    invalid: 'That link cannot join this meeting',
  },
};

/** What everyone reads about checking a record. Only `technical` and the failures use technical terms. */

/** In the record's order. */
const steps: Record<AuditStep, string> = {
  head: 'The poll, its close and its lots',
  roll: 'The list of voters',
  ballots: 'Every ballot',
  shuffles: 'The shuffling',
  decryption: 'The opening and the count',
};

const recordWords = {
  panel: {
    title: 'Check the count yourself',
    why: 'You need not take the relays’ word for this result. The poll’s record is one file, from which this device can check every step.',
    check: 'Check the record',
    download: 'Download the record',
    saved: 'Check a record that you saved',
    agrees: 'It is of the poll in your link, and gives the result above.',
    differs: {
      title: 'The record does not give the result above',
      text: 'The relays have given two different accounts of this poll. Do not rely on either. Download the record and tell the organiser.',
    },
  },
  page: {
    title: 'Check a record or minutes',
    loading: 'Loading the checker…',
    what: 'A poll’s record is one file that shows every step from the list of voters to the result. A meeting’s minutes hold each result with its signatures. This page checks either, and counts again.',
    where: 'Download it under the result. The file stays on this device, and the check works offline.',
    choose: 'Choose a record or minutes',
    another: 'Choose another record or minutes',
    drop: 'or drop the file here',
  },
  downloading: 'Downloading the record…',
  checking: 'Checking the record on this device…',
  steps,
  cancel: 'Cancel',
  passed: 'The record passes every check',
  closed: (closedAt: number, plannedClose: number): string =>
    closedAt < plannedClose
      ? `The organiser ended the voting early, on ${moment(closedAt)}. It was to close on ${moment(plannedClose)}.`
      : `Voting closed as planned, on ${moment(closedAt)}.`,
  checked: {
    label: 'What was checked',
    points: (voters: number, ballots: number): string[] => [
      `The relays closed the poll properly, with ${plural(voters, 'voter')} on its list.`,
      ...(ballots === 0
        ? ['The list of ballots is empty.']
        : [
            'Every ballot came from someone on the list, and nobody counts twice.',
            'The shuffling did not add, drop or change any ballot.',
            'The ballots were opened correctly, and this device counted them again.',
          ]),
    ],
    how: 'How it was checked',
    technical: (ballots: number, shuffles: number): string =>
      `This device verified the network’s keys, the block’s seal, the organiser’s signed orders, the quorum’s closing statement, the beacon’s round for drawing lots and each key on the roll${
        ballots === 0
          ? ''
          : `; each ballot’s ring signature and encryption proof; ${plural(shuffles, 'proof')} of shuffle; and the decryption proofs`
      }.`,
    limits: 'A record cannot show that the organiser gave the links to the right people.',
  },
  unfinished: 'That could not be finished',
  failed: {
    title: 'This file fails the check',
    step: (step: string): string => `Failed step: ${step}`,
    advice:
      'The file is damaged or was changed, or the count is false. Download it again. If that fails too, do not rely on the result, and tell the organiser.',
    formatAdvice:
      'Choose the file that “Download the record” or “Download the minutes” saved, unchanged. Its name ends in .ostraka.',
  },
  unknown: {
    title: 'The record passes, but is it your poll’s?',
    text: 'So far it proves only itself: anyone can set up relays and make a record that passes, with any title. Compare it with the link that you were sent.',
  },
  other: {
    network: {
      title: 'This record is from another network',
      text: 'The relays in your link did not make it, so it proves nothing about your poll.',
    },
    poll: {
      title: 'This record is of another poll',
      text: 'The relays in your link made it, but not for the poll in your link.',
    },
  },
  origin: {
    label: 'Your voting link or the results link',
    hint: 'It stays on this device.',
    compare: 'Compare',
    invalid: 'That link cannot be compared',
    network: 'Network id',
    poll: 'Poll id',
    organiser: 'Organiser id',
    same: (name: string): string => `${name}, the same as in your link`,
    inRecord: (name: string): string => `${name} in the record`,
    inLink: (name: string): string => `${name} in your link`,
  },
  receipt: {
    label: 'Receipt code',
    hint: 'If you voted, open your voting link and look under “Receipt details”.',
    find: 'Find my ballot',
    invalid: 'That is not a receipt code',
    found: {
      title: 'Your ballot is in the record',
      text: 'It went into the count, without your name.',
    },
    second: {
      title: 'This ballot was not counted',
      text: 'It is in the record, but its link had already voted. The first ballot counts.',
    },
    missing: {
      title: 'Your ballot is NOT in this record',
      text: 'If the code is exact and is from this poll, your vote was left out of the count. Keep the code and the record, and tell the organiser.',
    },
  },
};

/** What everyone reads about a meeting's minutes. */

const minutesWords = {
  panel: {
    title: 'Minutes',
    why: 'The minutes file holds every result with its signatures, and no names but those in a lot. Anyone can check it, even offline.',
    named: 'The readable copy also names those who were seated.',
    download: 'Download the minutes',
    readable: 'Download a readable copy',
    check: 'Check minutes that you saved',
    failed: 'The minutes were not saved',
  },
  span: ({ room, time }: VerifiedMinutes): string =>
    `Opened on ${moment(room.openedAt)}, with ${plural(room.members, 'member')} on the roll. ${
      room.isAdjourned
        ? 'The meeting has ended.'
        : `It had not ended by ${moment(time)}, so there may be later items.`
    }`,
  empty: 'The room was not seated.',
  copy: 'This copy is for reading, and proves nothing. The minutes file, whose name ends in .ostraka, holds the certificates.',
  passed: 'The minutes pass every check',
  checked: ({ agenda }: RoomStatus): string[] => [
    'The relays logged this meeting, with no item left out.',
    'Everyone seated was on the roll, and checked in.',
    `A quorum of the seats signed each of ${plural(agenda.filter((item) => item.result).length, 'outcome')}, and this device counted each motion again.`,
  ],
  limits: 'Minutes cannot show that the chair gave the links to the right people.',
  unknown: {
    title: 'The minutes pass, but are they your meeting’s?',
    text: 'So far they prove only themselves: anyone can set up relays and make minutes that pass, with any title. Compare them with the link that you were sent.',
  },
  other: {
    network: {
      title: 'These minutes are from another network',
      text: 'The relays in your link did not log them, so they prove nothing about your meeting.',
    },
    poll: {
      title: 'These minutes are of another meeting',
      text: 'The relays in your link logged this meeting, but it is not what your link names.',
    },
  },
  origin: {
    ...recordWords.origin,
    label: 'Your personal link or the meeting’s public link',
    poll: 'Meeting id',
    organiser: 'Chair id',
    inRecord: (name: string): string => `${name} in the minutes`,
  },
};

/** What the holder of a link for many polls reads. */
const registerWords = {
  invited: {
    context: 'You are invited',
    text: 'This link works once. It lets this device make your voting key, which nobody else gets. Use the device and the browser that you want to vote from.',
    enrol: 'Make my key',
    busy: 'Registering your key…',
    failed: 'Your key is not registered yet',
  },
  used: {
    title: 'This invitation has been used',
    text: 'If that was you, vote on that device, or open the copy of your key that you saved there. If it was not you, or the key is lost, ask the organiser for a new invitation.',
    label: 'The link in your saved key',
    hint: 'It stays on this device.',
    open: 'Use this key',
  },
  key: {
    urge: 'Save a copy of your key',
    summary: 'Save or move your key',
    text: 'Your key is only in this browser, which may forget it. A copy brings it back, or takes it to another device. Whoever has the copy can vote in your place. Cast each vote from one device only.',
    download: 'Download my key',
    show: 'Show a code for my other device',
    code: 'QR code of your key',
    file: (title: string): string =>
      `Your voting key for “${title}”. Open this link to vote, and show it to nobody:`,
  },
  waiting: {
    title: 'There is nothing to vote on yet',
    text: 'Your link is ready. Each poll or motion will appear here by itself.',
  },
  outsider:
    'You had no place on the list when this poll was created. Your link or key may be newer than the poll, or may have been replaced. Ask the organiser.',
  polls: 'All votes',
  stages: {
    scheduled: 'Not open yet',
    open: 'Open',
    closing: 'Being counted',
    counting: 'Being counted',
    closed: 'Result',
    cancelled: 'Cancelled',
  },
  proxies: {
    summary: 'Vote for someone else too',
    label: 'Their personal link',
    hint: 'Only if they have made you their proxy. Each link has a ballot of its own, and they must not vote with it as well.',
    add: 'Add their vote',
    invalid: 'That link cannot be added',
    foreign: 'It is not a voting link for this list of members.',
    invitation: 'That is an invitation. They must make their key, and give you its copy.',
    twice: 'This device holds that link already.',
    full: (most: number): string => `One device holds at most ${most} proxies.`,
    whose: 'Whose vote',
    own: 'My own vote',
    other: (number: number): string => `Proxy ${number}`,
    remove: (name: string): string => `Remove ${name}`,
    states: {
      unused: 'not cast',
      sending: 'not recorded yet',
      recorded: 'recorded',
      elsewhere: 'cast elsewhere',
      missed: 'not counted',
      outsider: 'not on the list',
    },
  },
  leave: {
    label: 'Forget my link on this device',
    question: 'Forget your link?',
    text: 'The public link will no longer lead to your ballots here, and any proxies are removed. Your own link still works.',
    keyStays: 'Your key stays in this browser until you clear this site’s data.',
    yes: 'Forget it',
  },
  minutes: {
    why: 'This device checks the record of every vote that has been counted, and saves them with readable minutes in one zip file.',
    download: 'Check and download the minutes',
    busy: (done: number, of: number): string => `Checking vote ${done + 1} of ${of}…`,
  },
};

export default {
  commonWords,
  voterWords,
  resultWords,
  problemWords,
  roomWords,
  memberWords,
  projectorWords,
  recordWords,
  minutesWords,
  registerWords,
};

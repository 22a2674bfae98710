/** What everyone reads about a count. An `amount` is a figure that says whether it is by weight or by heads. */
import type { Method, Tie } from 'ostraka';
import type { By, Tallied } from '../../methods/measures.ts';
import { figure, listOf, plural } from '../../ui/format.ts';

const methods: Record<Method, string> = {
  plurality: 'Most votes',
  approval: 'Most approvals',
  irv: 'Instant runoff',
  stv: 'Single transferable vote (Scottish rules)',
  schulze: 'Schulze method, with unranked options last',
  schulzeSkipUnranked: 'Schulze method, with unranked options as no opinion',
  meek: 'Single transferable vote (Meek)',
  score: 'Highest total score',
  star: 'STAR: scores, then an automatic runoff',
  majorityJudgment: 'Majority judgment',
};

const stakes: Record<Tie['purpose'], (chosen: string[]) => string> = {
  seat: (chosen) => `${listOf(chosen)} won`,
  exclusion: (chosen) =>
    chosen.length > 1 ? `${listOf(chosen)} stayed tied for last` : `${chosen[0]} was excluded`,
  surplus: (chosen) =>
    chosen.length > 1 ? `${listOf(chosen)} stayed tied for first` : `the surplus of ${chosen[0]} moved first`,
  finalist: (chosen) => `${listOf(chosen)} stayed in the running`,
  ranking: (chosen) => `the order is ${chosen.join(', then ')}`,
};

const tieBreaks: Record<Exclude<Tie['resolution']['type'], 'earlierStage'>, string> = {
  lot: 'drawing lots',
  preferences: 'the ballots that score one above another',
  scores: 'their total scores',
  topScores: 'how often each got the highest score',
};

const by = (text: string, unit: By): string => (unit === 'votes' ? text : `${text} by ${unit}`);
const verb = (names: string[], one: string, many: string): string =>
  `${listOf(names)} ${names.length > 1 ? many : one}`;

export const countWords = {
  noBallots: 'Nobody voted, so there is nothing to count.',
  methods,
  passed: 'Passed',
  rejected: 'Failed',
  needed: (needed: number): string => `It needed ${figure(needed)} Yes.`,
  leftOut: (devices: number): string =>
    `This count lacks the ballot of ${plural(devices, 'device')}, which may have been enough to change this result.`,
  quorum: {
    reached: (needed: number): string => `The quorum of ${plural(needed, 'ballot')} was reached.`,
    title: 'No quorum',
    missed: (needed: number, cast: number): string =>
      `The quorum is ${plural(needed, 'ballot')} and the count has ${figure(cast)}, so nothing is decided.`,
  },
  yesNoMethod: 'Abstentions and blanks count for neither side.',
  winners: (names: string[]): string => `${names.length > 1 ? 'Winners' : 'Winner'}: ${listOf(names)}`,
  decided: (name: string): string => `The answer is ${name}`,
  level: 'Yes and No are level, so neither wins',
  noWinner: 'No winner',
  winner: 'Winner',
  option: 'Option',
  schulze: {
    chart: 'Final ranking, with the one-to-one contests that each option won',
    wins: (wins: number, of: number): string => `${wins} of ${of}`,
    pairwise: 'Voters who prefer the row to the column',
    paths: 'Strongest paths from the row to the column',
    pathsSummary: 'How the ranking was decided',
    pathsNote: 'The strongest chains of wins decide the ranking, even when preferences go round in a circle.',
    wonContest: 'ahead',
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
  by,
  counted: (ballots: number, spoiled: number): string =>
    `${plural(ballots, 'ballot was', 'ballots were')} counted. ${
      spoiled
        ? `${figure(spoiled)} could not be read: spoiled ballots count for no question.`
        : 'None was spoiled.'
    }`,
  weights: {
    checked: [
      'Each ballot counted with its voter’s own weight, and no more.',
      'The ballots were added up correctly, and their totals were counted again.',
    ],
    cast: (weight: number, total?: number): string =>
      `Their weight together is ${figure(weight)}${total ? `, out of ${figure(total)} for all members` : ''}. Figures are by weight unless they say “by heads”, which is one vote for each voter.`,
    reached: (needed: number): string => `The quorum by weight, ${figure(needed)}, was reached.`,
    missed: (needed: number, cast: number): string =>
      `The quorum by weight is ${figure(needed)} and the count has ${figure(cast)}, so nothing is decided.`,
  },
  alike: (options: string[]): string =>
    `Everyone who answered said the same of ${listOf(options)}, so anyone who knows who answered knows that answer.`,
  wording: 'Full wording',
  answers: ({ by: unit, cast, totals: [yes = 0, no = 0, abstain = 0], blank }: Tallied): string =>
    `Of ${unit === 'votes' ? plural(cast, 'ballot') : by(figure(cast), unit)}: ${figure(yes)} Yes, ${figure(no)} No, ${figure(abstain)} Abstain, ${figure(blank)} blank.`,
  summary: (method: string, seats: number): string => `${method}${seats > 1 ? `, ${seats} places` : ''}.`,
  blank: (amount: string): string => `${amount} left blank.`,
  noMajority: 'Nobody has the majority',
  notElected: (name: string): string => `${name} is not elected`,
  reopened: 'Nominations re-open',
  empty: {
    support: (seats: number): string =>
      `${plural(seats, 'place stays', 'places stay')} empty, for lack of votes.`,
    candidates: (seats: number): string =>
      `${plural(seats, 'place stays', 'places stay')} empty, for lack of candidates.`,
    majority: (seats: number): string =>
      `${plural(seats, 'place stays', 'places stay')} empty, since nobody else has the majority.`,
    reopened: (seats: number): string =>
      `The voters chose to re-open nominations, so ${plural(seats, 'place stays', 'places stay')} empty.`,
  },
  runoff: (names: string[]): string => `${verb(names, 'goes', 'go')} to a run-off.`,
  brokenTie: 'A tie had to be broken, as is told under “Ties”.',
  totals: {
    chart: 'Votes',
    table: 'Table of votes',
    votes: 'Votes',
    share: 'Share',
    blank: 'Blank',
    absent: 'No valid vote',
    inRunoff: 'Run-off',
    most: (leaders: string[], amount: string): string =>
      `Out of ${amount}, ${verb(leaders, 'has', 'have')} the most votes.`,
    takes: (needed: number, amount: string): string => `A majority takes ${figure(needed)} of ${amount}.`,
    line: (needed: number): string => `The line marks the majority, ${figure(needed)}.`,
    shares: {
      answers: (amount: string): string =>
        `Shares are of the ballots with an answer to this question, ${amount} in all.`,
      yesAndNo: (amount: string): string => `Shares are of the Yes and No votes, ${amount} in all.`,
      ballots: (amount: string): string =>
        `Shares are of the ballots, with abstentions and blanks, ${amount} in all.`,
      members: (amount: string): string =>
        `Shares are of the members, whether or not they voted, ${amount} in all.`,
    },
  },
  each: {
    method: 'Yes or no on each candidate',
    votes: (yes: number, no: number): string => `${figure(yes)} Yes, ${figure(no)} No`,
    passed: (winners: string[]): string => `${verb(winners, 'has', 'have')} the majority.`,
    none: 'No candidate has enough Yes votes.',
    surpassed: (others: string[]): string =>
      `${verb(others, 'has', 'have')} it too, but the most Yes votes win.`,
    needed: 'Yes needed',
    line: 'Each line marks the Yes votes that the candidate needs.',
  },
  stages: {
    pick: 'Stage shown in the chart',
    chart: (stage: number, last: number): string => `Votes at stage ${stage} of ${last}`,
    table: 'Stages of the count',
    stage: (stage: number): string => `Stage ${stage}`,
    firstPreferences: 'First choices',
    exclude: (name: string): string => `${name} excluded`,
    surplus: (name: string): string => `Surplus of ${name}`,
    surpluses: 'Surpluses moved',
    wins: {
      quota: (names: string[], stage: number): string =>
        `${listOf(names)} reached the quota ${stage > 1 ? `at stage ${stage}` : 'on first choices'}.`,
      majority: (names: string[], stage: number): string =>
        `${listOf(names)} had more than half of the votes ${stage > 1 ? `that still counted at stage ${stage}` : 'on first choices'}.`,
      lastStanding: (names: string[], stage: number): string =>
        `${verb(names, 'was', 'were')} elected at stage ${stage}, when no rival was left.`,
    },
    moves: {
      irv: 'At each stage the option with the fewest votes is excluded, and its votes move to the voters’ next choices.',
      stv: 'Votes that a winner does not need, and those of an excluded option, move to the voters’ next choices.',
    },
    quota: (quota: string): string =>
      `The quota, the votes that elect an option, is ${quota}. The line marks it.`,
    falling: 'It falls as ballots run out of choices.',
    out: (names: string[]): string => `Excluded by then, in this order: ${names.join(', ')}.`,
    unranked: (names: string[]): string => `Nobody ranked ${listOf(names)}, so the count leaves them out.`,
    elected: 'Elected',
    excluded: 'Excluded',
    nonTransferable: 'Non-transferable',
    total: 'Total',
    quotas: 'Quota',
    keepFactors: 'The part of each vote that a winner keeps',
  },
  pairs: {
    beatsAll: (name: string): string =>
      `More voters prefer ${name} in the one-to-one contest with each other option.`,
    first: (names: string[]): string =>
      `${verb(names, 'comes', 'come')} first by the strongest chains of one-to-one wins.`,
  },
  scores: {
    chart: 'Total scores',
    table: 'Table of scores',
    total: 'Total',
    average: 'Average',
    highest: (leaders: string[], most: number): string =>
      `${verb(leaders, 'has the highest total', 'have the highest totals')}, of a possible ${figure(most)}.`,
    scale: (top: number, amount: string): string =>
      `Scores run from 0 to ${top}. An average is the total divided by the votes, ${amount} in all.`,
  },
  star: {
    seat: (number: number): string => `Place ${number}:`,
    runoff: (names: string[], [first = 0, second = 0]: number[], isLater: boolean): string =>
      `${listOf(names)} have the highest totals${isLater ? ' of those left' : ''}. Between the two, ${figure(first)} prefer ${names[0]} and ${figure(second)} prefer ${names[1]}.`,
    alone: (name: string): string => `Only ${name} is left with a score.`,
    chart: 'Ballots that score one finalist above the other',
    neither: 'No preference',
  },
  grades: {
    chart: 'Each option’s grades from the best to the worst, and its median',
    table: 'Table of grades',
    median: 'Median',
    best: (leaders: string[]): string =>
      `${verb(leaders, 'has the best median grade', 'have the best median grades')}.`,
    level: (name: string): string => `${name} has the same median, so the grades nearest to it decide.`,
    line: 'The line marks the middle. At least half of the votes give an option its median grade or a better one.',
  },
  ties: {
    title: 'Ties',
    lots: {
      before: 'The lots were decided by ',
      round: (round: number): string => `round ${round} of the beacon`,
      seats: 'a random value that the members’ devices made together',
      after: ', which nobody knew until the ballots were final.',
    },
    beforeStage: (stage: number): string => ` going into stage ${stage}`,
    forFinal: ' for a place in the final',
    inFinal: ' in the final',
    told: ({ purpose, resolution }: Tie, tied: string[], when: string, chosen: string[]): string =>
      `${listOf(tied)} tied${when}. By ${
        resolution.type === 'earlierStage'
          ? `their votes at stage ${resolution.stage + 1}`
          : tieBreaks[resolution.type]
      }, ${stakes[purpose](chosen)}.`,
  },
  recount: {
    summary: 'Recount without a candidate, or by another method',
    why: 'The same ballots are counted again, for you alone. The declared result stays as it is.',
    question: 'Question to recount',
    withdraw: 'Leave out',
    method: 'Count by',
    start: 'Recount',
    same: 'Choose a candidate to leave out, or another method.',
    few: 'Leave at least one candidate in the count.',
    failed: 'It was not recounted',
    title: 'Recount: not the declared result',
    without: (names: string[]): string => `It leaves out ${listOf(names)}.`,
    countedBy: (method: string): string => `Counted by: ${method}.`,
    declared: (method: string, outcome: string): string =>
      `The declared result, by “${method}”, is “${outcome}”.`,
    print: 'Print the recount',
    file: 'recount',
    totals: {
      summary: 'Recount without a candidate',
      why: 'The same totals are counted again, for you alone. The declared result stays as it is. A weighted poll opens no single ballot, so no vote passes to another candidate and no other method can count it.',
      same: 'Choose a candidate to leave out.',
      none: 'This question cannot be recounted. Its majority is of those who chose someone, and the totals do not tell how much weight chose only the candidate who withdrew. Hold a new poll if your rules ask for one.',
      blank:
        'A ballot that chose only those left out is not shown as blank, since the totals do not tell it apart.',
    },
  },
};

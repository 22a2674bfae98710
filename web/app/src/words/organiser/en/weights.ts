import { decimal, figure, percent } from '../../../ui/format.ts';

export const weightWords = {
  weight: 'Weight',
  of: (weight: number): string => `Weight ${decimal(weight)}`,
  offer: 'Votes can count by such a column, or be equal.',
  notHere:
    'Here each member gets one vote. Weights are for a poll or a list of members that has them from the start.',
  confirm: (label: string): string => `Weigh votes by “${label}”`,
  ignore: 'Leave it unused',
  noEffect: 'What is written there changes nobody’s vote.',
  title: (label: string): string => `Votes count by “${label}”`,
  total: (total: number): string => `The total weight is ${figure(total)}.`,
  uncountable: 'These weights are too fine or too large to count as they are.',
  scaled: (factor: number): string =>
    `Each weight as written is multiplied by ${decimal(factor)}, to make whole numbers. Voters and the result show those.`,
  public: 'The weights are public, without the names.',
  decimal: {
    title: 'Is the mark in the weights a decimal comma or a decimal point?',
    comma: 'Decimal comma: 1,000 is one',
    point: 'Decimal point: 1.000 is one',
    read: {
      comma: 'The weights are read with a decimal comma.',
      point: 'The weights are read with a decimal point.',
    },
    again: 'Ask again',
  },
  exposure: {
    busy: 'Checking what the totals could give away…',
    failed: 'The weights could not be checked',
    none: 'The check found nobody whose weight stands out in a total. That is no promise of secrecy.',
    title: 'Exact totals could give votes away',
    votes: (names: string): string => `A total could show how these members voted: ${names}.`,
    turnout: (names: string): string =>
      `The turnout could show whether these members voted, and a majority by heads how they did: ${names}.`,
    majority: (name: string): string =>
      `${name} outweighs all the others together, so no rounding hides that vote.`,
    more: (count: number): string => `${figure(count)} more`,
    ofChange: 'With this change, exact totals could give more away',
    warned: 'Each of them is warned before voting.',
  },
  rounding: {
    needed: 'The weights must be rounded',
    helps: (names: string): string => `Rounding would lower the risk for ${names}.`,
    offer: (change: number): string =>
      `Rounding changes no member’s share of the total by more than ${percent(change, 1)} of that share. Your statutes must allow it.`,
    label: 'Round the weights',
    done: (change: number): string =>
      `The weights are rounded. No member’s share changed by more than ${percent(change, 1)} of that share.`,
    undo: 'Use the exact weights',
    useless:
      'Rounding would not help: moving each weight by up to a fifth leaves them at risk. Tell them before you open the poll.',
  },
  lost: {
    title: 'The list has no weights now',
    text: 'Votes were to count by weight. Give a list and choose its column of weights, or let each member have one vote.',
    equal: 'Go on without weights',
  },
  quorum: 'Quorum by weight',
  quorumHint:
    'Optional. The weight that must vote, in the whole numbers that voters see, or a share of all weight such as 50%. If you set both quorums, both must be reached.',
  by: {
    label: 'Majority counted',
    weight: 'By weight',
    heads: 'By heads, one vote each',
    both: 'Both by weight and by heads',
  },
  noRanking:
    'A ranking or STAR cannot have weights. It needs each ballot opened, and a weight on an opened ballot could name its voter. Choose another kind of answer or method.',
  joining: {
    each: 'For each person above, unless their list has a column of weights.',
    whole: 'Weights here are whole numbers.',
    scaled: (factor: number): string =>
      `Write weights as the first list did. They are multiplied by ${decimal(factor)}.`,
  },
  ofRegister: 'Votes count by your members’ weights.',
  motion: {
    by: { weight: ', by weight', heads: ', by heads', both: ', by weight and by heads' },
  },
  previewed: (name: string): string => `It shows the weight of ${name}, who has the most.`,
  correcting: {
    summary: 'Correct a weight',
    leftOut: 'These rows are left out until their weight is a number above 0.',
    find: 'Find a member by name or address',
    label: (name: string): string => `Weight of ${name}`,
    line: (line: number): string => `What you type goes into line ${line} of the list.`,
    more: (count: number): string => `And ${figure(count)} more, whom you can find by name.`,
    nobody: 'Nobody on the list matches.',
    failed: 'The weight was not corrected',
  },
  changing: {
    later: 'A new weight counts from the next poll.',
    inOpenPolls: 'To change it in a poll that is open, remove the member and add them again.',
    fixed:
      'A weight cannot be edited in a published poll. To correct it, choose “Remove”, and then add the member again with the right weight. They get a new link, and must vote again if they have voted. If many weights are wrong, cancel the poll and duplicate it as a new draft.',
  },
};

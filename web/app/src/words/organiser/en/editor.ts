/** The editor of a poll, and of a motion's question. */
import { figure } from '../../../ui/format.ts';

export const editorWords = {
  page: {
    title: 'New poll',
    addDescription: 'Add a description',
    description: 'Description',
    final: 'The wording is public, and cannot be changed once the poll is created.',
    toldAtOnce: 'The members are then told by mail at once.',
    mailedLater: 'Nothing is mailed until you have read the mail and pressed Send.',
    notCreated: 'The poll was not created',
    creating: 'Making the voters’ links. A very large poll can take a minute or two…',
    create: 'Create poll',
    preview: {
      show: 'Preview',
      failed: 'It cannot be previewed yet',
      title: 'This is a preview',
      text: 'Nothing is published or cast.',
    },
    delete: {
      label: 'Delete the draft',
      question: 'Delete this draft?',
      yes: 'Delete it',
      text: 'Its wording and its list of voters will be deleted from this browser.',
      failed: 'The draft was not deleted',
    },
    draft: {
      saving: 'Saving…',
      saved: 'Draft saved in this browser.',
      copied: 'Draft saved as a copy, because another tab changed it too. Both are under “Your polls”.',
      failed: 'This browser could not save the draft.',
    },
  },
  question: {
    legend: (number: number): string => `Question ${number}`,
    prompt: 'Wording',
    up: 'Move up',
    remove: 'Remove question',
    add: 'Add a question',
    kind: 'Kind of answer',
    options: 'Options',
    optionsHint: 'One on each line.',
    max: 'Most choices for each voter',
    method: 'Counting method',
    seats: 'Number of winners',
    ties: 'Voters may rank options equally',
    shuffle: 'Show each voter the options in a random order',
    maxBytes: 'Longest answer',
    maxBytesHint: (most: number): string =>
      `In bytes, up to ${figure(most)}. An English letter takes one, and other characters two to four. Answers are published with the result.`,
  },
  kinds: {
    yesNo: 'Yes, no or abstain',
    one: 'Choose one',
    upTo: 'Choose several',
    ranked: 'Rank the options',
    yesNoEach: 'Yes or no on each candidate',
    score: 'Score the options',
    grades: 'Grade the options (majority judgment)',
    text: 'Short written answer',
  },
  methods: {
    irv: {
      label: 'Instant runoff (IRV)',
      hint: 'One winner. The last option is excluded, again and again, until one has a majority.',
    },
    stv: {
      label: 'Scottish STV',
      hint: 'The single transferable vote: several winners, in proportion to their support.',
    },
    meek: {
      label: 'Meek STV',
      hint: 'Like Scottish STV, but votes go on moving through options that are already elected, and the quota falls as ballots run out. Choose it if your rules name it.',
    },
    schulze: {
      label: 'Schulze, unranked last',
      hint: 'Compares every pair of options. Those that a voter leaves out share last place.',
    },
    schulzeSkipUnranked: {
      label: 'Schulze, unranked as no opinion',
      hint: 'Compares every pair of options. A ballot counts only between options that it ranks.',
    },
  },
  statements: {
    add: 'Add candidates’ statements',
    of: (name: string): string => `Statement of ${name}`,
    stray: 'This statement has no candidate',
    whose: 'Whose is it?',
    delete: 'Delete the statement',
  },
  rule: {
    majority: 'Majority needed',
    none: 'No rule: only show the votes',
    simple: 'Simple majority (more than half)',
    twoThirds: 'Two thirds or more',
    other: 'Another majority',
    needs: 'Yes needs',
    atLeast: 'At least',
    moreThan: 'More than',
    share: 'Share of the votes',
    shareHint: 'Such as 3/4 or 60%.',
    quorum: 'Quorum',
    quorumHint:
      'The fewest ballots for a valid result: a number, or a share of the members such as 25%. Leave it empty for none.',
  },
  terms: {
    who: 'Who votes',
    ownList: 'A list for this poll alone',
    membersOf: (title: string): string => `The members of “${title}”`,
    sameLinks: 'They vote with the links that they have.',
    followsRegister:
      'Changes to your list of members reach this poll while it is open, unless members make their own keys.',
    fixedRegister: 'Whoever enrols, joins or gets a new link after the poll is created cannot vote in it.',
    changeable: 'You can add, replace and remove voters until the deadline. Each change shows in the result.',
    fixed:
      'Nobody can be added later. To send links out early and still change who votes, list your members first.',
    deadline: 'Deadline',
    closes: 'Voting closes',
    closesHint: 'You can close it sooner, or extend it.',
    opensLater: 'Start at a later time',
    opens: 'Voting opens',
  },
  sender: {
    legend: 'About you',
    convener: 'Who is asking',
    convenerHint:
      'Such as “The board of the Garden Society”. It is public, and voters read it before they vote.',
    contact: 'Contact',
    contactHint:
      'A mail address or a telephone number for members’ questions. It is in each mail, and is not public.',
    language: 'Language of the mail',
    machineMade: 'The translation is machine-made, and says so.',
  },
  privacy: {
    minimum: 'Fewest ballots to open',
    minimumHint:
      'With fewer, nothing is opened and there is no result, since it would show how people voted. Leave it empty for 3, or 2 if there are only two voters. Voters see this number.',
    onlyAbsent: 'Remind only those who have not voted',
    onlyAbsentHint:
      'The mail service then looks up who has voted, and voters are told so. You are not told who. Otherwise reminders go to everyone.',
    ownLinks: 'Make the links here, and hand them out myself',
    ownLinksCost:
      'You then hold every link. You could see who has voted, vote in their place, or learn one vote by casting the others, and each voter’s page says that you made their link. Nothing is mailed for you.',
  },
};

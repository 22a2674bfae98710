/** Giving a list of members, and changing it later. */
import { figure, plural } from '../../../ui/format.ts';
import { quotedList } from './terms.ts';

export const listWords = {
  roll: {
    byName: 'Use a list of members',
    number: { voters: 'Number of voters', members: 'Number of members' },
    numberHint: (least: number, most: number): string =>
      `From ${least} to ${figure(most)}. Each gets a link, which you make and hand out.`,
  },
  reading: {
    choose: 'Choose a spreadsheet or CSV file',
    busy: 'Reading the file…',
    unread: 'The file was not read',
    oneSheet: 'Only one sheet was read',
    otherSheets: (names: string[]): string =>
      `If there are members in ${quotedList(names)}, paste their rows at the end of the list.`,
    label: 'List of members',
    hint: 'Paste cells from a spreadsheet, addresses from a mail, or names one on each line.',
    mailed:
      'Those with an address go to this network’s mail service, which makes and sends their links. You print a card for each of the others.',
    local: 'They never leave this browser.',
    failed: 'The list cannot be read',
    afresh: 'Read the list afresh',
    addresses: (count: number): string => `${figure(count)} with a mail address.`,
    sample: 'These are the first few and the last:',
    asRead: 'Members as read',
  },
  columns: {
    uses: {
      name: 'Name',
      first: 'First name',
      last: 'Last name',
      email: 'Mail address',
      unused: 'Not used',
    },
    numbered: (number: number): string => `Column ${number}`,
    unused: (labels: string[]): string => `Not used: ${quotedList(labels)}`,
    oneVote: 'Everyone on the list gets one vote, whatever is written there.',
    weights: {
      title: 'Do some members have more votes than others?',
      text: (labels: string[]): string => `It looks so from ${quotedList(labels)}.`,
      confirm: 'Give each member one vote',
    },
    change: 'Change how the list is read',
    headings: 'The first row is headings',
    example: (cell: string): string => `Such as “${cell}”`,
    empty: 'It is empty.',
  },
  problems: {
    title: (count: number): string => plural(count, 'row has a problem', 'rows have problems'),
    name: 'Problems',
    kept: (line: number): string => `Line ${line} is kept.`,
    leftOut: (line: number): string => `Line ${line} is left out.`,
    unsettled: (line: number): string => `Line ${line} is left out for now.`,
    skipped: (line: number): string => `Line ${line} is skipped.`,
    more: (count: number): string => `And ${figure(count)} more.`,
    two: 'Two people, a link each',
    one: 'One person',
    everyone: 'Give a link to everyone who shares a mailbox',
    accept: 'Go on as shown',
    notes: 'Notes on the list',
    sharing: (count: number): string =>
      `${figure(count)} members share a mailbox with another, and get a link each.`,
    askAgain: 'Ask again about shared mailboxes',
  },
  change: {
    add: {
      voters: 'Add voters',
      members: 'Add members',
      submit: 'Add them',
      sharing: 'They share a mailbox: add them with their own link',
      failed: 'Nobody was added',
      done: 'They were added.',
    },
    next: {
      mailed: 'The list shows whether a new link is mailed, or needs a card.',
      own: 'Hand out the new link.',
    },
    open: 'Change',
    openNamed: (name: string): string => `Change ${name}`,
    name: 'Name',
    email: 'Mail address',
    mailedHint:
      'A link is only ever mailed to the address that it was made for, so another address needs a new link.',
    cardHint: 'Saving an address keeps their card. To have a link mailed there instead, give a new link.',
    shares: 'They share this mailbox with another member',
    correct: { label: 'Save, and keep the link', done: 'The correction is saved.' },
    replace: {
      label: 'Give a new link',
      question: (name: string): string => `Replace the link of ${name}?`,
      yes: 'Replace it',
      done: (name: string): string => `The link of ${name} was replaced.`,
    },
    remove: {
      label: 'Remove',
      question: (name: string): string => `Remove ${name}?`,
      yes: 'Remove them',
      done: (name: string): string => `${name} was removed.`,
    },
    failed: 'Nothing was changed',
    busy: 'Changing the list…',
    unconfirmed: 'Your change to the list is not confirmed yet',
    unfinished: 'Your change is not finished',
    stopped: 'Your change was stopped. The list shows who can vote.',
    finish: 'Finish the change',
    finished: 'The change that you began is finished.',
    partial: {
      title: 'The list of members has changed, but not all of its open polls have',
      poll: (title: string): string => `“${title}”:`,
      text: 'There, the old link still votes and a new one does not.',
      read: 'I have read this',
    },
  },
  striking: {
    later: {
      replace:
        'For a lost or leaked link, or for a successor. Polls that exist already keep the old link, and later ones have only the new, so there is never a second vote.',
      remove: 'They can still vote in polls that exist already, and in no later one.',
    },
    stops: (isRegister: boolean): string =>
      `The old link stops working${isRegister ? ', also in polls that are open' : ''}. If it has voted, that ballot is struck: it is never counted.`,
    votesAgain: 'They can then vote with the new link.',
    public:
      'This is public. The result shows, without names, each link that you take back and whether its ballot was struck.',
    told: (isRegister: boolean): string =>
      `The old address is told by mail${isRegister ? ', if a poll is open' : ''}.`,
    registerCap:
      'Each poll lets at most 2% of its voters’ ballots be struck, or 3 if it is small. At that limit it refuses the change, and the old link stays valid there.',
    pollCap: (limit: number, struck: number): string =>
      `This poll lets at most ${plural(limit, 'ballot')} be struck, and has struck ${figure(struck)}. At that limit the change is refused, and the old link stays valid.`,
  },
};

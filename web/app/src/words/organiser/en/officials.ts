/** What officials read, and what an organiser reads about them. */
import type { ComponentChildren } from 'preact';
import { figure, moment, plural } from '../../../ui/format.ts';
import { quotedList } from './terms.ts';

export const officialWords = {
  title: 'Officials',
  home: {
    title: 'To be an official',
    link: 'Make your key as an official',
    text: (link: ComponentChildren): ComponentChildren => [
      link,
      ', if an organiser has asked you to oversee a poll or a list of members.',
    ],
    summary: (code: string, latest: string | undefined): string =>
      `Code ${code}…${latest ? `, most recently “${latest}”` : ''}`,
  },
  becoming: {
    title: 'Become an official',
    what: 'Where a poll has officials, enough of them must agree before it is closed early, extended or cancelled, and before a member’s link is replaced or removed.',
    points: [
      'This browser makes a key that only you have. Make it yourself, and never use one that somebody has sent you.',
      'You get a code to give to the organiser, and a secret link to keep.',
      'Your name is public, and so is what you agree to. The key does not vote, and opens no ballot.',
    ],
    has: {
      title: 'This browser has a key already',
      text: 'One key serves for any number of polls and lists of members. If it is yours, give the organiser its code.',
    },
    make: 'Make my key',
    another: 'Make another key',
    failed: 'No key was made',
  },
  own: {
    title: 'Your page as an official',
    notKept: 'This browser does not remember this',
    link: {
      urge: 'First keep your link',
      title: 'Your secret link',
      text: 'Your link is your key, and opens this page on any device. A browser may delete what it stores, and nobody can give you the link again. Keep it to yourself, also from the organiser.',
      download: 'Download my link',
      copy: 'Copy my link',
      saved: 'I have kept it elsewhere',
      file: 'official-link',
      fileText:
        'Your secret link as an official. Whoever has it can agree in your name, so give it to nobody.',
    },
    code: {
      title: 'Your code',
      text: 'Give this to the organiser, who names you by it. It is not secret.',
      copy: 'Copy my code',
    },
    boards: {
      title: 'Your polls and lists of members',
      none: 'None yet. Once the organiser has named you, they send you a link. Open it in this browser.',
      looking: 'Asking the relays…',
      unknown: 'The relays have not said what waits',
      ended: 'Voting has ended',
      due: (count: number): string => plural(count, 'proposal waits for you', 'proposals wait for you'),
      nothing: 'Nothing waits for you',
      forget: 'Take it off this list',
      forgetNamed: (title: string): string => `Take it off this list: ${title}`,
    },
    add: {
      summary: 'Paste a link that you were sent',
      label: 'The link from the organiser',
      hint: 'Use this if your mail opens links in another browser. A results link works too.',
      submit: 'Open it',
      elsewhere: 'It is for another voting network than your key.',
    },
    forget: {
      label: 'Forget my key on this device',
      question: 'Forget your key here?',
      yes: 'Forget it',
      text: 'You stay an official, but can act again only with your secret link. If you have not kept that, the key is lost for good. On a shared device, also clear the browser’s history.',
    },
  },
  board: {
    poll: 'For the officials of this poll',
    register: 'For the officials of this list of members',
    you: (name: string): string => `Your code is listed under the name “${name}”.`,
    actAs: 'Act as',
    keyless: {
      title: 'This browser has no official’s key',
      text: 'If you are one of these officials, open this link in the browser where you made your key, or paste your secret link below. A new key would not help, since no official can be added. If yours is lost, tell the organiser.',
    },
    unlisted: {
      title: 'Your code is not among these officials',
      text: 'If you gave the organiser another key’s code, use that key’s link. If your name stands beside a code that is not yours, somebody else can act as you: tell the other officials.',
    },
    removed: { title: 'You are no longer an official here', text: 'The officials agreed to remove you.' },
    paste: {
      label: 'Your secret link as an official',
      hint: 'It stays on this device, which remembers it.',
      submit: 'Use this key',
      invalid: 'That link cannot be used',
      other: 'It is not an official’s link for this voting network.',
    },
    none: {
      title: 'There are no officials here',
      text: 'The relays know no poll or list of members with officials by this link. If it is new, this page finds it in a moment. Otherwise ask the organiser.',
    },
    waiting: 'What waits',
    nothing: 'Nothing waits for the officials.',
    voting: 'The poll',
    polls: 'Open polls',
    noPolls: 'No poll of these members is open.',
    searching: 'Looking for open polls among the earlier ones…',
    ended: (time: number): string => `Voting ended on ${moment(time)}`,
  },
  measures: {
    inPoll: (title: string, measure: string): string => `“${title}”: ${measure}`,
    replace: (name: string): string => `Replace the link of “${name}”`,
    remove: (name: string): string => `Take “${name}” off the list`,
    release: 'Let go of a link that the organiser’s list lacks',
  },
  effects: {
    addWeight:
      'The organiser can then add them, and their votes count by that weight. Ask the organiser who they are.',
    extend: (time: number): string => `Voting now closes on ${moment(time)}.`,
    cancel: (voted: number): string =>
      `It is for good. Its ballots (${figure(voted)} so far) are never counted, and there is no result.`,
    retire: 'The organiser carries it out, within 7 days of the decision.',
    removal: (needed: number, left: number): string =>
      `It is for good, and nobody can take their place. It then takes ${needed} of the ${left} remaining to decide.`,
    last: 'Your agreement is the last that is needed, so this is decided at once. Everyone can see that you agreed.',
    notLast: (others: number): string =>
      `It is decided when ${plural(others, 'more official agrees', 'more officials agree')}. Until then you can withdraw. Everyone can see that you agreed.`,
  },
  proposal: {
    organisers: 'The organiser proposes this.',
    missing: (count: number): string => `Not done yet: ${plural(count, 'more official')} must agree.`,
    agreed: (names: string[]): string => `Agreed so far: ${quotedList(names)}.`,
    nobody: 'Nobody has agreed so far.',
    until: (time: number): string => `There is time until ${moment(time)}.`,
    agree: 'Agree',
    agreeAs: (name: string): string => `Agree as “${name}”`,
    question: 'Do you agree to this?',
    yes: 'I agree',
    withdraw: 'Withdraw my agreement',
  },
  request: {
    old: 'The old link',
    next: 'The new link',
    none: 'There is none.',
    name: 'Name, as the organiser gives it',
    confirmed: 'Address, confirmed by the mail service',
    unconfirmed: 'Address, as the organiser gives it',
    unknown:
      'The organiser does not know whose link this is, as after restoring an old backup. Whoever has it could vote in no later poll.',
    moved: 'The new link is for another address, and whoever reads that mailbox can vote.',
    ask: 'You have only the organiser’s word for whose link this is, or for who gets the new one. Ask the member before you agree.',
    needed:
      'The relays are never told whose link this is. To see that and to agree, open the request link that the organiser sends you.',
    failed: 'This request does not pass the check',
    decided: 'The officials have agreed to this request. The organiser’s page carries it out.',
    over: 'This request no longer waits. It was withdrawn or has lapsed, or voting has ended.',
  },
  propose: {
    end: 'Propose to close voting',
    minute: 'Propose one more minute',
    extend: 'Propose this deadline',
    cancel: 'Propose to cancel the poll',
    question: 'Propose this?',
    yes: 'Propose it',
  },
  stance: {
    agreed: 'Your agreement is recorded.',
    proposed: 'Your proposal is recorded.',
    withdrawn: 'It is withdrawn.',
    decided: 'Enough officials have agreed, and it is decided.',
    late: 'That is not confirmed yet',
    unconfirmed: 'That is not confirmed',
  },
  roster: {
    codes: 'Their codes',
    codesOrRemove: 'See their codes, or remove one',
    compare: 'The names are the organiser’s word. Each official should find their own code beside theirs.',
    remove: (name: string): string => `Propose to remove “${name}”`,
  },
  lock: {
    title: 'One lost key would block every decision',
    text: 'All the officials must agree, even to remove one of them. If one loses their link, no deadline can be moved and no link replaced or removed, for good.',
  },
  editor: {
    summary: 'Name officials',
    named: (mustAgree: number, count: number): string => `Officials: ${mustAgree} of ${count} must agree`,
    what: 'With officials, you cannot close voting early, extend or cancel it, or replace or remove a link, unless enough of them agree. Their names are public, and so is who agreed to what. None can be added later.',
    how: 'Send this link to each of them, up to seven. It makes their key, and shows them a code to send you.',
    invite: { label: 'To make a key', name: 'Link for making an official’s key' },
    numbered: (number: number): string => `Official ${number}`,
    name: 'Public name',
    code: 'Their code',
    remove: (number: number): string => `Remove official ${number}`,
    add: 'Add an official',
    join: 'Add me as an official',
    organiser: 'The organiser',
    unsaved: {
      title: 'Keep your own link as an official',
      text: 'That key is only in this browser, and in no backup. Download its link here:',
    },
    mustAgree: 'How many must agree',
    soMany: (number: number, count: number): string => `${number} of ${count}`,
    avoidLock: 'Name more officials than must agree.',
    alone: 'Any one of them can then act alone, and can also remove the others.',
    ofRegister:
      'A poll of your members has the officials of their list, if it has any. Those that you named here are not used.',
  },
  organiser: {
    waiting: 'Waiting for the officials',
    effect: (mustAgree: number): string =>
      `This only proposes it. It is done once ${plural(mustAgree, 'official has', 'officials have')} agreed, and your proposal does not count as one.`,
    link: 'Link for the officials',
    sendFirst: 'Send them this link. With it they check that their code is listed, and see what waits.',
    send: 'The officials get no mail about this. Send them this link.',
    request: 'Request link for the officials',
    sendRequest: 'Send this link to the officials, and to nobody else: it names the member.',
    withdraw: 'Withdraw my proposal',
    agreementsStand: 'The officials’ agreements still stand, so they can still decide it.',
    stray: 'This browser does not hold that request, and cannot carry it out.',
    first: 'The officials must agree first. Until they have, nothing changes.',
    ask: 'Ask the officials',
    changesBelow: (count: number): string =>
      `${plural(count, 'change to the list waits', 'changes to the list wait')} for the officials, further down.`,
    meanwhile:
      'The old link still votes. Once they have agreed, this page carries it out by itself. Open it within 7 days of that, and before voting closes.',
    unseen: 'Not done yet. This page is finding out how it stands.',
    withdrawRequest: 'Withdraw the request',
    withdrawn: 'Your request is withdrawn, and the link stays valid.',
    agreed: 'The officials have agreed.',
    news: { asked: 'A change to its list waits for the officials. Open it to carry on.' },
    dropped: {
      title: 'A change that waited for the officials was given up',
      kept: (name: string): string => `The link of ${name} stays as it was.`,
    },
    leftOut: {
      title: 'Your list lacks a member’s link',
      text: 'This happens after an old backup is restored. No poll of these members opens without that link, unless the officials let it go. Restore the latest backup if you have it, or ask them.',
      agreed: 'The officials have let it go. You can now open the poll or put the motion again.',
    },
  },
};

/** What a member reads during a meeting. Only `details` may use technical terms. */
import { figure, listOf, plural } from '../../../ui/format.ts';

export const memberWords = {
  keepOpen: 'Keep this page open and your screen on. Your device helps to count.',
  you: (member: number): string => `You are member ${member + 1}.`,
  privacy: {
    title: 'Who can see your vote',
    points: [
      'Your ballot carries no name. It is locked on this device, and mixed with all the others before they are counted.',
      'If few people vote, or all vote alike, the result itself shows how they voted.',
      'Whoever has your link could check in and vote in your place. This page tells you if another device has checked in with it.',
      'Everyone can see which member numbers are present. Only the chair has the names.',
    ],
  },
  early: { title: 'The meeting has not opened yet', text: 'You can check in here once the chair opens it.' },
  door: {
    title: 'Check in to the meeting',
    text: 'Check in on the device that you will vote from. You are not counted as present until you do.',
    enter: 'Check in',
  },
  markedIn: {
    title: 'The chair has recorded you as present',
    text: 'To vote from this device, check in on it too.',
  },
  markedOut: {
    title: 'The chair has recorded that you have left',
    text: 'If you are still here, check in again.',
  },
  another: {
    title: 'This device has checked in with another link',
    text: 'If you check in with this link too, the meeting’s public link will lead here instead. The other member can vote only while their own page is open.',
    back: 'Go back to the other link',
  },
  checkingIn: {
    title: 'Checking you in',
    text: 'Telling the chair…',
    slow: 'The relays have not confirmed it yet. This page keeps trying. If nothing changes, check your connection and tell the chair.',
    refused: 'You could not be checked in',
    unconfirmed: 'That is not confirmed',
    advice: 'Tell the chair. This page keeps trying.',
  },
  present: {
    title: 'You are checked in',
    text: 'Each item will appear here by itself.',
    late: 'This vote was put before you checked in on this device. You can vote from the next item on.',
  },
  proxies: {
    held: (names: string[]): string => `You also vote for ${listOf(names)}.`,
    weighed: (name: string, weight: number): string => `${name} (weight ${figure(weight)})`,
    given: (name: string): string => `${name} holds your proxy for this meeting.`,
    ends: 'It ends if you check in. If you did not give it, tell the chair.',
    adding: 'This page is getting your new proxy ready. Keep it open.',
  },
  going: {
    label: 'Leave the meeting',
    question: 'Leave the meeting?',
    text: 'You no longer count as present, and nor do those whose proxies you hold. You can check in again later.',
    yes: 'Leave',
  },
  late: {
    title: 'You cannot vote yet',
    text: 'The others’ devices were connected without yours. The chair can see that you are waiting, and can connect them again. Until then you can watch.',
  },
  seatElsewhere: {
    title: 'You vote on another device',
    text: 'Your link was checked in on another device or browser, so vote there. To vote from here, close that page and ask the chair to connect the devices again. If it was not you, tell the chair now: someone else has your link.',
  },
  elsewhere: {
    title: 'You are checked in on another device',
    text: 'You can vote from one device only. If the other is not yours, someone else has your link: tell the chair.',
    enter: 'Use this device instead',
    spent:
      'This link has changed devices too often. Close the other page, and ask the chair to call the roll.',
  },
  displaced: {
    title: 'This meeting is open in another tab',
    text: 'This one has stopped. Vote there, or go on here.',
    resume: 'Use this tab',
  },
  damaged: {
    title: 'This page has stopped',
    text: 'Your choice is not cast while it is stopped. Reload it now. If that fails, open your link in another browser, and tell the chair.',
  },
  outsider: {
    title: 'This link is not on the meeting’s list',
    text: 'If you have been sent a newer link, use that. If this one is new, wait a moment, and then ask the chair.',
  },
  ended: 'You can close this page.',
  connecting: 'Connecting your device',
  ready: { title: 'Your device is ready', text: 'The chair’s next motion will appear here by itself.' },
  called: 'The chair has called the roll, and this page answers for you.',
  repeated: (item: number): string =>
    `This was counted before, as item ${item}. If you have come or others have gone since, comparing the two results could show how you or they voted.`,
  voting: {
    none: 'Nothing is chosen yet',
    blank: 'If you choose nothing, a blank ballot is cast for you. Keep this page open.',
    saving: 'Saving your choice…',
    saved: 'Your choice is saved',
    change: 'It is cast when the time is up, and you can change it until then. Keep this page open.',
    refused: 'This change was not saved, so your last one stands',
    tooLate: 'Your last change came after the close, so it was not used.',
  },
  confirming: {
    ask: {
      label: 'Confirm my vote now',
      question: 'Make your vote final?',
      yes: 'Confirm',
      text: 'You can then no longer change it, and it counts even if your phone locks. Without this, your choice is cast when the time is up.',
    },
    failed: 'Your vote was not confirmed',
    sending: {
      title: 'Handing in your vote…',
      text: 'It is sealed and can no longer be changed. Keep this page open until it has been handed in.',
    },
    held: {
      title: 'Your vote is handed in',
      text: 'It counts even if your phone locks. Keep this page open if you can: the count needs more than two thirds of the members’ devices.',
    },
  },
  counting: {
    title: 'Counting the votes',
    steps: ['Shuffle all ballots together', 'Agree on the ballots', 'Count them', 'Confirm the result'],
    again: (route: number): string =>
      `The ballots have not come through, so all devices are trying another route (try ${route}).`,
    failed: {
      title: 'The ballots did not get through',
      text: 'Every route through the relays has failed, or too few devices sent a ballot. The chair can put the motion again.',
    },
  },
  next: 'Keep this page open. The next item will appear here by itself.',
  drawing: 'Drawing lots',
  drawn: 'The lots are drawn',
  noResult: 'There is no result yet',
  withdrawn: 'The motion was withdrawn',
  counted: {
    title: 'Your ballot was counted',
    text: 'This device found it among the ballots that the members’ devices agreed on.',
    blank: 'Your blank ballot was counted',
  },
  leftOut: {
    title: 'Your ballot was left out',
    text: 'It did not reach the other devices in time, so it is not in this result. This can happen when a screen locks or a connection drops. Tell the chair.',
  },
  unopened: { title: 'The votes were not opened', text: 'Nobody’s vote on this item was counted.' },
  traced: {
    title: 'Someone voted twice',
    text: (members: string[]): string =>
      `This device saw two different ballots from ${listOf(members)}. Nobody counts more than once. Tell the chair.`,
  },
  links: {
    summary: (direct: number, relayed: number, others: number): string =>
      `Connected to ${direct + relayed} of ${plural(others, 'other device')}: ${direct} direct, ${relayed} through a relay.`,
    lost: {
      title: 'Too few devices are connected',
      text: (reached: number, needed: number): string =>
        `A count needs ${needed} devices, and this one reaches ${reached}, with itself. Check your own connection. If people have left, the chair can put the motion again.`,
    },
  },
  leave: {
    summary: 'Your privacy',
    label: 'Forget my link on this device',
    question: 'Leave and forget your link?',
    text: 'This device will only watch, and you cannot vote until you open your link here again.',
    yes: 'Leave',
  },
  details: {
    note: 'Ballots are ring-signed and encrypted to a key that the devices share. They pass through a cascade of relays in one batch. A relay that carries a connection cannot read it.',
    code: 'Digest of your sealed ballot',
    carrier: 'Cascade that carried the batch',
    kinds: { direct: 'direct (WebRTC)', circuit: 'through a relay', none: 'not connected' },
  },
};

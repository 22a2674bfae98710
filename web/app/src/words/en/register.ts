/** What the holder of a link for many polls reads. */

export const registerWords = {
  invited: {
    context: 'You are invited',
    text: 'This link works once. It lets this device make your voting key, which nobody else gets. Use the device and the browser that you want to vote from.',
    enrol: 'Make my key',
    making: 'Making your key…',
    busy: 'Adding you to the list…',
    failed: 'Your key is not on the list yet',
  },
  used: {
    title: 'This invitation has been used',
    text: 'If that was you, vote on that device, or open the copy of your key that you saved there. If it was not you, or the key is lost, ask the organiser for a new invitation.',
    label: 'The link in your saved key',
    hint: 'It stays on this device.',
    open: 'Use this key',
    invalid: 'That key cannot be used',
    other: 'It is not the key that was made with this invitation.',
  },
  key: {
    urge: 'Save a copy of your key',
    last: 'This is the last step. Your enrolment is not finished until you have a copy.',
    check: 'Check that you have the file, or have copied the link to a safe place. Then finish.',
    saved: 'I have saved my copy',
    summary: 'Save or move your key',
    text: 'Your key is only in this browser, which may forget it. A copy brings it back, or takes it to another device. Whoever has the copy can vote in your place. Cast each vote from one device only.',
    download: 'Download my key',
    show: 'Show my key as a link and a QR code',
    code: 'QR code of your key',
    file: (title: string): string =>
      `Your voting key for “${title}”. Open this link to vote, and show it to nobody:`,
  },
  waiting: {
    title: 'There is nothing to vote on yet',
    text: 'Each poll or meeting will appear here by itself.',
    privacy: 'Each vote will say who is behind it, and who could see what.',
    unknown:
      'Only a vote shows whether this link is still on the organiser’s list. If you have been sent a newer link, use that one.',
  },
  newcomer: {
    title: 'You joined after this vote was created',
    text: 'Your key is ready, and there is nothing more to do. This vote’s list was already fixed, so you cannot take part in it. Later votes will appear here by themselves.',
  },
  outsider: {
    title: 'This link is not on the list for this vote',
    text: 'Its list was fixed when it was created. If your link is newer than that, it works for later votes, which will appear here by themselves; an earlier link of yours may still work for this one. If you have been sent a newer link, use that. Otherwise ask the organiser.',
    unfixed:
      'If your link is new, the organiser has not added it to this vote. It works for later votes, which will appear here by themselves; an earlier link of yours may still work for this one. If you have been sent a newer link, use that. Otherwise ask the organiser.',
  },
  whose: {
    title: 'This device already has another link',
    text: 'The link that you have just opened is not the one that this device was using. Whose is it?',
    take: 'It is mine: use it on this device',
    back: 'Go back to the other link',
  },
  stillOpen: (count: number): string =>
    count === 1 ? 'Another vote is still open' : 'Other votes are still open',
  meetings: {
    title: 'Meetings',
    stages: { convened: 'Not opened yet', open: 'Under way', adjourned: 'Ended' },
  },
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
    next: (name: string): string => `Still to cast: ${name}`,
    whose: 'Whose vote',
    own: 'My own vote',
    other: (number: number): string => `Proxy ${number}`,
    remove: (name: string): string => `Remove ${name}`,
    states: {
      retired: 'withdrawn',
      awaited: 'not ready yet',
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

/** What the holder of a link for many polls reads. */

export const registerWords = {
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

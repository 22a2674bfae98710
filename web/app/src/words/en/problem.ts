import type { Failure } from '../../failure.ts';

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

export const problemWords = {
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

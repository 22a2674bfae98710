/** The personal links of a poll, a register or a meeting. */
import type { ComponentChildren } from 'preact';
import { figure, plural } from '../../../ui/format.ts';

export const linkWords = {
  kinds: {
    poll: {
      warning:
        'Send each link privately, to one person only. Whoever keeps the links can see who has voted, and can vote in their place. By voting with the other links, they could learn someone’s vote. Delete your copies once they are sent, and remember that your mail’s Sent folder keeps every link.',
      afterDeleting:
        'Links that you have sent still work. You will not be able to send one again, or to add, replace or remove a voter. You can still close the poll and see its result. Copies in backups, downloaded files and your mail’s Sent folder stay until you delete them too.',
      deleted: 'The links and names have been deleted from this browser.',
    },
    register: {
      warning:
        'Give each link privately, to one person only. It serves all of your members’ polls and meetings. If you made the keys, whoever keeps the links can see who has voted, and can vote in their place. By voting with the other links, they could learn someone’s vote. Your mail’s Sent folder keeps every link that you send.',
      afterDeleting: '',
      deleted: 'This browser does not hold the members. Restore a backup.',
    },
    meeting: {
      warning:
        'Give each link privately, to one person only, and keep this list off the projector. It lasts the whole meeting. Whoever keeps the links can check in and vote in someone’s place, and by checking in with the other links could learn a member’s vote. Your mail’s Sent folder keeps every link that you send.',
      afterDeleting:
        'Links that you have sent still work. You will not be able to send one again, or to hold another meeting on this roll. You can still chair this meeting, and the names stay. Copies in backups, downloaded files and your mail’s Sent folder stay until you delete them too.',
      deleted: 'The links have been deleted from this browser.',
    },
  },
  people: {
    voters: {
      name: 'The voters',
      inline: (number: number): string => `voter ${number}`,
      search: (isMailed: boolean): string => `Find a voter by name${isMailed ? ', address' : ''} or number`,
      none: 'No voter matches.',
      file: 'voter-links',
    },
    members: {
      name: 'The members',
      inline: (number: number): string => `member ${number}`,
      search: (isMailed: boolean): string => `Find a member by name${isMailed ? ', address' : ''} or number`,
      none: 'No member matches.',
      file: 'member-links',
    },
  },
  own: {
    backup: {
      summary: 'Make a backup before you send the links',
      text: 'They exist only in this browser. Without them you cannot send one again.',
    },
    warning: 'Each link is one person’s vote',
    copy: 'Copy all links',
    download: 'Download as CSV',
    print: 'Print QR codes',
    printRest: 'Print for those with no address',
    merge: (command: ComponentChildren): ComponentChildren => [
      'To mail the links, use the CSV file in your mail program’s mail merge, or with ',
      command,
      '. Sending someone their link again never gives them a second vote.',
    ],
    delete: {
      label: 'Delete the links from this browser',
      question: 'Delete the links?',
      yes: 'Delete the links',
    },
  },
  mailed: {
    noLinks: 'You hold no link that is mailed, so you cannot vote with one or look up who has voted.',
    erased: 'The mail service erases its links and addresses once voting has ended.',
    backup: {
      summary: 'Make a backup of this list',
      text: (isRegister: boolean): string =>
        `Only this browser knows which link is whose. Without that, mailed links still vote, but you cannot send, add, replace or remove one${isRegister ? ', or hold another poll' : ''}.`,
    },
    cards: {
      title: (count: number): string => `${plural(count, 'person needs', 'people need')} a card from you`,
      text: 'You made the links of those with no address, and their pages say so. Whoever keeps such a link can vote with it and see whether it has voted, so hand each card over privately.',
      print: (count: number): string => `Print ${plural(count, 'card')}`,
    },
    delete: {
      label: 'Delete the list from this browser',
      question: 'Delete the list?',
      yes: 'Delete the list',
      text: 'Its names, addresses and cards go. The result stays. Copies in backups stay until you delete them too.',
    },
  },
  pages: {
    show: 'Show',
    all: 'Everyone',
    card: 'Those with a card',
    failed: 'The list cannot be shown',
    loading: 'Loading the list…',
    previous: 'Previous',
    next: 'Next',
    range: (first: number, last: number, all: number): string =>
      `${figure(first)} to ${figure(last)} of ${figure(all)}`,
  },
  row: {
    linkFor: (name: string): string => `Link for ${name}`,
    copy: 'Copy',
    copyNamed: (name: string): string => `Copy: ${name}`,
    card: 'Gets a card from you',
    print: 'Print the card',
    printNamed: (name: string): string => `Print the card of ${name}`,
    notPrinted: 'The card was not printed',
    resend: 'Send again',
    resendNamed: (name: string): string => `Send again to ${name}`,
    resent: 'Sent again',
    notResent: 'It was not sent again',
    qr: {
      show: 'QR',
      name: (owner: string): string => `QR code for ${owner}`,
      text: 'Show it to this person only. Whoever scans it can vote in their place.',
      close: 'Done',
    },
    public: 'Public link',
    project: 'Open the projector view',
  },
  printing: {
    language: 'Language of the cards',
    tooMany: (most: number): string =>
      `At most ${figure(most)} codes are printed here. Use the CSV file in a mail merge.`,
    noFingerprint: 'Each card has the poll’s fingerprint, and the relays have not given it yet. Try again.',
    notLoaded: 'The cards’ language could not be loaded. Reload the page, and try again.',
  },
};

/** The home page, asking for admission, and backups. */
import type { ComponentChildren } from 'preact';
import { plural } from '../../../ui/format.ts';

export const homeWords = {
  page: {
    title: 'Anonymous votes that anyone can check',
    lead: 'Each person on the list votes once, from their own browser. Ballots are locked and carry no name, several relays shuffle them before they are opened, and your own device can check every step.',
    kept: {
      title: 'Kept in this browser',
      link: 'Your polls as an organiser',
      summary: (meetings: number, polls: number, network: string, latest: string | undefined): string =>
        `${meetings > 0 ? `${plural(meetings, 'meeting')} and ` : ''}${plural(polls, 'poll')} on network ${network}${latest ? `, most recently “${latest}”` : ''}`,
    },
    vote: {
      title: 'To vote',
      text: 'Open the personal link that the organiser or the chair sent you. There is no account and no password.',
    },
    organise: 'To run a poll, a meeting or a draw',
    ask: {
      link: 'Ask to organise',
      text: (link: ComponentChildren): ComponentChildren => [
        link,
        ', or open the organiser link that you were given.',
      ],
    },
    noDesk: (command: ComponentChildren): ComponentChildren => [
      'Ask whoever runs this site for an organiser link. If that is you, ',
      command,
      ' prints one.',
    ],
    restore: {
      link: 'Restore a backup',
      text: (link: ComponentChildren): ComponentChildren => [link, ' that you made in another browser.'],
    },
    check: 'To check a result',
    record: {
      link: 'Check a poll’s record or a meeting’s minutes',
      text: (link: ComponentChildren): ComponentChildren => [
        link,
        ', the file that you can download under any result.',
      ],
    },
    draw: {
      link: 'Check a draw',
      text: (link: ComponentChildren): ComponentChildren => [
        link,
        ' that came as a file. A draw’s link checks itself.',
      ],
    },
    beacon: {
      title: 'The randomness beacon',
      link: 'Watch the beacon',
      text: (link: ComponentChildren): ComponentChildren => [
        link,
        ', whose public random values decide draws and break ties.',
      ],
    },
  },
  sample: {
    title: 'See how it works',
    text: 'Vote in a real poll on this machine, beside five simulated voters, and check its result.',
    open: 'Try a sample poll',
    opening: 'Opening it…',
    failed: 'It could not be opened',
  },
  admission: {
    unknown: {
      title: 'Ask to organise',
      text: (operator: ComponentChildren): ComponentChildren => [
        operator,
        ' runs this site, and decides who may open polls and meetings here.',
      ],
    },
    waiting: {
      title: 'Your request is sent',
      code: (operator: ComponentChildren): ComponentChildren => [
        'Tell ',
        operator,
        ' that you have asked, and give them this code, so that they know it is you:',
      ],
      text: 'This page goes on by itself once they have admitted you. Its address is your organiser link, which they never see. Save a copy before you close the page, and keep it secret.',
      copy: 'Copy my organiser link',
    },
    meanwhile: 'Draft a poll meanwhile',
    admitted: {
      title: 'You are admitted',
      text: 'The relays are taking note, which takes some seconds.',
    },
    declined: {
      title: 'Your request was declined',
      link: 'ask again',
      text: (operator: ComponentChildren, link: ComponentChildren): ComponentChildren => [
        'If that is a mistake, talk to ',
        operator,
        ' and then ',
        link,
        '.',
      ],
    },
    revoked: {
      title: 'This link opens no more polls',
      link: 'ask with a new link',
      text: (operator: ComponentChildren, link: ComponentChildren): ComponentChildren => [
        operator,
        ' has withdrawn its admission. Its open polls go on, and you can still close them. For new ones, ',
        link,
        '.',
      ],
      look: 'Go to your polls',
    },
    name: 'Your name',
    note: 'What you would use it for',
    noteHint: 'Optional. Only whoever runs this site reads it.',
    failed: 'Your request was not sent',
    unconfirmed: {
      title: 'Your request is not confirmed',
      text: 'The server did not answer. Check your connection, and try again.',
    },
    send: 'Send the request',
  },
  lost: {
    titles: {
      poll: 'The relays do not have this poll',
      register: 'The relays do not have this list of members',
      meeting: 'The relays do not have this meeting',
    },
    text: 'If this lasts, ask whoever runs this site whether it was restored from an older backup. It and its votes are then lost, and its links do not work. Create it again, and send the new links.',
  },
  backup: {
    passphrase: 'Passphrase',
    hint: 'Four unrelated words will do. Write it down: nobody can recover it, and with the file it gives your lists and every link that you made yourself.',
    repeated: 'Passphrase again',
    differ: 'The two passphrases differ.',
    failed: 'No backup was made',
    download: 'Download a backup',
    file: 'organiser',
    saved: {
      title: 'The backup is in your downloads',
      text: 'Copy it to another place. To use it, choose “Restore a backup” on the home page.',
    },
  },
  restore: {
    title: 'Restore a backup',
    text: 'It brings an organiser’s polls, meetings, draws and links into this browser, and removes nothing. The file is not sent anywhere.',
    choose: 'Choose the backup',
    failed: 'Nothing was restored',
    submit: 'Restore',
  },
};

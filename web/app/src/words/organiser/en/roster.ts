/** Making and keeping a register. What its members read is `registerWords`. */
import { figure, plural } from '../../../ui/format.ts';

export const rosterWords = {
  editor: {
    title: 'Your members',
    what: 'List your members once. Each gets one link for all your polls and meetings, and you can add, replace or remove people at any time.',
    titleHint: 'It is public. The members’ names are not.',
    maker: 'Who makes the voting keys',
    mailed: {
      label: 'The mail service',
      hint: 'It mails each link, and you never get one. You make only the links of members with no address.',
    },
    issued: { label: 'I do, and I hand out the links' },
    enrolled: {
      label: 'Each member’s own device',
      hint: 'A link is an invitation, with which the member’s device makes a key that you never get. Members must do that before you create a poll, and must keep the key.',
    },
    creating: 'Making the members’ links…',
    failed: 'The list was not saved',
    create: 'Save the members',
  },
  copy: {
    title: 'Save a copy of your members',
    why: (isMailed: boolean): string =>
      `${isMailed ? 'Your list of members exists' : 'Your members and their links exist'} only in this browser, which may delete what it stores: Safari does after seven days without a visit. Without a copy you could hold no more votes with these links.`,
    next: 'Continue',
  },
  page: {
    context: (count: number): string => `Your ${plural(count, 'member')}`,
    unsent: 'The members have no links yet',
    unenrolled: '(not enrolled yet)',
    enrolled: (count: number, of: number): string => `${figure(count)} of ${figure(of)} have enrolled.`,
    onlyEnrolled: 'A poll is for those who have when it is created.',
    projector: 'The public link shows a code to scan, the countdown and each result. It cannot vote.',
    delete: {
      label: 'Delete this list',
      question: 'Delete this list of members for good?',
      yes: 'Delete it for good',
      mailed:
        'Its names, addresses and links are erased here and at the mail service. No backup can bring the mailed links back.',
      own: 'Its names, addresses and links are deleted from this browser. Copies in backups stay until you delete them too.',
      after: 'You can hold no more polls with it. Its results stay public.',
      busy: 'Deleting it…',
      refused: 'The list was not deleted',
      unconfirmed: 'Deleting it is not confirmed',
    },
  },
};

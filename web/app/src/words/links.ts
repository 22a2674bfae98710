/** What an organiser reads about the personal links of a poll, a register or a meeting. */
export const linkWords = {
  poll: {
    person: 'voter',
    label: 'Voter',
    slip: 'Scan this with your phone’s camera to vote.',
    warning:
      'Send each link privately, to one person only. While you keep the links, you could tell who voted, though not how, and could vote in their place. Voters are told this. Delete your copies once they are sent.',
    afterDeleting:
      'Links that you have sent still work. You will not be able to send one again, or to name someone who votes twice. You can still close the poll and see its result.',
    deleted: 'The links and names have been deleted from this browser.',
  },
  register: {
    person: 'member',
    label: 'Member',
    slip: 'Scan this with your phone’s camera. It leads to every vote, so keep it.',
    warning:
      'Give each link privately, to one person only. It serves all of this register’s polls and motions. If you issued the keys, you could tell who voted, though not how, and could vote in their place. Members are told which holds.',
    afterDeleting: '',
    deleted: 'This browser does not hold the members. Restore a backup.',
  },
  meeting: {
    person: 'member',
    label: 'Member',
    slip: 'Scan this to join the meeting, and keep the page open.',
    warning:
      'Give each link privately, to one person only, and keep this list off the projector. It lasts the whole meeting. While you keep the links, you could check in and vote in someone’s place. Members are told this.',
    afterDeleting:
      'Links that you have sent still work. You will not be able to send one again, or to hold another meeting on this roll. You can still chair this meeting, and the names stay.',
    deleted: 'The links have been deleted from this browser.',
  },
};

export type IssueKind = keyof typeof linkWords;

/** What it costs to make the links oneself. */
export const ownLinksCost =
  'You then hold every link. You could see who has voted, vote in their place, or learn one vote by casting the others, and each voter’s page says that you made their link. Nothing is mailed for you.';

/** What an organiser reads about the personal links of a poll, a register or a meeting. */
export const linkWords = {
  poll: {
    person: 'voter',
    label: 'Voter',
    slip: 'Scan this with your phone’s camera to vote.',
    warning:
      'Send each link privately, to one person only. Whoever keeps the links can see who has voted, and can vote in their place. By voting with the other links, they could learn someone’s vote. Delete your copies once they are sent, and remember that your mail’s Sent folder keeps every link.',
    afterDeleting:
      'Links that you have sent still work. You will not be able to send one again, or to add, replace or remove a voter. You can still close the poll and see its result. Copies in backups, downloaded files and your mail’s Sent folder stay until you delete them too.',
    deleted: 'The links and names have been deleted from this browser.',
  },
  register: {
    person: 'member',
    label: 'Member',
    slip: 'Scan this with your phone’s camera. It leads to every vote, so keep it.',
    warning:
      'Give each link privately, to one person only. It serves all of this register’s polls and motions. If you made the keys, whoever keeps the links can see who has voted, and can vote in their place. By voting with the other links, they could learn someone’s vote. Your mail’s Sent folder keeps every link that you send.',
    afterDeleting: '',
    deleted: 'This browser does not hold the members. Restore a backup.',
  },
  meeting: {
    person: 'member',
    label: 'Member',
    slip: 'Scan this to join the meeting, and keep the page open.',
    warning:
      'Give each link privately, to one person only, and keep this list off the projector. It lasts the whole meeting. Whoever keeps the links can check in and vote in someone’s place, and by taking the other seats could learn a member’s vote. Your mail’s Sent folder keeps every link that you send.',
    afterDeleting:
      'Links that you have sent still work. You will not be able to send one again, or to hold another meeting on this roll. You can still chair this meeting, and the names stay. Copies in backups, downloaded files and your mail’s Sent folder stay until you delete them too.',
    deleted: 'The links have been deleted from this browser.',
  },
};

export type IssueKind = keyof typeof linkWords;

/** What the projector, which is also the meeting's public page, says of its own. */

export const projectorWords = {
  join: {
    name: 'QR code of the meeting’s public link',
    caption: 'Scan to join or to watch',
    ended: 'Scan for the results',
  },
  fullScreen: 'Full screen',
  member: {
    title: 'Are you a member?',
    label: 'Your personal link',
    hint: 'The chair gave it to you. Open it, or paste it here. Without it you can only watch.',
    join: 'Join the meeting',
    invalid: 'That link cannot join this meeting',
  },
};

export const commonWords = {
  language: 'Language',
  languageFailed: 'That language could not be loaded. Reload the page later, and try again.',
  /** Says where a translation comes from. */
  provenance: '',
  cancel: 'Cancel',
  pasted: {
    notPersonal: 'It is not a member’s personal link.',
    otherMeeting: 'It is for another meeting or list of members.',
  },
  copy: { busy: 'Copying…', done: 'Copied', failed: 'Could not copy' },
  /** How the names of downloads begin. */
  files: { result: 'result', record: 'record', minutes: 'minutes', key: 'voting-key' },
  countdown: { name: 'Time left', after: 'left to vote', over: 'Time is up' },
  steps: { done: 'done', now: 'under way', later: 'to do' },
};

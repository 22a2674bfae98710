export const commonWords = {
  language: 'Language',
  /** Says where a translation comes from. */
  provenance: '',
  cancel: 'Cancel',
  steps: { done: 'done', now: 'under way', later: 'to do' },
};

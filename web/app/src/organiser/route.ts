/** The fragment of the page that restores a backup. */
export const RESTORE = 'restore';

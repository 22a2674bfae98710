/** The French messages of meetings. They are machine-made from the English, and no native speaker has checked them. */
export { meetingWords } from './fr/meeting.ts';
export { memberWords } from './fr/member.ts';

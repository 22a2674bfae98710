/** The Spanish messages of meetings. They are machine-made from the English, and no native speaker has checked them. */
export { meetingWords } from './es/meeting.ts';
export { memberWords } from './es/member.ts';

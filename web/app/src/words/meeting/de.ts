/** The German messages of meetings. They are machine-made from the English, and no native speaker has checked them. */
export { meetingWords } from './de/meeting.ts';
export { memberWords } from './de/member.ts';

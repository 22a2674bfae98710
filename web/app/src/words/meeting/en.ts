/** The English messages of meetings, which the others follow. */
export { meetingWords } from './en/meeting.ts';
export { memberWords } from './en/member.ts';

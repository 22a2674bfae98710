/** What everyone in a meeting reads, in the page's language. */
import { messages } from './load.ts';

if (!messages) throw new Error('this page must be loaded by lazyForMeetings');

export const { meetingWords, memberWords } = messages;

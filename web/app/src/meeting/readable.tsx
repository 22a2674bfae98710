import { loadRichText } from '../ui/Prose.tsx';
import { asDocument } from '../ui/paper.tsx';
import { minutesWords } from '../words/index.ts';
import { meetingWords } from '../words/meeting/index.ts';
import type { CheckedMinutes } from '../worker/checked.ts';
import { Proceedings, Provenance } from './Proceedings.tsx';

const words = meetingWords.minutes;

/** One HTML file, to print and sign. */
export async function readableMinutes(minutes: CheckedMinutes, names: string[]): Promise<string> {
  const { title } = 'room' in minutes ? minutes.room : minutes.meeting;
  await loadRichText();
  return asDocument(
    title,
    <>
      <p class="masthead">{minutesWords.panel.title}</p>
      <h1 dir="auto">{title}</h1>
      <Proceedings minutes={minutes} names={names} />
      <p class="signature">{words.signature}</p>
      <Provenance minutes={minutes} />
      <p>{words.copy}</p>
    </>,
  );
}

/** A motion is typed once, and a form needs both a title and a prompt. */
import type { Form, Question } from 'ostraka';
import { splitPrompt } from '../voter/prompt.ts';

const CUT = '…';

/** `text` follows the motion's one line. */
export function formOf(question: Question, titleChars: number, text = ''): Form {
  const prompt = question.prompt.replace(/\s+/g, ' ').trim();
  const characters = [...prompt];
  const title = characters.length > titleChars ? characters.slice(0, titleChars - 1).join('') + CUT : prompt;
  return { title, description: '', questions: [{ ...question, prompt: `${prompt}\n\n${text}`.trim() }] };
}

/** The form's title, made whole again if it was cut from its only prompt. */
export function wordingOf({ title, questions: [first, second] }: Form): string {
  const isCut = !second && title.endsWith(CUT) && first?.prompt.startsWith(title.slice(0, -CUT.length));
  return first && isCut ? splitPrompt(first.prompt).heading : title;
}

const BEFORE_TEXT = ' — ';

/** A show of hands has one line for a motion's wording and its text. */
export const inOneLine = (wording: string, text: string): string =>
  [wording, text]
    .map((part) => part.replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .join(BEFORE_TEXT);

export const isLineOf = (line: string, wording: string): boolean =>
  (line + BEFORE_TEXT).startsWith(wording + BEFORE_TEXT);

/** Such a line as a title and a text, unless it is short enough for a title. */
export function partsOfLine(line: string): [title: string, text: string] {
  const [title = '', ...rest] = isLong(line) ? line.split(BEFORE_TEXT) : [line];
  return [title, rest.join(BEFORE_TEXT)];
}

/** Whether it needs smaller type to leave room for the answers. */
export const isLong = (wording: string): boolean => wording.length > 70;

/** A motion is typed once, and a form needs both a title and a prompt. */
import type { Form, Question } from 'ostraka';

const CUT = '…';

export function formOf(question: Question, titleChars: number): Form {
  const prompt = question.prompt.replace(/\s+/g, ' ').trim();
  const characters = [...prompt];
  const title = characters.length > titleChars ? characters.slice(0, titleChars - 1).join('') + CUT : prompt;
  return { title, description: '', questions: [{ ...question, prompt }] };
}

/** The form's title, made whole again if it was cut from its only prompt. */
export function wordingOf({ title, questions: [first, second] }: Form): string {
  const isCut = !second && title.endsWith(CUT) && first?.prompt.startsWith(title.slice(0, -CUT.length));
  return first && isCut ? first.prompt : title;
}

/** Whether it needs smaller type to leave room for the answers. */
export const isLong = (wording: string): boolean => wording.length > 70;

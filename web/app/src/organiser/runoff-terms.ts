/** What the run-offs of polls and of meetings have in common. */
import type { Form, Limits } from 'ostraka';
import { electionWords } from '../words/organiser/index.ts';

/** From the first round's, which is cut to leave room for the round. */
export function runoffTitle(first: string, round: number, { titleChars }: Limits): string {
  const suffix = ` ${electionWords.runoff.suffix(round)}`;
  return [...first].slice(0, titleChars - suffix.length).join('') + suffix;
}

export const mayGoByMostVotes = ({ questions }: Form): boolean =>
  questions.every(({ rule }) => (rule?.by ?? 'weight') === 'weight');

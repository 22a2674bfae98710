import type { Answer, Kind } from 'ostraka';
import { voterWords } from '../words/index.ts';

export function blankAnswer({ type }: Kind): Answer {
  if (type === 'text') return { type: 'text', text: '' };
  return type === 'ranked' ? { type: 'ranking', ranks: [] } : { type: 'choice', options: [] };
}

export function isBlank(answer: Answer): boolean {
  if (answer.type === 'text') return answer.text.trim() === '';
  return (answer.type === 'ranking' ? answer.ranks : answer.options).length === 0;
}

export function optionsOf(kind: Kind): string[] {
  if (kind.type === 'yesNo') return voterWords.question.yesNo;
  return kind.type === 'text' ? [] : kind.options;
}

/** Negative when the text is too long. */
export function bytesLeft(text: string, maxBytes: number): number {
  return maxBytes - new TextEncoder().encode(text).length;
}

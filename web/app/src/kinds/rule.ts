/** A majority, as voters and results tell it. */
import type { Kind, Rule } from 'ostraka';
import { ballotWords } from '../words/index.ts';

const words = ballotWords.rule;

/** What a share is taken of. */
export type Base = keyof typeof words.of;

export const isYesOrNo = ({ type }: Pick<Kind, 'type'>): boolean => type === 'yesNo' || type === 'yesNoEach';

/** `weight`, `heads` or `both`. */
export const measureOf = ({ by }: Rule): string => `${by ?? 'weight'}`;

export function baseOf(rule: Rule | undefined, hasNo: boolean): Base {
  if (rule?.of && rule.of !== 'votes') return 'members';
  if (rule?.abstentions === 'against') return 'ballots';
  return hasNo ? 'yesAndNo' : 'answers';
}

export function ruleAsText(rule: Rule, kind: Pick<Kind, 'type'>): string {
  const measure = measureOf(rule);
  return [
    words[kind.type === 'yesNo' ? 'motion' : 'candidate'](rule),
    words.of[baseOf(rule, isYesOrNo(kind))],
    ...(measure === 'heads' || measure === 'both' ? [words[measure]] : []),
  ].join(' ');
}

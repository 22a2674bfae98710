import { expect, test } from 'vitest';
import { newQuestion, questionOf } from './draft.ts';
import { followNames } from './options.ts';

/** The published statements, after the options went from Ann and Brich through each of these. */
function after(...edits: string[]) {
  let options = 'Ann\nBrich';
  let statements = [
    ['Ann', 'Ponds'],
    ['Brich', 'Hedges'],
  ];
  for (const edit of edits) [statements, options] = [followNames(statements, options, edit), edit];
  return questionOf({ ...newQuestion([]), type: 'one', options, statements }, 0).statements;
}

test('a statement follows a corrected name', () => {
  expect(after('Ann\nBirch')).toEqual(['Ponds', 'Hedges']);
  expect(after('Ann\nBich', 'Ann\nBirch', 'Ann\nBirch ')).toEqual(['Ponds', 'Hedges']);
  expect(after('Ann B\nBrich', 'Ann Bell\nBrich')).toEqual(['Ponds', 'Hedges']);
  expect(after('nn\nBrich', 'Enn\nBrich')).toEqual(['Ponds', 'Hedges']);
});

test('it stays with its candidate when lines move or are added', () => {
  expect(after('Brich\nAnn')).toEqual(['Hedges', 'Ponds']);
  expect(after('Brich', 'Brich\n', 'Brich\nAnn')).toEqual(['Hedges', 'Ponds']);
  expect(after('\nAnn\nBrich', 'An\nAnn\nBrich', 'Ann\nAnn\nBrich', 'Anna\nAnn\nBrich')).toEqual([
    '',
    'Ponds',
    'Hedges',
  ]);
});

test('one whose candidate is gone is neither dropped nor given to another', () => {
  for (const edit of ['Ann\nCedar', 'Ann', 'Amy\nBeth', 'Amy\nBrich', 'Ann\nRuth'])
    expect(() => after(edit)).toThrow('has no candidate');
  const typed = ['Bric', 'Bri', 'Br', 'B', 'Be', 'Bet', 'Beth'].map((name) => `Ann\n${name}`);
  expect(() => after(...typed)).toThrow('has no candidate');
});

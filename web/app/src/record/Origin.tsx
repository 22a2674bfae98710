import type { ComponentChildren, VNode } from 'preact';
import type { Backend } from '../backend.ts';
import { FactList } from '../ui/Facts.tsx';
import { LinkField } from '../ui/LinkField.tsx';
import { Screen } from '../ui/Screen.tsx';
import type { recordWords } from '../words/index.ts';
import { type Expected, mismatch, type Origin } from './expected.ts';

export interface Comparing {
  backend: Backend;
  /** The file's. */
  name: string;
  expected: Expected;
  onLink: (ids: Expected) => void;
}

interface Props extends Comparing {
  origin: Origin;
  words: Pick<typeof recordWords, 'passed' | 'unknown' | 'other' | 'origin'>;
}

/** A file that passed. It is green only if it is also what the link names, and hidden if it is not. */
export function Compared({ children, ...props }: Props & { children: ComponentChildren }): VNode {
  const { name, origin, expected, words } = props;
  const wrong = mismatch(origin, expected);
  if (wrong) {
    return (
      <Screen title={words.other[wrong].title} context={name} tone="error">
        <p class="lead">{words.other[wrong].text}</p>
        <Ids {...props} />
        <LinkForm {...props} />
      </Screen>
    );
  }
  const isKnown = expected.network !== undefined;
  return (
    <Screen
      title={isKnown ? words.passed : words.unknown.title}
      context={name}
      tone={isKnown ? 'done' : 'warning'}
    >
      {!isKnown && (
        <>
          <p class="lead">{words.unknown.text}</p>
          <LinkForm {...props} />
        </>
      )}
      {children}
    </Screen>
  );
}

/** The record's ids, each with the link's if there is one. */
export function Ids({ origin, expected, words: { origin: words } }: Props): VNode {
  const facts = (['network', 'poll'] as const).flatMap((id): [string, string][] => {
    const [name, ours, theirs] = [words[id], expected[id], origin[id]];
    if (!ours) return [[name, theirs]];
    if (ours === theirs) return [[words.same(name), theirs]];
    return [
      [words.inRecord(name), theirs],
      [words.inLink(name), ours],
    ];
  });
  return <FactList facts={[...facts, [words.organiser, origin.organiser]]} />;
}

/** Asks for a link, and keeps only its ids. */
function LinkForm({ backend, onLink, words: { origin: words } }: Props): VNode {
  const read = async (fragment: string): Promise<void> => onLink(await backend.idsOf(fragment));
  return (
    <LinkField
      label={words.label}
      hint={words.hint}
      submit={words.compare}
      invalid={words.invalid}
      onLink={read}
    />
  );
}

import type { ComponentChildren, VNode } from 'preact';
import type { Backend } from '../backend.ts';
import { printResult } from '../result/printResult.tsx';
import { FactList } from '../ui/Facts.tsx';
import { LinkField } from '../ui/LinkField.tsx';
import { Screen } from '../ui/Screen.tsx';
import { type recordWords, resultWords } from '../words/index.ts';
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

/**
 * A file that passed. It is green only if it is also what the link names, and hidden if it is not. `sheet` is
 * what it proves, without controls.
 */
export function Compared({
  children,
  sheet,
  ...props
}: Props & { sheet: VNode; children: ComponentChildren }): VNode {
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
  const title = isKnown ? words.passed : words.unknown.title;
  const printIt = (): void =>
    printResult(
      <>
        <p class="context">{name}</p>
        <h1>{title}</h1>
        {!isKnown && <p>{words.unknown.text}</p>}
        {sheet}
      </>,
    );
  return (
    <Screen title={title} context={name} tone={isKnown ? 'done' : 'warning'}>
      {!isKnown && (
        <>
          <p class="lead">{words.unknown.text}</p>
          <LinkForm {...props} />
        </>
      )}
      {children}
      <div class="actions">
        <button type="button" onClick={printIt}>
          {resultWords.keep.print}
        </button>
      </div>
    </Screen>
  );
}

/** The record's ids, each with the link's if there is one. */
export function Ids({ origin, expected, words: { origin: words } }: Props): VNode {
  // A link names one of the two, and a register's link goes with each of its polls.
  const subject =
    origin.poll && !(origin.register && origin.register === expected.poll) ? 'poll' : 'register';
  const linked = { network: expected.network, [subject]: expected.poll };
  const facts = (['network', 'register', 'poll'] as const).flatMap((id): [string, string][] => {
    const [name, ours, theirs] = [words[id], linked[id], origin[id]];
    if (!theirs) return [];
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

import type { AgendaItem } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Fact, Facts } from '../ui/Facts.tsx';
import { listOf } from '../ui/format.ts';
import { roomWords as words } from '../words/index.ts';
import { Outcome } from './Outcome.tsx';
import type { Scene } from './scene.ts';

interface Props {
  scene: Scene;
  /** What this page adds under an item. */
  more?: (item: AgendaItem) => VNode | false;
}

/** The motions and lots that are over, newest first. Each is drawn only when unfolded. */
export function Agenda({ scene: { status, names }, more }: Props): VNode | null {
  const [unfolded, setUnfolded] = useState<number[]>([]);
  const items = status.agenda.filter((item) => item.business.type !== 'seating' && item.fate !== 'pending');
  if (items.length === 0) return null;
  const toggle = (number: number, isOpen: boolean): void =>
    setUnfolded((old) => [...old.filter((other) => other !== number), ...(isOpen ? [number] : [])]);
  return (
    <section aria-label={words.agenda.title}>
      <h2>{words.agenda.title}</h2>
      <ul class="rows agenda">
        {items.toReversed().map((item) => (
          <li key={item.number}>
            <details class="entry" onToggle={(event) => toggle(item.number, event.currentTarget.open)}>
              <summary>
                <bdi>{words.title(item)}</bdi> <span class="hint">{words.label(item)}</span>
              </summary>
              {unfolded.includes(item.number) && (
                <>
                  <Outcome item={item} names={names} />
                  {more?.(item)}
                  {item.result && (
                    <Facts summary={words.details.summary} facts={certificateOf(item, names)} />
                  )}
                </>
              )}
            </details>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function namesOf(members: number[], names: string[]): string {
  return listOf(members.map((member) => words.member(member, names)));
}

export function certificateOf({ result }: AgendaItem, names: string[]): Fact[] {
  if (!result) return [];
  return [
    [words.details.signers, namesOf(result.signers, names)],
    [words.details.statement, result.statement],
  ];
}

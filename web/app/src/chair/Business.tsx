import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { titleOf } from '../meeting/naming.ts';
import { isUnderWay } from '../meeting/scene.ts';
import { chairWords } from '../words/organiser/index.ts';
import type { Chairing } from './chairing.tsx';
import { HandsForm } from './HandsForm.tsx';
import { LotForm } from './LotForm.tsx';
import { MotionEditor } from './MotionEditor.tsx';
import { NoteForm } from './NoteForm.tsx';
import type { Drafting, ItemKind } from './useItemDraft.ts';
import type { Putting } from './usePutting.tsx';

const words = chairWords.business;

/** What the parts that put items work with. */
export interface Presiding extends Chairing {
  putting: Putting;
  drafting: Drafting;
}

/** The next item. It can be typed while another is under way, so all its forms stay mounted. */
export function Business({ isWeighted, ...props }: Presiding & { isWeighted: boolean }): VNode {
  const { scene, putting, drafting } = props;
  const { kind, question, amends, agenda } = drafting.draft;
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    if (drafting.summons > 0)
      element.current?.querySelector<HTMLElement>(':scope > :not([hidden]) input')?.focus();
  }, [drafting.summons]);
  const hindrance = (): string | undefined => {
    if (scene.stage === 'convened') return words.unopened;
    const { isReady, itemsLeft } = scene.room?.status.seating ?? {};
    if (!scene.status && !(isReady && itemsLeft)) return words.unconnected;
    return isUnderWay(scene.floor) ? words.underWay : undefined;
  };
  const barred = hindrance();
  const kinds: ItemKind[] =
    scene.stage === 'convened'
      ? ['motion', 'election']
      : scene.status
        ? ['motion', 'election', 'hands', 'lot', 'note']
        : ['motion', 'election', 'lot'];
  const choose = (chosen: ItemKind): void => {
    const isYesNo = question.type === 'yesNo';
    const type = chosen === 'election' && isYesNo ? 'one' : chosen === 'motion' ? 'yesNo' : question.type;
    drafting.change({ kind: chosen, question: { ...question, type } });
  };
  const amended = scene.items.find(({ number }) => number === amends);
  const isWorded = kind !== 'lot' && kind !== 'note';
  const form = { ...props, barred: barred !== undefined };
  return (
    <section ref={element} class="card business" aria-label={words.name}>
      <h2>{words.name}</h2>
      <fieldset class="tabs" aria-label={words.kind}>
        {kinds.map((each) => (
          <button key={each} type="button" aria-pressed={each === kind} onClick={() => choose(each)}>
            {words.kinds[each]}
          </button>
        ))}
      </fieldset>
      {isWorded && amended && (
        <p>
          {chairWords.motion.amends(amended.number)} <bdi>{titleOf(amended)}</bdi>{' '}
          <button type="button" class="quiet" onClick={() => drafting.change({ amends: undefined })}>
            {chairWords.motion.ownMotion}
          </button>
        </p>
      )}
      {isWorded && agenda !== undefined && (
        <p>
          {chairWords.agenda.taken(agenda + 1)}{' '}
          <button type="button" class="quiet" onClick={drafting.clear}>
            {chairWords.agenda.putBack}
          </button>
        </p>
      )}
      {kind === 'hands' ? (
        <HandsForm {...form} />
      ) : (
        isWorded && <MotionEditor {...form} isWeighted={isWeighted} />
      )}
      <div hidden={kind !== 'lot'}>
        <LotForm {...form} />
      </div>
      <div hidden={kind !== 'note'}>
        <NoteForm {...props} />
      </div>
      {putting.fate('business')}
      {barred && kind !== 'note' && <p class="hint">{barred}</p>}
    </section>
  );
}

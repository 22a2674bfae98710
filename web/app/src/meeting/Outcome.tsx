import type { VNode } from 'preact';
import { accountOf, asRead } from '../result/account.tsx';
import { Questions } from '../result/Questions.tsx';
import { listOf } from '../ui/format.ts';
import { Name } from '../ui/Name.tsx';
import { Notice } from '../ui/Notice.tsx';
import { countWords } from '../words/count/index.ts';
import { changeWords } from '../words/index.ts';
import { meetingWords as words } from '../words/meeting/index.ts';
import { entrantOf } from './naming.ts';
import type { Item, Scene } from './scene.ts';
import { partsOfLine } from './wording.ts';

interface Props {
  scene: Scene;
  item: Item;
}

/** What anyone who reads the item's result must know. */
export function Doubts({ item: { isRegular, headcount, missed, kind } }: { item: Item }): VNode {
  const isVote = kind === 'motion' || kind === 'hands';
  return (
    <>
      {isRegular === false && (
        <Notice tone="error" title={words.irregular.title}>
          <p>{words.irregular.text}</p>
        </Notice>
      )}
      {isVote && headcount?.isQuorate === false && (
        <Notice tone="warning" title={words.inquorate.title}>
          <p>{words.inquorate.text}</p>
        </Notice>
      )}
      {kind === 'motion' && missed ? <p class="hint">{words.missed(missed)}</p> : null}
    </>
  );
}

/** How an item ended. */
export function Outcome({ scene, item }: Props): VNode {
  const { phase, form, tally, poll, seats, hands, lot } = item;
  if (phase !== 'settled') return <p class="empty">{unsettled(item)}</p>;
  if (item.kind === 'note')
    return (
      <p class={item.note === undefined ? 'muted' : 'prose'} dir="auto">
        {item.note ?? words.note.hidden}
      </p>
    );
  const [withheldFor, text] = [withheldBy(scene, item), hands && partsOfLine(hands.wording)[1]];
  return (
    <>
      <Doubts item={item} />
      <div class="result outcome">
        {form && tally && (
          <Questions
            {...{ form, tally }}
            {...(poll?.result && { poll: poll.result })}
            lots={poll?.result ? { network: scene.network, round: poll.result.lots.round } : 'seats'}
            heading={item.title}
          />
        )}
        {withheldFor !== undefined && (
          <Notice tone="warning" title={words.withheld.title}>
            <p>{words.withheld.text(withheldFor)}</p>
          </Notice>
        )}
        {lot && <Drawn winners={lot.winners} order={drawnOf(item, scene.names)} />}
        {text && <p dir="auto">{text}</p>}
        {hands && (
          <div class="card">
            <p class="figure">{words.hands[hands.isCarried ? 'carried' : 'lost']}</p>
            <p>{countsOf(hands)}</p>
          </div>
        )}
        {withheldFor === undefined && (
          <p class="counted-by">
            {
              words.countedBy[
                hands
                  ? 'chair'
                  : lot
                    ? seats
                      ? 'drawnByDevices'
                      : 'drawnByRelays'
                    : seats
                      ? 'devices'
                      : 'relays'
              ]
            }{' '}
            {tally?.leftOut && words.missing(tally.leftOut.ballots)}
          </p>
        )}
      </div>
    </>
  );
}

/** The outcome in a line, for the list of items. */
export function summaryOf(scene: Scene, item: Item): string {
  if (item.phase !== 'settled') return unsettled(item);
  if (item.kind === 'note') return item.note ?? words.note.hidden;
  const doubts = [
    item.isRegular === false && words.irregular.title,
    item.kind !== 'lot' && item.headcount?.isQuorate === false && words.inquorate.title,
  ];
  return [...doubts, ...findingsOf(scene, item)]
    .filter((text) => text !== false)
    .map((text) => (text.endsWith('.') ? text : `${text}.`))
    .join(' ');
}

function findingsOf(scene: Scene, item: Item): string[] {
  const { form, tally, poll, hands, lot } = item;
  if (hands) return [words.hands[hands.isCarried ? 'carried' : 'lost'], countsOf(hands)];
  if (lot) return [`${words.lot.drawn}: ${listOf(drawnOf(item, scene.names).slice(0, lot.winners))}`];
  if (!form || !tally) return [words.withheld.title];
  if (poll?.result?.isOpened === false && poll.result.voted > 0)
    return [changeWords.unopened.title(poll.result.minimum)];
  if (tally.ballots === 0) return [countWords.noBallots];
  return form.questions.flatMap((question, at) => {
    const result = tally.questions[at];
    if (result?.type !== 'count') return words.texts(result?.texts.length ?? 0);
    const { outcome, grounds } = accountOf(asRead(result.count, question), question.kind);
    return question.kind.type === 'yesNo' ? [outcome, ...grounds.slice(0, 1)] : outcome;
  });
}

function unsettled({ phase }: Item): string {
  return words.phases[phase === 'slow' || phase === 'overdue' || phase === 'settled' ? 'counting' : phase];
}

const countsOf = ({ counts }: NonNullable<Item['hands']>): string =>
  counts ? words.hands.counts(...counts) : words.hands.uncounted;

const drawnOf = ({ lot }: Item, names: string[]): string[] =>
  lot?.ranking?.map((at) => entrantOf(lot.entrants[at] ?? '', names)) ?? [];

/** The number of the item because of which this one stays sealed. */
function withheldBy({ items }: Scene, { seats }: Item): number | undefined {
  const inRoom = seats?.item.result?.withheldFor;
  const earlier = items.find(
    (other) => other.seats?.room.id === seats?.room.id && other.seats?.item.number === inRoom,
  );
  return inRoom === undefined ? undefined : (earlier?.number ?? inRoom);
}

function Drawn({ winners, order }: { winners: number; order: string[] }): VNode {
  const rows = order.map((entrant, place) => (
    <li key={entrant}>
      <span class="place">{place + 1}</span>
      <Name name={entrant} />
    </li>
  ));
  return (
    <>
      <ol class="rows names prominent" aria-label={words.lot.drawn}>
        {rows.slice(0, winners)}
      </ol>
      {rows.length > winners && (
        <details>
          <summary>{words.lot.rest}</summary>
          <ol class="rows names">{rows.slice(winners)}</ol>
        </details>
      )}
    </>
  );
}

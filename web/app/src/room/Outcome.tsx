import type { AgendaItem, ItemBusiness, ItemResult } from 'ostraka';
import type { VNode } from 'preact';
import { Name } from '../draw/NameList.tsx';
import { Questions } from '../result/Questions.tsx';
import { roomWords as words } from '../words/room.ts';

/** How an item ended. A seat may pass its own certificate, which it has before the log does. */
export function Outcome({
  item,
  result = item.result,
}: {
  item: AgendaItem;
  result?: ItemResult | undefined;
}): VNode {
  const { business, fate, seats, quorum } = item;
  if (!result) return <p class="empty">{fate !== 'settled' && words.fates[fate]}</p>;
  const { tally, ranking, signers } = result;
  return (
    <div class="result outcome">
      {business.type === 'motion' && tally && (
        <Questions form={business.form} tally={tally} lots="seats" heading={words.title(item)} />
      )}
      {business.type === 'lot' && ranking && <Drawn lot={business} ranking={ranking} />}
      <p class="signed">
        <strong>{words.signed(signers.length, seats.length)}.</strong> {words.needed(quorum)}{' '}
        {tally && tally.ballots < seats.length && words.missing(seats.length - tally.ballots)}
      </p>
    </div>
  );
}

function Drawn({ lot, ranking }: { lot: ItemBusiness & { type: 'lot' }; ranking: number[] }): VNode {
  const rows = ranking.map((entrant, place) => (
    <li key={entrant}>
      <span class="place">{place + 1}</span>
      <Name name={lot.entrants[entrant]} />
    </li>
  ));
  return (
    <>
      <ol class="rows names prominent" aria-label={words.lot.drawn}>
        {rows.slice(0, lot.winners)}
      </ol>
      {rows.length > lot.winners && (
        <details>
          <summary>{words.lot.rest}</summary>
          <ol class="rows names">{rows.slice(lot.winners)}</ol>
        </details>
      )}
    </>
  );
}

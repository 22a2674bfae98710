import { proxy } from 'comlink';
import type { BeaconState } from 'ostraka';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { Connected } from '../Connected.tsx';
import { FactList } from '../ui/Facts.tsx';
import { Screen } from '../ui/Screen.tsx';
import { beaconWords as words } from '../words/beacon.ts';
import type { BeaconInfo } from '../worker/beacon.ts';
import { Alarms } from './Alarms.tsx';
import { LatencyChart } from './LatencyChart.tsx';
import { Latest } from './Latest.tsx';
import { Lookup } from './Lookup.tsx';
import { RecentRounds } from './RecentRounds.tsx';
import { RelayTable } from './RelayTable.tsx';
import { type BeaconPlace, beaconHref } from './route.ts';

export function BeaconPage({ place }: { place: BeaconPlace }): VNode {
  return (
    <Connected open={(backend, from, onTrouble) => backend.connectBeacon(place.network, from, onTrouble)}>
      {(backend, info) => <Dashboard backend={backend} info={info} place={place} />}
    </Connected>
  );
}

function Dashboard({
  backend,
  info,
  place,
}: {
  backend: Backend;
  info: BeaconInfo;
  place: BeaconPlace;
}): VNode {
  const [state, setState] = useState<BeaconState>();
  useEffect(() => void backend.monitor(proxy(setState)), [backend]);
  const { rounds = [], relays = [] } = state ?? {};
  const nameOf = (id: number): string => relays.find((relay) => relay.id === id)?.name ?? `${id}`;
  const hrefOf = (round: number | undefined): string => beaconHref({ network: place.network, round });
  const lookup = (
    <Lookup
      backend={backend}
      round={place.round}
      latest={rounds[0]?.round}
      info={info}
      nameOf={nameOf}
      hrefOf={hrefOf}
    />
  );
  return (
    <div class="dashboard">
      <Screen title={words.title}>
        <p class="muted">{words.what(info.period)}</p>
        {state && <Alarms state={state} nameOf={nameOf} />}
        {place.round !== undefined && lookup}
        <div class="panes">
          <Latest state={state} info={info} nameOf={nameOf} />
          <LatencyChart rounds={rounds} />
          <RelayTable relays={relays} latest={rounds[0]} />
          <RecentRounds rounds={rounds} hrefOf={hrefOf} />
        </div>
        {place.round === undefined && lookup}
        <FactList facts={[[words.network.id, info.network]]} />
        <p class="hint">
          {place.network ? (
            words.network.fromLink
          ) : (
            <>
              {words.network.fromHost}{' '}
              <a href={beaconHref({ ...place, network: info.network })}>{words.network.pin}</a>
            </>
          )}
        </p>
      </Screen>
    </div>
  );
}

import type { BeaconState } from 'ostraka';
import type { VNode } from 'preact';
import { Notice } from '../ui/Notice.tsx';
import { beaconWords } from '../words/beacon.ts';

const words = beaconWords.alarms;

/** What is wrong. Counts that keep changing are hidden from screen readers, which would repeat the alert. */
export function Alarms({ state, nameOf }: { state: BeaconState; nameOf: (id: number) => string }): VNode {
  const { relays, rounds, stalled, silence, conflict } = state;
  const down = relays.filter((relay) => relay.state === 'down').map((relay) => relay.name);
  const isCutOff = relays.every((relay) => relay.state === 'down' || relay.state === 'unwatched');
  return (
    <>
      {conflict && (
        <Notice tone="error" title={words.conflict.title(conflict.round)}>
          <p>{words.conflict.text(conflict.relays.map(nameOf))}</p>
        </Notice>
      )}
      {isCutOff && (
        <Notice tone="error" title={words.cutOff.title}>
          <p>{words.cutOff.text}</p>
        </Notice>
      )}
      {stalled && !isCutOff && (
        <Notice tone="error" title={words.stall.title}>
          <p>
            <span aria-hidden="true">{words.stall.silence(silence)} </span>
            {words.stall.text(rounds[0]?.round, down)}
          </p>
        </Notice>
      )}
      {relays.map(
        ({ id, name, falseProofs }) =>
          falseProofs && (
            <Notice key={id} tone="error" title={words.lie.title(name)}>
              <p>
                <span aria-hidden="true">{words.lie.last(falseProofs)} </span>
                {words.lie.text}
              </p>
            </Notice>
          ),
      )}
    </>
  );
}

import type { RoomStatus } from 'ostraka';
import type { ComponentChildren, VNode } from 'preact';
import { Meter } from '../ui/Meter.tsx';
import { roomWords } from '../words/index.ts';
import type { Scene } from './scene.ts';

const words = roomWords.presence;
/** Above this many, the names are set smaller. */
const CROWD = 24;
const ALPHABET = new Intl.Collator(undefined, { numeric: true });

/** Those who have checked in since the seating, and have no seat. */
export function latecomers({ present, seating }: RoomStatus): number[] {
  return present.filter((member) => !seating?.seats.includes(member));
}

/** Every seat casts a ballot, so the seating's last count tells how many are still here. Too few cannot be reseated. */
function shouldReseat({ agenda, seating }: RoomStatus, minSeats: number): boolean {
  const last = agenda.slice(seating?.item).findLast((item) => item.result?.tally);
  return last !== undefined && last.result?.tally?.ballots === last.quorum && last.quorum >= minSeats;
}

/** Who has answered the roll call, or else who is seated. */
export function Presence({ scene, children }: { scene: Scene; children?: ComponentChildren }): VNode {
  const { status, limits, names } = scene;
  const { isCalled, present, seating, members } = status;
  const here = isCalled || !seating ? present : seating.seats;
  const waiting = latecomers(status);
  return (
    <section class="card presence" aria-label={words.name}>
      <p class="figure" role="status">
        {(isCalled ? words.checkedIn : words.seated)(here.length, members)}
      </p>
      <Meter share={here.length / members} />
      {seating && (
        <p class="muted">
          {isCalled
            ? `${words.called} ${words.answered(present.length - waiting.length, seating.seats.length, seating.quorum)}`
            : words.mustStay(seating.quorum)}
        </p>
      )}
      {!isCalled && shouldReseat(status, limits.minSeats) && <p class="blank">{words.noneToSpare}</p>}
      {isCalled && here.length < limits.minSeats && <p>{words.tooFew(limits.minSeats, here.length)}</p>}
      <Members members={here} names={names} />
      {!isCalled && waiting.length > 0 && (
        <>
          <h3>{words.waiting(waiting.length)}</h3>
          <Members members={waiting} names={names} />
        </>
      )}
      {children}
    </section>
  );
}

/** In the order of the names, since the numbers mean nothing to those who have names. */
export function inOrder(members: number[], names: string[]): number[] {
  return members.toSorted((a, b) => ALPHABET.compare(names[a] ?? '', names[b] ?? '') || a - b);
}

export function Members({ members, names }: { members: number[]; names: string[] }): VNode {
  const isCrowd = members.length > CROWD;
  return (
    <ul class={isCrowd ? 'chips crowd' : 'chips'}>
      {inOrder(members, names).map((member) => (
        <li key={member}>
          <bdi>{isCrowd ? (names[member] ?? member + 1) : roomWords.member(member, names)}</bdi>
        </li>
      ))}
    </ul>
  );
}

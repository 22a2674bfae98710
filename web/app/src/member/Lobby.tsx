import type { VNode } from 'preact';
import { useLasting } from '../meeting/useClock.ts';
import { sentence } from '../ui/format.ts';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Screen } from '../ui/Screen.tsx';
import { Privacy } from '../voter/Privacy.tsx';
import { meetingWords, memberWords as words } from '../words/meeting/index.ts';
import { CHECK_IN_MILLIS } from './Arrival.tsx';
import type { Attending } from './attending.ts';

/** A device without a seat in a room that stands alone: why not, and what comes next. */
export function Lobby(props: Attending): VNode {
  const { attendee } = props;
  const { title: context, isCalled, seating, present, members } = attendee.room;
  if (attendee.attendance !== 'present') return <CheckingIn {...props} />;
  if (seating && !isCalled) {
    const { title, text } = seating.seats.includes(attendee.member) ? words.seatElsewhere : words.late;
    return (
      <Screen title={title} context={context} tone="warning">
        <p class="lead">{text}</p>
      </Screen>
    );
  }
  return (
    <Screen title={words.present.title} context={context}>
      <p class="lead">{words.present.text}</p>
      <p role="status">{meetingWords.headcount.present(present.length, members)}</p>
      <Notice>
        <p>{words.keepOpen}</p>
      </Notice>
      <Privacy {...words.privacy} />
    </Screen>
  );
}

function CheckingIn({ attendee: { room, refusal } }: Attending): VNode {
  const isSlow = useLasting(true, CHECK_IN_MILLIS);
  const { title, text, slow, refused, advice } = words.checkingIn;
  return (
    <Screen title={refusal ? refused : title} context={room.title}>
      {refusal || isSlow ? (
        <Notice tone="error">
          <p>{refusal ? `${sentence(refusal)} ${advice}` : slow}</p>
        </Notice>
      ) : (
        <Busy>{text}</Busy>
      )}
    </Screen>
  );
}

export function TakeOver({ backend, attendee }: Attending): VNode {
  const { text, enter, spent } = words.elsewhere;
  return (
    <>
      <p>{text}</p>
      {attendee.canTakeOver ? (
        <button type="button" class="primary" onClick={() => backend.takeOver()}>
          {enter}
        </button>
      ) : (
        <p>{spent}</p>
      )}
    </>
  );
}

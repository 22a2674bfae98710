import type { Participation } from 'ostraka';
import type { VNode } from 'preact';
import type { Scene } from '../meeting/scene.ts';
import { useLasting } from '../meeting/useClock.ts';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import { meetingWords, memberWords as words } from '../words/meeting/index.ts';

export const CHECK_IN_MILLIS = 15_000;

interface Props {
  scene: Scene;
  own: Participation;
  /** Whether a vote is open that was put without this device. */
  isLate: boolean;
  checkIn: () => Promise<void>;
}

/** Where a member stands when there is nothing to choose. Nothing is logged until a person presses. */
export function Arrival({ scene, own, isLate, checkIn }: Props): VNode {
  const [{ title: context, stage }, { presence }] = [scene, own];
  const { busy, failure, run } = useAction();
  const isSlow = useLasting(busy, CHECK_IN_MILLIS);
  const proxies = <OwnProxies scene={scene} own={own} />;
  if (stage === 'adjourned')
    return (
      <Screen title={meetingWords.floor.adjourned.title} context={context}>
        <p class="lead">{words.ended}</p>
      </Screen>
    );
  if (stage === 'convened' || presence === 'outsider' || presence === 'here') {
    const { title, text } =
      stage === 'convened' ? words.early : presence === 'here' ? words.present : words.outsider;
    return (
      <Screen
        title={title}
        context={context}
        {...(stage === 'open' && presence === 'outsider' && { tone: 'warning' })}
      >
        <p class="lead">{isLate && presence === 'here' ? words.present.late : text}</p>
        {proxies}
      </Screen>
    );
  }
  const { title, text } = presence === 'absent' ? words.door : words[presence];
  return (
    <Screen
      title={title}
      context={context}
      {...((presence === 'elsewhere' || presence === 'markedOut') && { tone: 'warning' })}
    >
      <p class="lead">{text}</p>
      {proxies}
      <Refused title={words.checkingIn.refused} failure={failure} />
      {busy && <Busy>{isSlow ? words.checkingIn.slow : words.checkingIn.text}</Busy>}
      <div class="actions">
        <button type="button" class="primary" aria-disabled={busy} onClick={() => run(checkIn)}>
          {presence === 'elsewhere' ? words.elsewhere.enter : words.door.enter}
        </button>
      </div>
    </Screen>
  );
}

/** The proxies that the member holds, and the one that they have given. */
export function OwnProxies({
  scene: { status },
  own: { held, holder, lacksKeys },
}: Pick<Props, 'scene' | 'own'>): VNode {
  const isWeighted = status?.arrangements?.isWeighted;
  const givers = held.map(({ name, weight }) => (isWeighted ? words.proxies.weighed(name, weight) : name));
  return (
    <div role="status">
      {holder !== undefined && (
        <Notice title={words.proxies.given(holder)}>
          <p>{words.proxies.ends}</p>
        </Notice>
      )}
      {held.length > 0 && (
        <Notice title={words.proxies.held(givers)}>{lacksKeys && <p>{words.proxies.adding}</p>}</Notice>
      )}
    </div>
  );
}

import type { VNode } from 'preact';
import { Result } from '../result/Result.tsx';
import { Turnout } from '../result/Turnout.tsx';
import type { Issued } from '../storage/organiser.ts';
import { pageAddress } from '../ui/address.ts';
import { Fingerprint } from '../ui/Fingerprint.tsx';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Screen } from '../ui/Screen.tsx';
import type { Go } from '../ui/usePlace.ts';
import { usePoll } from '../ui/usePoll.ts';
import { useTask } from '../ui/useTask.ts';
import { electionWords, mailWords, pollWords, sharedWords } from '../words/organiser/index.ts';
import { Announcement } from './Announcement.tsx';
import type { IssuedPageProps } from './context.ts';
import { Deadline } from './Deadline.tsx';
import { Duplicate } from './Duplicate.tsx';
import { type Draft, placeOf } from './draft.ts';
import { LinkRow } from './LinkRow.tsx';
import { Opening } from './Opening.tsx';
import { OwnOfficials, OwnProposals } from './OwnBoard.tsx';
import { OwnTrouble } from './OwnTrouble.tsx';
import { Reminders } from './Reminders.tsx';
import { RollSection } from './RollSection.tsx';
import { Runoff } from './Runoff.tsx';
import { Traced } from './Traced.tsx';
import { useOrders } from './useOrders.tsx';
import { useOwnBoard } from './useOwnBoard.ts';

const words = pollWords.page;

interface Props extends IssuedPageProps {
  /** Its register, if it has one that this browser keeps. */
  register: Issued | undefined;
  go: Go;
}

/** A poll, which is published first if it has not been. Its links show even while the relays cannot be reached. */
export function PollPage({ context, issued, onChanged, onDiscarded, register, go }: Props): VNode {
  const { backend } = context;
  const { status, trouble } = usePoll(backend, issued.id);
  const orders = useOrders(context, issued);
  const board = useOwnBoard(context, issued, status?.board !== undefined, orders.busy);
  const fragment = useTask(() => backend.publicFragment('poll', issued.id), [issued.id]).value;

  if (!issued.opened) {
    const onReplanned = (draft: Draft['id']): void => go(placeOf(draft), 'replace');
    return <Opening {...{ context, issued, trouble, onDiscarded, onReplanned }} onOpened={onChanged} />;
  }
  const own = { context, issued, onChanged };
  const { runoffOf } = issued;
  const rounds = register?.isForRounds ? register : undefined;
  const hasOwnList = !issued.register || rounds !== undefined;
  const isOpen = status?.stage === 'open' || status?.stage === 'scheduled';
  const isOver = status ? !isOpen : issued.end !== undefined;
  const isMailing = isOpen && issued.isMailed && issued.hasLinks && !status.isBrief;
  const reminders = isMailing && issued.letter && <Reminders context={context} status={status} />;
  return (
    <Screen title={issued.title}>
      <OwnTrouble kind={issued.kind} trouble={trouble} />
      {orders.fate('top')}
      {isMailing && issued.awaitsSend && hasOwnList && !runoffOf && (
        <Notice title={words.unsent}>
          <p>{mailWords.readFirst}</p>
        </Notice>
      )}
      {isOpen && runoffOf && !issued.isMailed && !status.isBrief && (
        <Notice>
          <p>{electionWords.runoff.untold}</p>
        </Notice>
      )}
      {!status && !trouble && <Busy>{words.loading}</Busy>}
      {status && (
        <Turnout status={status}>
          <Deadline orders={orders} status={status} />
        </Turnout>
      )}
      {board && <OwnProposals board={board} onChanged={onChanged} />}
      {runoffOf && (
        <button type="button" class="quiet" onClick={() => go(runoffOf)}>
          {electionWords.runoff.earlier}
        </button>
      )}
      {(status?.stage === 'closed' || status?.stage === 'cancelled') && (
        <Runoff {...{ context, status, go }} />
      )}
      {status && <Fingerprint backend={backend} status={status} hint={words.fingerprint} />}
      {status?.stage === 'closed' && (
        <Result
          backend={backend}
          network={context.owner.network}
          status={status}
          nameTraced={(keys) => <Traced context={context} issued={issued} keys={keys} />}
        />
      )}
      {isMailing && rounds && runoffOf && (
        <Announcement {...own} areLinksUnsent={false} told={electionWords.runoff.told} />
      )}
      {!hasOwnList ? (
        <>
          {isMailing && <Announcement {...own} areLinksUnsent={register?.awaitsSend ?? false} />}
          {reminders}
          <section>
            <h2>{sharedWords.voters.title}</h2>
            <p>
              {words.registerLinks}
              {!issued.isMailed && ` ${words.sendAgain}`}
            </p>
            {register && (
              <button type="button" onClick={() => go(register.id)}>
                {words.toRegister}
              </button>
            )}
          </section>
        </>
      ) : (
        <RollSection
          {...own}
          {...(rounds && { issued: rounds, round: issued })}
          kind="poll"
          reach={isOpen && status.version > 1 ? status.roll : undefined}
          {...{ isOver, reminders, board }}
        />
      )}
      {board && <OwnOfficials board={board} />}
      <section>
        <h2>{words.results.title}</h2>
        <p>
          {words.results.text}
          {issued.isMailed && !isOver && ` ${words.results.lost}`}
        </p>
        {fragment && (
          <LinkRow
            label={sharedWords.anyone}
            name={words.results.title}
            link={`${pageAddress()}#${fragment}`}
          />
        )}
      </section>
      {status && <Duplicate {...{ context, status, go }} />}
    </Screen>
  );
}

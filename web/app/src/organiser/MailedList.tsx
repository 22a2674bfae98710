import type { PersonalLink } from 'ostraka';
import type { VNode } from 'preact';
import { forgetLinks } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { plural } from '../ui/format.ts';
import { Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import { useTask } from '../ui/useTask.ts';
import { linkWords } from '../words/links.ts';
import type { Listed } from '../worker/organiser-service.ts';
import { Backup } from './Backup.tsx';
import type { IssuedProps } from './context.ts';
import { LinkPages } from './LinkPages.tsx';
import { printSlips } from './PrintSlips.tsx';
import type { Deliveries } from './useDeliveries.ts';
import { saveLinks } from './VoterLinks.tsx';

interface Props extends IssuedProps {
  kind: 'poll' | 'register';
  deliveries: Deliveries;
  /** Whether a poll's voting has ended. */
  isOver: boolean;
  /** What stands above the list, and what goes with each person. */
  above: VNode;
  more: ((person: Listed) => VNode) | undefined;
}

/** The people of a list whose links the mailer makes. This browser has only the links of those with no address. */
export function MailedList({
  context,
  issued,
  onChanged,
  kind,
  deliveries,
  isOver,
  above,
  more,
}: Props): VNode {
  const { service, owner } = context;
  const action = useAction();
  const cards = useTask(() => service.census(issued.id), [context, issued]).value?.ownLinks ?? 0;
  const print = (links: PersonalLink[]): Promise<void> => printSlips(context, issued, links);
  const resend = (key: string): Promise<void> => service.mail.resend(issued.id, key).then(deliveries.refresh);

  if (!issued.hasLinks) return <p class="empty">{linkWords[kind].deleted}</p>;
  return (
    <>
      <p>
        You hold no link that is mailed, so you cannot vote with one or look up who has voted.
        {isOver && ' The mail service erases its links and addresses once voting has ended.'}
      </p>
      {!issued.isBackedUp && !isOver && (
        <details class="notice warning">
          <summary>Make a backup of this list</summary>
          <p>
            Only this browser knows which link is whose. Without that, mailed links still vote, but you cannot
            send, add, replace or remove one{kind === 'register' && ', or hold another poll'}.
          </p>
          <Backup key={issued.revision} context={context} />
        </details>
      )}
      {cards > 0 && !isOver && (
        <Notice title={`${plural(cards, 'person needs', 'people need')} a card from you`}>
          <p>
            You made the links of those with no address, and their pages say so. Whoever keeps such a link can
            vote with it and see whether it has voted, so hand each card over privately.
          </p>
          <div class="actions">
            {' '}
            <button
              type="button"
              aria-disabled={action.busy}
              onClick={() => action.run(async () => print(await service.allLinks(issued.id)))}
            >
              Print {plural(cards, 'card')}
            </button>
            <button
              type="button"
              aria-disabled={action.busy}
              onClick={() => action.run(() => saveLinks(context, issued))}
            >
              Download as CSV
            </button>
          </div>
        </Notice>
      )}
      <Refused title="That did not work" failure={action.failure} />
      {above}
      <LinkPages
        {...{ context, issued, kind, more }}
        counts={deliveries.counts}
        actions={isOver ? undefined : { resend, print: (person) => print([person]) }}
      />
      {isOver && (
        <Confirm
          label="Delete the list from this browser"
          question="Delete the list?"
          yes="Delete the list"
          onConfirm={() => action.run(() => forgetLinks(owner, issued.id).then(onChanged))}
        >
          Its names, addresses and cards go. The result stays. Copies in backups stay until you delete them
          too.
        </Confirm>
      )}
    </>
  );
}

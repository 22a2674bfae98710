import type { VNode } from 'preact';
import { MotionEditor } from '../chair/MotionEditor.tsx';
import { Minutes } from '../register/Minutes.tsx';
import { PollFloor } from '../register/PollFloor.tsx';
import { PollLinks } from '../register/PollLinks.tsx';
import { useRegister } from '../register/useRegister.ts';
import { Turnout } from '../result/Turnout.tsx';
import { figure, plural } from '../ui/format.ts';
import { Trouble } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { usePoll } from '../ui/usePoll.ts';
import { useTask } from '../ui/useTask.ts';
import type { IssuedPageProps, OrganiserContext } from './context.ts';
import { Deadline } from './Deadline.tsx';
import { FirstCopy } from './FirstCopy.tsx';
import { motionsOnFloor } from './floor.ts';
import { AddMembers, ChangeMember } from './MemberChanges.tsx';
import { Opening } from './Opening.tsx';
import { ProjectorLink } from './ProjectorLink.tsx';
import { type Orders, useOrders } from './useOrders.tsx';
import { VoterLinks } from './VoterLinks.tsx';

interface Props extends IssuedPageProps {
  onNewPoll: () => void;
  onPoll: (poll: string) => void;
}

/** A register's members and polls, and the chair's table in a large meeting. */
export function RegisterPage({ context, issued, onChanged, onDiscarded, onNewPoll, onPoll }: Props): VNode {
  const { backend, service, owner } = context;
  const { status, polls, trouble, skew } = useRegister(backend, issued.id);
  const orders = useOrders(context, issued);
  const absent = useTask(
    async () => new Set(status?.isEnrolled ? await service.unenrolled(issued.id) : []),
    [issued, status?.enrolments],
  ).value;

  if (!issued.opened) return <Opening {...{ context, issued, trouble, onDiscarded }} onOpened={onChanged} />;
  if (issued.awaitsCopy) return <FirstCopy context={context} title={issued.title} onDone={onChanged} />;
  const own = { context, issued, onChanged };
  const motions = motionsOnFloor(polls, Date.now() + skew);
  const isUnderWay = motions.some(({ stage }) => stage === 'open');
  return (
    <Screen title={issued.title} context={`A register of ${plural(issued.voters, 'member')}`}>
      <Trouble trouble={trouble} />
      {orders.fate('top')}
      {motions.map(({ id }) => (
        <Floor key={id} context={context} orders={orders} poll={id} skew={skew} />
      ))}
      <section class="card business" aria-label="Next vote">
        <div class="heading">
          <h2>Put a motion</h2>
          <button type="button" class="quiet" onClick={onNewPoll}>
            Create a longer poll instead
          </button>
        </div>
        <MotionEditor
          context={context}
          issued={issued}
          leastMillis={30_000}
          barred={orders.busy}
          run={(task) =>
            orders.run('business', (give) =>
              task(async (terms) =>
                give({ type: 'put', poll: await service.createFor(issued.id, terms) }, 'put the motion'),
              ),
            )
          }
        />
        {orders.fate('business')}
        {isUnderWay && !orders.busy && (
          <p class="hint">
            A motion is still open. Let it close first, so that members have one thing before them.
          </p>
        )}
      </section>
      <PollLinks polls={polls} onChoose={onPoll} />
      <section>
        <h2>Members’ links</h2>
        {status?.isEnrolled && absent && (
          <p role="status">
            <strong>
              {figure(issued.voters - absent.size)} of {figure(issued.voters)} have enrolled.
            </strong>{' '}
            A poll is for those who have when it is created.
          </p>
        )}
        <AddMembers {...own} />
        <VoterLinks
          {...{ context, issued }}
          kind="register"
          more={(member) => (
            <ChangeMember
              {...own}
              member={member}
              note={absent?.has(member.number) ? ' (not enrolled yet)' : ''}
            />
          )}
        />
      </section>
      <section>
        <h2>Projector</h2>
        <p>The public link shows a code to scan, the countdown and each result. It cannot vote.</p>
        <ProjectorLink context={context} issued={issued} />
      </section>
      {status && <Minutes backend={backend} network={owner.network} status={status} />}
    </Screen>
  );
}

interface FloorProps {
  context: OrganiserContext;
  orders: Orders;
  poll: string;
  skew: number;
}

function Floor({ context, orders, poll, skew }: FloorProps): VNode | null {
  const { status } = usePoll(context.backend, poll);
  if (!status) return null;
  return (
    <PollFloor backend={context.backend} network={context.owner.network} status={status} skew={skew}>
      <Turnout status={status}>
        <Deadline orders={orders} status={status} />
      </Turnout>
    </PollFloor>
  );
}

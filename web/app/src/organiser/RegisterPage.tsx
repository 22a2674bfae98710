import type { VNode } from 'preact';
import { MotionEditor } from '../chair/MotionEditor.tsx';
import { Minutes } from '../register/Minutes.tsx';
import { PollFloor } from '../register/PollFloor.tsx';
import { PollLinks } from '../register/PollLinks.tsx';
import { useRegister } from '../register/useRegister.ts';
import { Turnout } from '../result/Turnout.tsx';
import { forgetIssued } from '../storage/organiser.ts';
import { figure, plural } from '../ui/format.ts';
import { Busy } from '../ui/Notice.tsx';
import { Refused, Trouble } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import { usePoll } from '../ui/usePoll.ts';
import { useTask } from '../ui/useTask.ts';
import { Deadline } from './Deadline.tsx';
import { AddMembers, ChangeMember } from './MemberChanges.tsx';
import { Opening } from './Opening.tsx';
import type { IssuedPageProps, Office } from './office.ts';
import { ProjectorLink } from './ProjectorLink.tsx';
import { VoterLinks } from './VoterLinks.tsx';

interface Props extends IssuedPageProps {
  onNewPoll: () => void;
  onPoll: (poll: string) => void;
}

/** A register's members and polls, and the chair's table in a large meeting. */
export function RegisterPage({ office, issued, onChanged, onDiscarded, onNewPoll, onPoll }: Props): VNode {
  const { backend, desk, owner } = office;
  const { status, polls, current, trouble, skew } = useRegister(backend, issued.id);
  const putting = useAction();
  const absent = useTask(
    async () => new Set(status?.isEnrolled ? await desk.unenrolled(issued.id) : []),
    [issued, status?.enrolments],
  ).value;

  if (!issued.opened)
    return <Opening {...{ office, issued, trouble, onDiscarded }} kind="register" onOpened={onChanged} />;
  const own = { office, issued, onChanged };
  const motion = current?.isBrief ? current : undefined;
  const isUnderWay = motion?.stage === 'open';
  return (
    <Screen title={issued.title} context={`A register of ${plural(issued.voters, 'member')}`}>
      <Trouble trouble={trouble} />
      {motion && <Floor key={motion.id} office={office} poll={motion.id} skew={skew} />}
      <section class="card business" aria-label="Next vote">
        <div class="heading">
          <h2>Put a motion</h2>
          <button type="button" class="quiet" onClick={onNewPoll}>
            Create a longer poll instead
          </button>
        </div>
        <MotionEditor
          limits={office.limits}
          leastMillis={30_000}
          barred={putting.busy}
          run={(task) =>
            putting.run(() =>
              task(async (terms) => {
                const id = await desk.createFor(issued.id, terms);
                await desk.open(id).catch(async (error: unknown) => {
                  await forgetIssued(owner, id);
                  throw error;
                });
                onChanged();
              }),
            )
          }
        />
        {putting.busy && <Busy>Telling the relays…</Busy>}
        {isUnderWay && !putting.busy && (
          <p class="hint">Members’ pages turn to the newest motion, so let this one close first.</p>
        )}
        <Refused title="The motion was not put" failure={putting.failure} />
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
          {...{ office, issued }}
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
        <ProjectorLink office={office} issued={issued} />
      </section>
      {status && <Minutes backend={backend} network={owner.network} status={status} />}
    </Screen>
  );
}

function Floor({ office, poll, skew }: { office: Office; poll: string; skew: number }): VNode | null {
  const { status } = usePoll(office.backend, poll);
  if (!status) return null;
  return (
    <PollFloor backend={office.backend} network={office.owner.network} status={status} skew={skew}>
      <Turnout status={status}>
        <Deadline office={office} status={status} />
      </Turnout>
    </PollFloor>
  );
}

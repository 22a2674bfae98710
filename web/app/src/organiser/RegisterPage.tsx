import type { VNode } from 'preact';
import { MeetingLinks } from '../register/MeetingLinks.tsx';
import { Minutes } from '../register/Minutes.tsx';
import { PollLinks } from '../register/PollLinks.tsx';
import { useRegister } from '../register/useRegister.ts';
import { loadIssued } from '../storage/organiser.ts';
import { Refused } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import { chairWords, editorWords, rosterWords, sharedWords } from '../words/organiser/index.ts';
import type { IssuedPageProps } from './context.ts';
import { DeleteRegister } from './DeleteRegister.tsx';
import { FirstCopy } from './FirstCopy.tsx';
import { Members } from './Members.tsx';
import { Opening } from './Opening.tsx';
import { OwnTrouble } from './OwnTrouble.tsx';
import { ProjectorLink } from './ProjectorLink.tsx';
import { useOrders } from './useOrders.tsx';

const words = rosterWords.page;

interface Props extends IssuedPageProps {
  onDeleted: () => void;
  onPoll: (poll: string) => void;
  go: (place: string) => void;
}

/** A register's members, with its polls and meetings. */
export function RegisterPage({
  context,
  issued,
  onChanged,
  onDiscarded,
  onDeleted,
  onPoll,
  go,
}: Props): VNode {
  const { backend, service, owner } = context;
  const { status, polls, trouble } = useRegister(backend, issued.id);
  const [orders, finding] = [useOrders(context, issued), useAction()];
  if (!issued.opened) return <Opening {...{ context, issued, trouble, onDiscarded }} onOpened={onChanged} />;
  const own = { context, issued, onChanged };
  if (issued.awaitsCopy) return <FirstCopy {...own} />;
  const showMeeting = async (id: string): Promise<void> => {
    if (!(await loadIssued(owner, id))) await service.meetings.adopt(issued.id, id, issued.convener);
    go(id);
  };
  return (
    <Screen title={issued.title} context={words.context(issued.voters)}>
      <OwnTrouble kind={issued.kind} trouble={trouble} />
      {orders.fate('top')}
      <div class="actions">
        <button type="button" onClick={() => go(`new/${issued.id}`)}>
          {editorWords.page.title}
        </button>
        <button type="button" onClick={() => go(`meeting/${issued.id}`)}>
          {chairWords.editor.title}
        </button>
      </div>
      <MeetingLinks meetings={status?.meetings ?? []} onChoose={(id) => finding.run(() => showMeeting(id))} />
      <Refused title={sharedWords.failed} failure={finding.failure} />
      <PollLinks polls={polls} onChoose={onPoll} />
      <Members {...own} status={status} isOrdering={orders.busy} />
      <section>
        <h2>{sharedWords.projector}</h2>
        <p>{words.projector}</p>
        <ProjectorLink context={context} kind="register" id={issued.id} />
      </section>
      {status && <Minutes backend={backend} network={owner.network} status={status} />}
      <DeleteRegister {...{ context, issued, onDeleted }} />
    </Screen>
  );
}

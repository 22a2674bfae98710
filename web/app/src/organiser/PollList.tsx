import type { VNode } from 'preact';
import { DrawList } from '../draw/DrawList.tsx';
import { type DrawRecord, forgetOrganiser, type Issued, type PollState } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { moment, plural } from '../ui/format.ts';
import { Refused, Trouble } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import { drawWords } from '../words/draw.ts';
import { Backup } from './Backup.tsx';
import type { OrganiserContext } from './context.ts';
import { type Draft, placeOf } from './draft.ts';
import { usePollStates } from './usePollStates.ts';

interface Props {
  context: OrganiserContext;
  issued: Issued[];
  draws: DrawRecord[];
  drafts: Draft[];
  go: (place: string) => void;
  onChanged: () => void;
}

export function PollList({ context, issued, draws, drafts, go, onChanged }: Props): VNode {
  const { states, trouble } = usePollStates(context, issued, onChanged);
  const all = (wanted: Issued['kind']): Issued[] => issued.filter(({ kind }) => kind === wanted);
  const [polls, rooms, registers] = [all('poll'), all('meeting'), all('register')];
  const isAnyMailed = issued.some(({ isMailed }) => isMailed);
  const forgetting = useAction();
  const forget = async (): Promise<void> => {
    await forgetOrganiser(context.owner);
    location.replace('#');
  };
  return (
    <Screen title="Your polls">
      <div class="actions">
        <button type="button" class="primary" onClick={() => go('new')}>
          New poll
        </button>
        <button type="button" onClick={() => go('meeting')}>
          New meeting
        </button>
        <button type="button" onClick={() => go('register')}>
          New register
        </button>
        <button type="button" onClick={() => go('draw')}>
          {drawWords.kept.create}
        </button>
      </div>
      <Trouble trouble={trouble} />
      {drafts.length > 0 && <DraftList drafts={drafts} go={go} />}
      {registers.length > 0 && (
        <section>
          <h2>Your registers</h2>
          <IssuedList issued={registers} person="member" go={go} />
        </section>
      )}
      {registers.length + drafts.length > 0 && <h2>Polls and motions</h2>}
      {polls.length === 0 ? (
        <p class="empty">You have not created a poll in this browser yet.</p>
      ) : (
        <IssuedList issued={polls} person="voter" states={states} go={go} />
      )}
      {rooms.length > 0 && (
        <section>
          <h2>Your meetings</h2>
          <IssuedList issued={rooms} person="member" go={go} />
        </section>
      )}
      <DrawList draws={draws} go={go} />
      <p class="muted">
        Your organiser link, your draws, polls and meetings, your lists and the links that you made are kept
        in this browser. Anyone who uses it can reach them.
        {isAnyMailed && ' The mail service has the names, addresses and links of those whom it mails.'}
      </p>
      <details>
        <summary>Make a backup</summary>
        <Backup context={context} />
      </details>
      <Confirm
        label="Remove everything from this browser"
        question="Remove everything?"
        yes="Remove everything"
        onConfirm={() => forgetting.run(forget)}
      >
        Your drafts, your lists of polls, meetings and draws and all names and links will be deleted for good.
        The polls go on until their deadlines, and links that you have sent still work. You will not be able
        to chair a meeting that is under way.
        {registers.some(({ isMailed }) => isMailed) &&
          ' The mail service keeps a register’s names and addresses until you delete it on its own page.'}
      </Confirm>
      <Refused title="Nothing was removed" failure={forgetting.failure} />
    </Screen>
  );
}

function DraftList({ drafts, go }: Pick<Props, 'drafts' | 'go'>): VNode {
  return (
    <section>
      <h2>Your drafts</h2>
      <ul class="rows">
        {drafts.map(({ id, title, editedAt }) => (
          <li key={placeOf(id)}>
            <button type="button" class="row-link" onClick={() => go(placeOf(id))}>
              <strong dir="auto">{title.trim() || 'Untitled'}</strong>
              <span class="muted">Edited on {moment(editedAt)}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

interface ListProps extends Pick<Props, 'issued' | 'go'> {
  person: string;
  states?: Record<string, PollState | undefined>;
}

function IssuedList({ issued, person, states, go }: ListProps): VNode {
  return (
    <ul class="rows">
      {issued.map((kept) => (
        <li key={kept.id}>
          <button type="button" class="row-link" onClick={() => go(kept.id)}>
            <strong dir="auto">{kept.title}</strong>
            {newsOf(kept, kept.end ?? states?.[kept.id]).map((news) => (
              <span key={news} class="state">
                {news}
              </span>
            ))}
            <span class="muted">
              {plural(kept.voters, person)}, created on {moment(kept.createdAt)}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

function newsOf(issued: Issued, state: PollState | undefined): string[] {
  const { kind, opened, awaitsCopy, awaitsSend, isChanging, refusals, order, end } = issued;
  if (!opened && !state) return ['Not confirmed. Open it to carry on.'];
  if (awaitsCopy) return ['Not finished. Open it to save a copy.'];
  return [
    ...(kind === 'poll' ? [state ? stateAsText(state) : 'Its state is not known yet'] : []),
    ...(awaitsSend && !end ? ['Nothing has been mailed. Open it to carry on.'] : []),
    ...(isChanging ? ['A change to its list is not finished. Open it to carry on.'] : []),
    ...(refusals?.length ? ['A change did not reach all of its polls. Open it to see which.'] : []),
    ...(order ? [`Open it to see what became of your order to ${order.purpose}.`] : []),
  ];
}

function stateAsText({ stage, opensAt, closesAt }: PollState): string {
  const deadline = moment(closesAt);
  if (stage === 'scheduled') return `Opens on ${moment(opensAt)}, until ${deadline}`;
  if (stage === 'open') return `Open until ${deadline}`;
  if (stage === 'cancelled') return `Cancelled on ${deadline}`;
  return stage === 'closed'
    ? `Closed on ${deadline}, and counted`
    : `Closed on ${deadline}, and being counted`;
}

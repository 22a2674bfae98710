import type { VNode } from 'preact';
import { DrawList } from '../draw/DrawList.tsx';
import { type DrawRecord, forgetDesk, type Issued } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { moment, plural } from '../ui/format.ts';
import { Refused } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import { drawWords } from '../words/draw.ts';
import { Backup } from './Backup.tsx';
import type { Office } from './office.ts';

interface Props {
  office: Office;
  issued: Issued[];
  draws: DrawRecord[];
  hasDraft: boolean;
  go: (place: string) => void;
}

export function PollList({ office, issued, draws, hasDraft, go }: Props): VNode {
  const all = (wanted: Issued['kind']): Issued[] => issued.filter(({ kind }) => kind === wanted);
  const [polls, rooms, registers] = [all('poll'), all('meeting'), all('register')];
  const forgetting = useAction();
  const forget = async (): Promise<void> => {
    await forgetDesk(office.owner);
    location.replace('#');
  };
  return (
    <Screen title="Your polls">
      <div class="actions">
        <button type="button" class="primary" onClick={() => go('new')}>
          {hasDraft ? 'Continue your draft' : 'New poll'}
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
      {registers.length > 0 && (
        <section>
          <h2>Your registers</h2>
          <IssuedList issued={registers} person="member" go={go} />
          <h2>Polls and motions</h2>
        </section>
      )}
      {polls.length === 0 ? (
        <p class="empty">You have not created a poll in this browser yet.</p>
      ) : (
        <IssuedList issued={polls} person="voter" go={go} />
      )}
      {rooms.length > 0 && (
        <section>
          <h2>Your meetings</h2>
          <IssuedList issued={rooms} person="member" go={go} />
        </section>
      )}
      <DrawList draws={draws} go={go} />
      <p class="muted">
        Your organiser link, your draws, polls and meetings, and their links are kept in this browser only.
        Anyone who uses it can reach them.
      </p>
      <details>
        <summary>Make a backup</summary>
        <Backup office={office} />
      </details>
      <Confirm
        label="Remove everything from this browser"
        question="Remove everything?"
        yes="Remove everything"
        onConfirm={() => forgetting.run(forget)}
      >
        Your draft, your lists of polls, meetings and draws and all names and links will be deleted for good.
        The polls go on until their deadlines, and links that you have sent still work. You will not be able
        to chair a meeting that is under way.
      </Confirm>
      <Refused title="Nothing was removed" failure={forgetting.failure} />
    </Screen>
  );
}

function IssuedList({ issued, person, go }: { issued: Issued[]; person: string; go: Props['go'] }): VNode {
  return (
    <ul class="rows">
      {issued.map(({ id, title, voters, createdAt, opened }) => (
        <li key={id}>
          <button type="button" class="row-link" onClick={() => go(id)}>
            <strong dir="auto">{title}</strong>
            <span class="muted">
              {plural(voters, person)}, created on {moment(createdAt)}
              {!opened && '. Not published yet'}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

import type { VNode } from 'preact';
import { DrawList } from '../draw/DrawList.tsx';
import { type DrawRecord, forgetDesk, type PollRecord } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { moment, plural } from '../ui/format.ts';
import { Refused } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import { drawWords } from '../words/draw.ts';
import type { Office } from './office.ts';

interface Props {
  office: Office;
  polls: PollRecord[];
  draws: DrawRecord[];
  hasDraft: boolean;
  go: (place: string) => void;
}

export function PollList({ office, polls, draws, hasDraft, go }: Props): VNode {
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
        <button type="button" onClick={() => go('draw')}>
          {drawWords.kept.create}
        </button>
      </div>
      {polls.length === 0 ? (
        <p class="empty">You have not created a poll in this browser yet.</p>
      ) : (
        <ul class="rows">
          {polls.map(({ id, title, voters, createdAt, opened }) => (
            <li key={id}>
              <button type="button" class="row-link" onClick={() => go(id)}>
                <strong dir="auto">{title}</strong>
                <span class="muted">
                  {plural(voters, 'voter')}, created on {moment(createdAt)}
                  {!opened && '. Not published yet'}
                </span>
              </button>
            </li>
          ))}
        </ul>
      )}
      <DrawList draws={draws} go={go} />
      <p class="muted">
        Your organiser link, your draws, your polls and their voters’ links are kept in this browser only.
        Anyone who uses it can reach them.
      </p>
      <Confirm
        label="Remove everything from this browser"
        question="Remove everything?"
        yes="Remove everything"
        onConfirm={() => forgetting.run(forget)}
      >
        Your draft, your lists of polls and draws and all names and links will be deleted for good. The polls
        go on until their deadlines, and links that you have sent still work.
      </Confirm>
      <Refused title="Nothing was removed" failure={forgetting.failure} />
    </Screen>
  );
}

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { DrawEditor } from '../draw/DrawEditor.tsx';
import { OwnDraw } from '../draw/OwnDraw.tsx';
import { listDraws, listPolls, loadDraft } from '../storage/organiser.ts';
import { Waiting } from '../ui/Problem.tsx';
import { usePlace } from '../ui/usePlace.ts';
import { useTask } from '../ui/useTask.ts';
import { drawWords } from '../words/draw.ts';
import { newDraft } from './draft.ts';
import { Editor } from './Editor.tsx';
import { Opening } from './Opening.tsx';
import { type Office, openOffice } from './office.ts';
import { PollList } from './PollList.tsx';
import { PollPage } from './PollPage.tsx';

export function OrganiserPage(props: { backend: Backend; secret: string; fragment: string }): VNode {
  const { backend, secret, fragment } = props;
  const { value, failure } = useTask(
    () => openOffice(backend, secret, fragment),
    [backend, secret, fragment],
  );
  return value ? <Places office={value} /> : <Waiting failure={failure} />;
}

/** The places are `new`, `draw`, `list`, and a poll's or a draw's id. A newcomer starts in the editor. */
function Places({ office }: { office: Office }): VNode {
  const [asked, go] = usePlace();
  const [changes, setChanges] = useState(0);
  const { value, failure } = useTask(
    async () => ({
      place: asked,
      polls: await listPolls(office.owner),
      draws: await listDraws(office.owner),
      draft: await loadDraft(office.owner),
    }),
    [office, asked, changes],
  );
  if (!value) return <Waiting failure={failure} />;

  const { place, polls, draws, draft } = value;
  const refresh = (): void => setChanges((count) => count + 1);
  const record = polls.find((poll) => poll.id === place);
  const draw = draws.find(({ id }) => id === place);
  const editing = place === 'new' || (place === '' && polls.length + draws.length === 0);
  if (!record && !draw && !editing && place !== 'draw')
    return <PollList office={office} polls={polls} draws={draws} hasDraft={draft !== undefined} go={go} />;
  return (
    <>
      <nav>
        <button type="button" class="quiet" onClick={() => go('list')}>
          <span aria-hidden="true">← </span>Your polls
        </button>
        {editing && (
          <button type="button" class="quiet" onClick={() => go('draw')}>
            {drawWords.kept.instead}
          </button>
        )}
      </nav>
      {draw ? (
        <OwnDraw key={draw.id} office={office} record={draw} onRemoved={() => go('list', 'replace')} />
      ) : place === 'draw' ? (
        <DrawEditor office={office} onCreated={(id) => go(id, 'replace')} />
      ) : !record ? (
        <Editor office={office} initial={draft ?? newDraft()} onCreated={(id) => go(id, 'replace')} />
      ) : record.opened ? (
        <PollPage key={record.id} office={office} record={record} onChanged={refresh} />
      ) : (
        <Opening
          key={record.id}
          office={office}
          record={record}
          onOpened={refresh}
          onDiscarded={() => go('new', 'replace')}
        />
      )}
    </>
  );
}

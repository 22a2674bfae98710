import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { ChairPage } from '../chair/ChairPage.tsx';
import { RoomEditor } from '../chair/RoomEditor.tsx';
import { DrawEditor } from '../draw/DrawEditor.tsx';
import { OwnDraw } from '../draw/OwnDraw.tsx';
import { listDraws, listPolls, listRooms, loadDraft } from '../storage/organiser.ts';
import { Waiting } from '../ui/Problem.tsx';
import { usePlace } from '../ui/usePlace.ts';
import { useTask } from '../ui/useTask.ts';
import { drawWords } from '../words/draw.ts';
import { newDraft } from './draft.ts';
import { Editor } from './Editor.tsx';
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

/**
 * The places are `new`, `draw`, `meeting`, `list`, and the id of a poll, draw or meeting. A newcomer starts in
 * the editor.
 */
function Places({ office }: { office: Office }): VNode {
  const [asked, go] = usePlace();
  const [changes, setChanges] = useState(0);
  const { value, failure } = useTask(
    async () => ({
      place: asked,
      polls: await listPolls(office.owner),
      rooms: await listRooms(office.owner),
      draws: await listDraws(office.owner),
      draft: await loadDraft(office.owner),
    }),
    [office, asked, changes],
  );
  if (!value) return <Waiting failure={failure} />;

  const { place, polls, rooms, draws, draft } = value;
  const refresh = (): void => setChanges((count) => count + 1);
  const show = (id: string): void => go(id, 'replace');
  const isHere = ({ id }: { id: string }): boolean => id === place;
  const [poll, room, draw] = [polls.find(isHere), rooms.find(isHere), draws.find(isHere)];
  const editing = place === 'new' || (place === '' && polls.length + rooms.length + draws.length === 0);

  const page = (): VNode | undefined => {
    const own = { office, onChanged: refresh };
    if (editing) return <Editor office={office} initial={draft ?? newDraft()} onCreated={show} />;
    if (place === 'draw') return <DrawEditor office={office} onCreated={show} />;
    if (place === 'meeting')
      return <RoomEditor office={office} earlier={[...rooms, ...polls]} onCreated={show} />;
    if (poll)
      return (
        <PollPage key={`${place}/${poll.opened}`} {...own} record={poll} onDiscarded={() => show('new')} />
      );
    if (room)
      return (
        <ChairPage
          key={`${place}/${room.opened}`}
          {...own}
          record={room}
          onDiscarded={() => show('meeting')}
        />
      );
    return draw && <OwnDraw key={place} office={office} record={draw} onRemoved={() => show('list')} />;
  };
  const shown = page();
  if (!shown) return <PollList {...{ office, polls, rooms, draws, go }} hasDraft={draft !== undefined} />;
  return (
    <>
      <nav>
        <button type="button" class="quiet" onClick={() => go('list')}>
          <span aria-hidden="true">← </span>Your polls
        </button>
        {editing && (
          <>
            <button type="button" class="quiet" onClick={() => go('meeting')}>
              Hold a meeting instead
            </button>
            <button type="button" class="quiet" onClick={() => go('draw')}>
              {drawWords.kept.instead}
            </button>
          </>
        )}
      </nav>
      {shown}
    </>
  );
}

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { ChairPage } from '../chair/ChairPage.tsx';
import { RoomEditor } from '../chair/RoomEditor.tsx';
import { DrawEditor } from '../draw/DrawEditor.tsx';
import { OwnDraw } from '../draw/OwnDraw.tsx';
import { listDraws, listIssued, loadDraft } from '../storage/organiser.ts';
import { Waiting } from '../ui/Problem.tsx';
import { usePlace } from '../ui/usePlace.ts';
import { useTask } from '../ui/useTask.ts';
import { drawWords } from '../words/draw.ts';
import { newDraft } from './draft.ts';
import { Editor } from './Editor.tsx';
import { type Office, openOffice } from './office.ts';
import { PollList } from './PollList.tsx';
import { PollPage } from './PollPage.tsx';
import { RegisterEditor } from './RegisterEditor.tsx';
import { RegisterPage } from './RegisterPage.tsx';

export function OrganiserPage(props: { backend: Backend; secret: string; fragment: string }): VNode {
  const { backend, secret, fragment } = props;
  const { value, failure } = useTask(
    () => openOffice(backend, secret, fragment),
    [backend, secret, fragment],
  );
  return value ? <Places office={value} /> : <Waiting failure={failure} />;
}

/**
 * The places are `new`, `new/REGISTER`, `draw`, `meeting`, `register`, `list`, and the id of anything that is kept.
 * A newcomer starts in the editor.
 */
function Places({ office }: { office: Office }): VNode {
  const [asked, go] = usePlace();
  const [changes, setChanges] = useState(0);
  const { value, failure } = useTask(
    async () => ({
      place: asked,
      issued: await listIssued(office.owner),
      draws: await listDraws(office.owner),
      draft: await loadDraft(office.owner),
    }),
    [office, asked, changes],
  );
  if (!value) return <Waiting failure={failure} />;

  const { place, issued, draws, draft } = value;
  const refresh = (): void => setChanges((count) => count + 1);
  const show = (id: string): void => go(id, 'replace');
  const [chosen, draw] = [issued.find(({ id }) => id === place), draws.find(({ id }) => id === place)];
  const [mode, register] = place.split('/');
  const editing = mode === 'new' || (place === '' && issued.length + draws.length === 0);
  // A poll that another browser opened has only its public page here.
  const showPoll = async (poll: string): Promise<void> =>
    issued.some(({ id }) => id === poll)
      ? go(poll)
      : location.assign(`#${await office.backend.publicFragment('poll', poll)}`);

  const page = (): VNode | undefined => {
    const creating = { office, onCreated: show };
    if (editing) {
      const registers = issued.filter(({ kind, opened }) => kind === 'register' && opened);
      return (
        <Editor
          {...creating}
          registers={registers}
          initial={{ ...(draft ?? newDraft()), ...(register && { register }) }}
        />
      );
    }
    if (place === 'draw') return <DrawEditor {...creating} />;
    if (place === 'register') return <RegisterEditor {...creating} />;
    if (place === 'meeting') return <RoomEditor {...creating} earlier={issued} />;
    if (!chosen)
      return draw && <OwnDraw key={place} office={office} draw={draw} onRemoved={() => show('list')} />;
    const { kind, id, opened } = chosen;
    const own = {
      key: `${id}/${opened}`,
      office,
      issued: chosen,
      onChanged: refresh,
      onDiscarded: () => show(kind === 'poll' ? 'new' : kind),
    };
    if (kind === 'register')
      return <RegisterPage {...own} onNewPoll={() => go(`new/${id}`)} onPoll={showPoll} />;
    return kind === 'poll' ? <PollPage {...own} /> : <ChairPage {...own} />;
  };
  const shown = page();
  if (!shown) return <PollList {...{ office, issued, draws, go }} hasDraft={draft !== undefined} />;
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
            <button type="button" class="quiet" onClick={() => go('register')}>
              Make a register first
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

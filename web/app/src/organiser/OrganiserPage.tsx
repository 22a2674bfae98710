import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { ChairPage } from '../chair/ChairPage.tsx';
import { MeetingEditor } from '../chair/MeetingEditor.tsx';
import { DrawEditor } from '../draw/DrawEditor.tsx';
import { OwnDraw } from '../draw/OwnDraw.tsx';
import { type DrawFields, NEW_DRAW } from '../draw/terms.ts';
import { listDrafts, listDraws, listIssued } from '../storage/organiser.ts';
import { keepStorage } from '../storage/persistence.ts';
import { Waiting } from '../ui/Problem.tsx';
import { usePlace } from '../ui/usePlace.ts';
import { useTask } from '../ui/useTask.ts';
import { drawWords, pollWords } from '../words/organiser/index.ts';
import { Admission } from './Admission.tsx';
import { type OrganiserContext, openContext } from './context.ts';
import { newDraft, placeOf } from './draft.ts';
import { Editor } from './Editor.tsx';
import { lastSender } from './letter.ts';
import { PollList } from './PollList.tsx';
import { PollOrMeeting } from './PollOrMeeting.tsx';
import { PollPage } from './PollPage.tsx';
import { RegisterEditor } from './RegisterEditor.tsx';
import { RegisterPage } from './RegisterPage.tsx';

const words = pollWords.overview;

export function OrganiserPage(props: { backend: Backend; secret: string; fragment: string }): VNode {
  const { backend, secret, fragment } = props;
  const { value, failure } = useTask(
    () => openContext(backend, secret, fragment),
    [backend, secret, fragment],
  );
  if (!value) return <Waiting failure={failure} />;
  return (
    <Admission context={value}>
      <Places context={value} />
    </Admission>
  );
}

/**
 * The places are `new`, `new/REGISTER`, `draft/ID`, `draw`, `meeting`, `meeting/REGISTER`, `register`, `list`, and the
 * id of anything that is kept. A newcomer starts in the editor.
 */
function Places({ context }: { context: OrganiserContext }): VNode {
  const [asked, go] = usePlace();
  const [changes, setChanges] = useState(0);
  // A draw that the relays refuse leads back to what was typed.
  const typedDraw = useRef(NEW_DRAW);
  const { value, failure } = useTask(
    async () => ({
      place: asked,
      issued: await listIssued(context.owner),
      draws: await listDraws(context.owner),
      drafts: await listDrafts(context.owner),
    }),
    [context, asked, changes],
  );
  if (!value) return <Waiting failure={failure} />;

  const { place, issued, draws, drafts } = value;
  const refresh = (): void => setChanges((count) => count + 1);
  const show = (id: string): void => go(id, 'replace');
  const showNew = (id: string): void => {
    keepStorage();
    show(id);
  };
  const [chosen, draw] = [issued.find(({ id }) => id === place), draws.find(({ id }) => id === place)];
  const [mode, register] = place.split('/');
  const isNewcomer = place === '' && issued.length + draws.length === 0 && drafts.length <= 1;
  const draft = isNewcomer ? drafts[0] : drafts.find(({ id }) => placeOf(id) === place);
  const editing = mode === 'new' || isNewcomer || draft !== undefined;
  // A poll that another browser opened has only its public page here.
  const showPoll = async (poll: string): Promise<void> =>
    issued.some(({ id }) => id === poll)
      ? go(poll)
      : location.assign(`#${await context.backend.publicFragment('poll', poll)}`);

  const page = (): VNode | undefined => {
    const creating = { context, onCreated: showNew };
    const registers = issued.filter(
      ({ kind, opened, awaitsCopy, isForRounds }) =>
        kind === 'register' && opened && !awaitsCopy && !isForRounds,
    );
    if (editing) {
      return (
        <Editor
          key={place}
          {...creating}
          registers={registers}
          initial={{
            ...lastSender(issued),
            ...(draft ?? { ...newDraft(), byName: context.offers.hasMailer, register: register ?? '' }),
          }}
          // Only the history changes, for a reload: the editor stays as it is.
          onSaved={(id) => history.state !== placeOf(id) && history.replaceState(placeOf(id), '')}
          onDeleted={() => show('list')}
        />
      );
    }
    if (place === 'draw') {
      const onCreated = (id: string, fields: DrawFields): void => {
        typedDraw.current = fields;
        showNew(id);
      };
      return <DrawEditor context={context} initial={typedDraw.current} onCreated={onCreated} />;
    }
    if (place === 'register') return <RegisterEditor {...creating} lastSender={lastSender(issued)} />;
    if (mode === 'meeting')
      return (
        <MeetingEditor
          key={place}
          {...creating}
          {...{ registers, register }}
          lastSender={lastSender(issued)}
        />
      );
    if (draw) {
      const onOpened = (): void => {
        typedDraw.current = NEW_DRAW;
        refresh();
      };
      return (
        <OwnDraw
          key={place}
          {...{ context, draw, onOpened }}
          onDiscarded={() => show('draw')}
          onRemoved={() => show('list')}
        />
      );
    }
    if (!chosen) return undefined;
    const { kind, id, opened } = chosen;
    const source = drafts.find(({ editedAt }) => editedAt === chosen.draft);
    const editor = kind !== 'poll' ? kind : source ? placeOf(source.id) : (chosen.runoffOf ?? 'new');
    const own = { context, issued: chosen, onChanged: refresh, onDiscarded: () => show(editor) };
    // Once it is open the page starts afresh, without the news that the relays did not know it.
    const key = `${id}/${opened}`;
    if (kind === 'register')
      return <RegisterPage key={key} {...own} onPoll={showPoll} go={go} onDeleted={() => show('list')} />;
    const members = issued.find(({ id }) => id === chosen.register);
    if (kind === 'meeting') return <ChairPage key={key} {...own} register={members} />;
    return <PollPage key={key} {...own} go={go} register={members} />;
  };
  const shown = page();
  if (!shown) return <PollList {...{ context, issued, draws, drafts, go }} onChanged={refresh} />;
  return (
    <>
      <nav>
        <button type="button" class="quiet" onClick={() => go('list')}>
          <span aria-hidden="true">← </span>
          {words.title}
        </button>
        {editing && (
          <>
            <button type="button" class="quiet" onClick={() => go('register')}>
              {words.registerFirst}
            </button>
            <button type="button" class="quiet" onClick={() => go('draw')}>
              {drawWords.kept.instead}
            </button>
          </>
        )}
      </nav>
      {(editing || mode === 'meeting') && (
        <PollOrMeeting
          chosen={editing ? 'poll' : 'meeting'}
          onChoose={(choice) =>
            go(
              [choice === 'poll' ? 'new' : choice, ...(register && mode !== 'draft' ? [register] : [])].join(
                '/',
              ),
            )
          }
        />
      )}
      {shown}
    </>
  );
}

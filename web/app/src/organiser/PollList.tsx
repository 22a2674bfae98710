import type { VNode } from 'preact';
import { DrawList } from '../draw/DrawList.tsx';
import { type DrawRecord, forgetOrganiser, type Issued, type PollState } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { Refused, Trouble } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import {
  chairWords,
  drawWords,
  editorWords,
  officialWords,
  pollWords,
  sharedWords,
} from '../words/organiser/index.ts';
import { Backup } from './Backup.tsx';
import type { OrganiserContext } from './context.ts';
import { type Draft, placeOf } from './draft.ts';
import { usePollStates } from './usePollStates.ts';

const words = pollWords.overview;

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
  const withOwnList = (kept: Issued): Issued => {
    const { isChanging, refusals, voters } =
      issued.find(({ id, isForRounds }) => isForRounds && id === kept.register) ?? kept;
    return kept.end ? kept : { ...kept, isChanging, refusals, voters };
  };
  const all = (wanted: Issued['kind']): Issued[] =>
    issued.filter(({ kind, isForRounds }) => kind === wanted && !isForRounds).map(withOwnList);
  const [polls, meetings, registers] = [all('poll'), all('meeting'), all('register')];
  const isAnyMailed = issued.some(({ isMailed }) => isMailed);
  const forgetting = useAction();
  const forget = async (): Promise<void> => {
    await forgetOrganiser(context.owner);
    location.replace('#');
  };
  return (
    <Screen title={words.title}>
      <div class="actions">
        <button type="button" class="primary" onClick={() => go('new')}>
          {editorWords.page.title}
        </button>
        <button type="button" class="primary" onClick={() => go('meeting')}>
          {chairWords.editor.title}
        </button>
        <button type="button" onClick={() => go('register')}>
          {words.newRegister}
        </button>
        <button type="button" onClick={() => go('draw')}>
          {drawWords.kept.create}
        </button>
      </div>
      <Trouble trouble={trouble} />
      {drafts.length > 0 && <DraftList drafts={drafts} go={go} />}
      {meetings.length > 0 && (
        <section>
          <h2>{words.meetings}</h2>
          <IssuedList issued={meetings} people="members" go={go} />
        </section>
      )}
      {registers.length > 0 && (
        <section>
          <h2>{words.registers}</h2>
          <IssuedList issued={registers} people="members" go={go} />
        </section>
      )}
      {meetings.length + registers.length + drafts.length > 0 && <h2>{words.polls}</h2>}
      {polls.length === 0 ? (
        <p class="empty">{words.none}</p>
      ) : (
        <IssuedList issued={polls} people="voters" states={states} go={go} />
      )}
      <DrawList draws={draws} go={go} />
      <p class="muted">
        {words.kept}
        {isAnyMailed && ` ${words.keptByMailer}`}
      </p>
      <details>
        <summary>{words.backup}</summary>
        <Backup context={context} />
      </details>
      <Confirm
        label={words.forget.label}
        question={words.forget.question}
        yes={words.forget.yes}
        onConfirm={() => forgetting.run(forget)}
      >
        {words.forget.text}
        {registers.some(({ isMailed }) => isMailed) && ` ${words.forget.mailer}`}
      </Confirm>
      <Refused title={words.forget.failed} failure={forgetting.failure} />
    </Screen>
  );
}

function DraftList({ drafts, go }: Pick<Props, 'drafts' | 'go'>): VNode {
  return (
    <section>
      <h2>{words.drafts}</h2>
      <ul class="rows">
        {drafts.map(({ id, title, editedAt }) => (
          <li key={placeOf(id)}>
            <button type="button" class="row-link" onClick={() => go(placeOf(id))}>
              <strong dir="auto">{title.trim() || words.untitled}</strong>
              <span class="muted">{words.edited(editedAt)}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

interface ListProps extends Pick<Props, 'issued' | 'go'> {
  people: 'voters' | 'members';
  states?: Record<string, PollState | undefined>;
}

function IssuedList({ issued, people, states, go }: ListProps): VNode {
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
            <span class="muted">{words.created(sharedWords[people].count(kept.voters), kept.createdAt)}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

function newsOf(issued: Issued, state: PollState | undefined): string[] {
  const { kind, opened, awaitsCopy, awaitsSend, isChanging, refusals, order, end } = issued;
  if (!opened && !state) return [words.news.unconfirmed];
  if (awaitsCopy) return [words.news.uncopied];
  return [
    ...(kind === 'poll' ? [state ? stateAsText(state) : words.news.unknown] : []),
    ...(awaitsSend && !end ? [words.news.unsent] : []),
    ...(isChanging ? [words.news.changing] : []),
    ...(issued.asked ? [officialWords.organiser.news.asked] : []),
    ...(issued.dropped?.length ? [officialWords.organiser.dropped.title] : []),
    ...(refusals?.length ? [words.news.partial] : []),
    ...(order ? [words.news.order(pollWords.purposes[order.purpose])] : []),
  ];
}

function stateAsText({ stage, opensAt, closesAt }: PollState): string {
  if (stage === 'scheduled') return words.scheduled(opensAt, closesAt);
  if (stage === 'open' || stage === 'cancelled') return words[stage](closesAt);
  return stage === 'closed' ? words.counted(closesAt) : words.counting(closesAt);
}

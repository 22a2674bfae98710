import type { ComponentProps, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Issued } from '../storage/organiser.ts';
import { Field, Select } from '../ui/Field.tsx';
import { figure } from '../ui/format.ts';
import { Busy } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useTask } from '../ui/useTask.ts';
import { type IssueKind, linkWords } from '../words/links.ts';
import type { MailCounts } from '../worker/mailing.ts';
import type { Listed, Shown } from '../worker/organiser-service.ts';
import type { OrganiserContext } from './context.ts';
import { PersonRow, STATES } from './PersonRow.tsx';

const PAGE = 20;
const SHOWN = Object.entries({ all: 'Everyone', ...STATES, card: 'Those with a card' }) as [Shown, string][];

interface Props extends Pick<ComponentProps<typeof PersonRow>, 'actions'> {
  context: OrganiserContext;
  issued: Issued;
  kind: IssueKind;
  /** Of a mailed list, whose rows are read again with them. */
  counts?: MailCounts | undefined;
  more: ((person: Listed) => VNode) | undefined;
}

/** The people on a list, a page at a time. */
export function LinkPages({ context, issued, kind, counts, actions, more }: Props): VNode {
  const { person } = linkWords[kind];
  const [{ search, shown, page }, setQuery] = useState({ search: '', shown: 'all' as Shown, page: 0 });
  const { value, failure } = useTask(
    () => context.service.list(issued.id, search, shown, page, PAGE),
    [context, issued, counts, search, shown, page],
  );
  if (failure) return <Refused title="The list cannot be shown" failure={failure} />;
  if (!value) return <Busy>Loading the list…</Busy>;

  const { from, found, people } = value;
  const turn = (way: string, to: number): VNode => {
    const exists = to >= 0 && to < found;
    return (
      <button
        type="button"
        aria-disabled={!exists}
        onClick={() => exists && setQuery({ search, shown, page: to / PAGE })}
      >
        {way}
      </button>
    );
  };
  return (
    <>
      {(issued.voters > PAGE || search !== '') && (
        <Field
          type="search"
          secret
          label={`Find a ${person} by name${issued.isMailed ? ', address' : ''} or number`}
          value={search}
          onChange={(search) => setQuery({ search, shown, page: 0 })}
        />
      )}
      {counts && (issued.voters > PAGE || shown !== 'all') && (
        <Select
          label="Show"
          value={shown}
          choices={SHOWN}
          onChange={(shown) => setQuery({ search, shown, page: 0 })}
        />
      )}
      {found === 0 && <p class="empty">No {person} matches.</p>}
      <ul class="link-list" aria-label={`The ${person}s`}>
        {people.map((listed) => (
          <li key={listed.id}>
            <PersonRow kind={kind} person={listed} actions={actions} />
            {more?.(listed)}
          </li>
        ))}
      </ul>
      {found > PAGE && (
        <div class="pager">
          {turn('Previous', from - PAGE)}
          <span role="status">
            {figure(from + 1)} to {figure(Math.min(from + PAGE, found))} of {figure(found)}
          </span>
          {turn('Next', from + PAGE)}
        </div>
      )}
    </>
  );
}

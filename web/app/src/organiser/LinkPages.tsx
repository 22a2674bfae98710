import type { PersonalLink } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Issued } from '../storage/organiser.ts';
import { Field } from '../ui/Field.tsx';
import { figure } from '../ui/format.ts';
import { Busy } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useTask } from '../ui/useTask.ts';
import { type IssueKind, linkWords } from '../words/links.ts';
import type { OrganiserContext } from './context.ts';
import { LinkRow } from './LinkRow.tsx';
import { QrButton } from './QrButton.tsx';

const PAGE = 20;

/** The voters' links, a page at a time. */
export function LinkPages({
  context,
  issued,
  kind,
  more,
}: {
  context: OrganiserContext;
  issued: Issued;
  kind: IssueKind;
  more: ((link: PersonalLink) => VNode) | undefined;
}): VNode {
  const { person, label } = linkWords[kind];
  const [{ search, page }, setQuery] = useState({ search: '', page: 0 });
  const { value, failure } = useTask(
    () => context.service.links(issued.id, search, page, PAGE),
    [context, issued, search, page],
  );
  if (failure) return <Refused title="The links cannot be shown" failure={failure} />;
  if (!value) return <Busy>Loading the links…</Busy>;

  const { from, found, links } = value;
  const turn = (way: string, to: number): VNode => {
    const exists = to >= 0 && to < found;
    return (
      <button
        type="button"
        aria-disabled={!exists}
        onClick={() => exists && setQuery({ search, page: to / PAGE })}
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
          label={`Find a ${person} by name or number`}
          value={search}
          onChange={(search) => setQuery({ search, page: 0 })}
        />
      )}
      {found === 0 && <p class="empty">No {person} matches.</p>}
      <ul class="link-list">
        {links.map(({ number, name, email, link }) => (
          <li key={link}>
            <LinkRow
              label={name ?? `${label} ${number}`}
              name={`Link for ${name ?? `${person} ${number}`}`}
              link={link}
            >
              {kind !== 'poll' && <QrButton owner={name ?? `${label} ${number}`} link={link} />}
            </LinkRow>
            {more?.({ number, name, email, link })}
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

import type { ComponentChildren, VNode } from 'preact';
import { forgetLinks, type Issued } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { saveFile } from '../ui/save.ts';
import { useAction } from '../ui/useAction.ts';
import { type IssueKind, linkWords } from '../words/links.ts';
import { LinkPages } from './LinkPages.tsx';
import type { Office } from './office.ts';

interface Props {
  office: Office;
  record: Issued;
  kind: IssueKind;
  onDeleted: () => void;
  /** More ways to hand the links out. */
  children?: ComponentChildren;
}

export function VoterLinks({ office, record, kind, onDeleted, children }: Props): VNode {
  const words = linkWords[kind];
  const action = useAction();
  const save = async (): Promise<void> =>
    saveFile(
      `${words.person}-links-${record.id.slice(0, 8)}.csv`,
      new Blob([await office.desk.linksAsCsv(record.id)], { type: 'text/csv' }),
    );
  const forget = (): Promise<void> => forgetLinks(office.owner, record.id).then(onDeleted);

  if (!record.hasLinks) return <p class="empty">{words.deleted}</p>;
  return (
    <>
      <Notice title="Each link is one person’s vote">
        <p>{words.warning}</p>
      </Notice>
      <div class="actions">
        <CopyButton label="Copy all links" text={() => office.desk.linksAsText(record.id)} />
        <button type="button" aria-disabled={action.busy} onClick={() => action.run(save)}>
          Download as CSV
        </button>
        {children}
      </div>
      <Refused title="That did not work" failure={action.failure} />
      <LinkPages office={office} record={record} kind={kind} />
      <Confirm
        label="Delete the links from this browser"
        question="Delete the links?"
        yes="Delete the links"
        onConfirm={() => action.run(forget)}
      >
        {words.afterDeleting}
      </Confirm>
    </>
  );
}

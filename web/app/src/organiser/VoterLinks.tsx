import type { VNode } from 'preact';
import { forgetLinks, type PollRecord } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { saveFile } from '../ui/save.ts';
import { useAction } from '../ui/useAction.ts';
import { LinkPages } from './LinkPages.tsx';
import type { Office } from './office.ts';

export function VoterLinks(props: { office: Office; record: PollRecord; onDeleted: () => void }): VNode {
  const { office, record, onDeleted } = props;
  const action = useAction();
  const save = async (): Promise<void> =>
    saveFile(
      `voter-links-${record.id.slice(0, 8)}.csv`,
      new Blob([await office.desk.linksAsCsv(record.id)], { type: 'text/csv' }),
    );
  const forget = (): Promise<void> => forgetLinks(office.owner, record.id).then(onDeleted);

  if (!record.hasLinks) {
    return (
      <section>
        <h2>Voters’ links</h2>
        <p class="empty">The links and names have been deleted from this browser.</p>
      </section>
    );
  }
  return (
    <section>
      <h2>Voters’ links</h2>
      <Notice title="Each link is one person’s vote">
        <p>
          Send each link privately, to one person only. While you keep the links, you could tell who voted,
          though not how, and could vote in their place. Voters are told this. Delete your copies once they
          are sent.
        </p>
      </Notice>
      <div class="actions">
        <CopyButton label="Copy all links" text={() => office.desk.linksAsText(record.id)} />
        <button type="button" aria-disabled={action.busy} onClick={() => action.run(save)}>
          Download as CSV
        </button>
      </div>
      <Refused title="That did not work" failure={action.failure} />
      <LinkPages office={office} record={record} />
      <Confirm
        label="Delete the links from this browser"
        question="Delete the links?"
        yes="Delete the links"
        onConfirm={() => action.run(forget)}
      >
        Links that you have sent still work. You will not be able to send one again, or to name someone who
        votes twice. You can still close the poll and see its result.
      </Confirm>
    </section>
  );
}

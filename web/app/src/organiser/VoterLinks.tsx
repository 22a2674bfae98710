import type { VNode } from 'preact';
import { forgetLinks, type Issued } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { saveFile } from '../ui/save.ts';
import { useAction } from '../ui/useAction.ts';
import { useTask } from '../ui/useTask.ts';
import { type IssueKind, linkWords } from '../words/links.ts';
import type { Listed } from '../worker/organiser-service.ts';
import { Backup } from './Backup.tsx';
import type { OrganiserContext } from './context.ts';
import { LinkPages } from './LinkPages.tsx';
import { printSlips } from './PrintSlips.tsx';

interface Props {
  context: OrganiserContext;
  issued: Issued;
  kind: IssueKind;
  onDeleted?: (() => void) | undefined;
  /** What stands above the list, and what goes with each link. */
  above?: VNode;
  more?: ((person: Listed) => VNode) | undefined;
}

/** The links of a list that the organiser made them all for. */
export function VoterLinks({ context, issued, kind, onDeleted, above, more }: Props): VNode {
  const words = linkWords[kind];
  const action = useAction();
  const save = (): Promise<void> => saveLinks(context, issued);
  const printCodes = async (isWanted: (email: string) => boolean): Promise<void> => {
    const links = (await context.service.allLinks(issued.id)).filter(({ email }) => isWanted(email));
    await printSlips(context, issued, links);
  };
  const addresses = useTask(() => context.service.census(issued.id), [context, issued]).value?.addresses ?? 0;
  const forget = (): Promise<void> => forgetLinks(context.owner, issued.id).then(onDeleted);

  if (!issued.hasLinks) return <p class="empty">{words.deleted}</p>;
  return (
    <>
      {!issued.isBackedUp && (
        <details class="notice warning">
          <summary>Make a backup before you send the links</summary>
          <p>They exist only in this browser. Without them you cannot send one again.</p>
          <Backup key={issued.revision} context={context} />
        </details>
      )}
      <Notice title="Each link is one person’s vote">
        <p>{words.warning}</p>
      </Notice>
      <div class="actions">
        <CopyButton label="Copy all links" text={() => context.service.linksAsText(issued.id)} />
        <button type="button" aria-disabled={action.busy} onClick={() => action.run(save)}>
          Download as CSV
        </button>
        <button type="button" onClick={() => action.run(() => printCodes(() => true))}>
          Print QR codes
        </button>
        {addresses > 0 && addresses < issued.voters && (
          <button type="button" onClick={() => action.run(() => printCodes((email) => !email))}>
            Print for those with no address
          </button>
        )}
      </div>
      {addresses > 0 && (
        <p class="hint">
          To mail the links, use the CSV file in your mail program’s mail merge, or with{' '}
          <code>ostraka invite</code>. Sending someone their link again never gives them a second vote.
        </p>
      )}
      <Refused title="That did not work" failure={action.failure} />
      {above}
      <LinkPages context={context} issued={issued} kind={kind} more={more} />
      {onDeleted && (
        <Confirm
          label="Delete the links from this browser"
          question="Delete the links?"
          yes="Delete the links"
          onConfirm={() => action.run(forget)}
        >
          {words.afterDeleting}
        </Confirm>
      )}
    </>
  );
}

/** The links that were made here, as a CSV file. */
export async function saveLinks({ service }: OrganiserContext, { id, kind }: Issued): Promise<void> {
  const file = new Blob([await service.linksAsCsv(id)], { type: 'text/csv' });
  saveFile(`${linkWords[kind].person}-links-${id.slice(0, 8)}.csv`, file);
}

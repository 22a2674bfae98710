import type { VNode } from 'preact';
import type { Issued } from '../storage/organiser.ts';
import { pageAddress } from '../ui/address.ts';
import { useTask } from '../ui/useTask.ts';
import { linkWords, sharedWords } from '../words/organiser/index.ts';
import type { OrganiserContext } from './context.ts';
import { LinkRow } from './LinkRow.tsx';

const words = linkWords.row;

export function ProjectorLink({
  context,
  kind,
  id,
}: { context: OrganiserContext } & Pick<Issued, 'kind' | 'id'>): VNode | null {
  const fragment = useTask(() => context.backend.publicFragment(kind, id), [id]).value;
  if (!fragment) return null;
  return (
    <>
      <LinkRow label={sharedWords.anyone} name={words.public} link={`${pageAddress()}#${fragment}`} />
      <p>
        <a href={`#${fragment}`} target="_blank" rel="noopener">
          {words.project}
        </a>
      </p>
    </>
  );
}

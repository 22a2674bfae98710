import type { VNode } from 'preact';
import type { Issued } from '../storage/organiser.ts';
import { pageAddress } from '../ui/address.ts';
import { useTask } from '../ui/useTask.ts';
import { LinkRow } from './LinkRow.tsx';
import type { Office } from './office.ts';

export function ProjectorLink({
  office,
  issued: { kind, id },
}: {
  office: Office;
  issued: Issued;
}): VNode | null {
  const fragment = useTask(() => office.backend.publicFragment(kind, id), [id]).value;
  if (!fragment) return null;
  return (
    <>
      <LinkRow label="Anyone" name="Public link" link={`${pageAddress()}#${fragment}`} />
      <p>
        <a href={`#${fragment}`} target="_blank" rel="noopener">
          Open the projector view
        </a>
      </p>
    </>
  );
}

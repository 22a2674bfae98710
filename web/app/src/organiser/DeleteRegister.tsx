import type { VNode } from 'preact';
import { Confirm } from '../ui/Confirm.tsx';
import { Busy } from '../ui/Notice.tsx';
import { useAction } from '../ui/useAction.ts';
import type { IssuedProps } from './context.ts';
import { MailProblem } from './MailProblem.tsx';

export function DeleteRegister({
  context,
  issued,
  onDeleted,
}: Omit<IssuedProps, 'onChanged'> & { onDeleted: () => void }): VNode {
  const deleting = useAction();
  return (
    <>
      <div class="actions">
        <Confirm
          label="Delete the register"
          question="Delete this register for good?"
          yes="Delete it for good"
          onConfirm={() => deleting.run(() => context.service.discard(issued).then(onDeleted))}
        >
          {issued.isMailed
            ? 'Its names, addresses and links are erased here and at the mail service. No backup can bring the mailed links back.'
            : 'Its names, addresses and links are deleted from this browser. Copies in backups stay until you delete them too.'}{' '}
          You can hold no more polls with it. Its results stay public.
        </Confirm>
      </div>
      {deleting.busy && <Busy>Deleting it…</Busy>}
      <MailProblem
        refused="The register was not deleted"
        unconfirmed="Deleting it is not confirmed"
        failure={deleting.failure}
      />
    </>
  );
}

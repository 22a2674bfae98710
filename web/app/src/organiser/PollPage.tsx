import type { VNode } from 'preact';
import { Result } from '../result/Result.tsx';
import { Turnout } from '../result/Turnout.tsx';
import { pageAddress } from '../ui/address.ts';
import { Busy } from '../ui/Notice.tsx';
import { Trouble } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { usePoll } from '../ui/usePoll.ts';
import { useTask } from '../ui/useTask.ts';
import type { IssuedPageProps } from './context.ts';
import { Deadline } from './Deadline.tsx';
import { LinkRow } from './LinkRow.tsx';
import { Opening } from './Opening.tsx';
import { Traced } from './Traced.tsx';
import { useOrders } from './useOrders.tsx';
import { VoterLinks } from './VoterLinks.tsx';

/** A poll, which is published first if it has not been. Its links show even while the relays cannot be reached. */
export function PollPage({ context, issued, onChanged, onDiscarded }: IssuedPageProps): VNode {
  const { backend } = context;
  const { status, trouble } = usePoll(backend, issued.id);
  const orders = useOrders(context, issued);
  const fragment = useTask(() => backend.publicFragment('poll', issued.id), [issued.id]).value;

  if (!issued.opened) return <Opening {...{ context, issued, trouble, onDiscarded }} onOpened={onChanged} />;
  return (
    <Screen title={issued.title}>
      <Trouble trouble={trouble} />
      {orders.fate('top')}
      {!status && !trouble && <Busy>Reading the turnout…</Busy>}
      {status && (
        <Turnout status={status}>
          <Deadline orders={orders} status={status} />
        </Turnout>
      )}
      {status?.stage === 'closed' && (
        <Result
          backend={backend}
          network={context.owner.network}
          status={status}
          nameTraced={(keys) => <Traced context={context} issued={issued} keys={keys} />}
        />
      )}
      <section>
        <h2>Voters’ links</h2>
        {issued.register ? (
          <p>Its voters use the links of their register. To invite or remind them, send those again.</p>
        ) : (
          <VoterLinks context={context} issued={issued} kind="poll" onDeleted={onChanged} />
        )}
      </section>
      <section>
        <h2>Results link</h2>
        <p>It shows the turnout and then the result. It cannot vote, so you can share it with anyone.</p>
        {fragment && <LinkRow label="Anyone" name="Results link" link={`${pageAddress()}#${fragment}`} />}
      </section>
    </Screen>
  );
}

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { loadHolding, loadMembership } from '../storage/membership.ts';
import { Waiting } from '../ui/Problem.tsx';
import { useTask } from '../ui/useTask.ts';
import type { OwnKey } from '../worker/registers.ts';
import { Enrol, type Invited } from './Enrol.tsx';
import { StandingPage } from './StandingPage.tsx';

/** Once this device has the invitation's key, and a copy of it is saved, the link leads to its polls. */
export function InvitationPage({ backend, link, fragment }: Invited & { fragment: string }): VNode {
  const [finished, setFinished] = useState<OwnKey>();
  const { value, failure } = useTask(async () => {
    const kept = await backend.keyFor(link, loadMembership(link.register));
    return {
      kept,
      isFinished: kept && (!kept.isMadeHere || loadHolding(link.register, kept.secret).isKeySaved),
    };
  }, [backend, link]);
  if (!value) return <Waiting failure={failure} />;
  const key = finished ?? (value.isFinished && value.kept);
  if (!key) return <Enrol {...{ backend, link }} enrolled={value.kept?.secret} onFinished={setFinished} />;
  return (
    <StandingPage
      backend={backend}
      link={{ ...link, secret: key.secret }}
      fragment={fragment}
      keptKey={key.isMadeHere ? 'made' : 'moved'}
    />
  );
}

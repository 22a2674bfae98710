import type { Link } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { MemberLinkField } from '../ui/MemberLinkField.tsx';
import { Busy } from '../ui/Notice.tsx';
import { Refused, Trouble, Waiting } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import { useTask } from '../ui/useTask.ts';
import { registerWords as words } from '../words/index.ts';
import { StandingPage } from './StandingPage.tsx';
import { useRegister } from './useRegister.ts';

interface Props {
  backend: Backend;
  link: Extract<Link, { role: 'invitation' }>;
  fragment: string;
}

/** Once this device has used the invitation, the link leads to its polls. */
export function InvitationPage(props: Props): VNode {
  const { backend, link, fragment } = props;
  const [made, setMade] = useState<string>();
  const kept = useTask(async () => ({ secret: await backend.keyFor(link.register, link) }), [backend, link]);
  const secret = made ?? kept.value?.secret;
  if (secret)
    return <StandingPage backend={backend} link={{ ...link, secret }} fragment={fragment} isMadeHere />;
  return kept.value ? <Enrol {...props} onEnrolled={setMade} /> : <Waiting failure={kept.failure} />;
}

/** It takes a press, since mail scanners open links too. */
function Enrol({ backend, link, onEnrolled }: Props & { onEnrolled: (secret: string) => void }): VNode {
  const { status, trouble } = useRegister(backend, link.register);
  const { busy, failure, run } = useAction();
  if (!status) return <Waiting failure={trouble} />;
  if (failure?.code === 'used') {
    const { title, text, label, hint, open: submit } = words.used;
    return (
      <Screen title={title} context={status.title} tone="warning">
        <p class="lead">{text}</p>
        <MemberLinkField {...{ backend, label, hint, submit }} id={link.register} />
      </Screen>
    );
  }
  return (
    <Screen title={status.title} context={words.invited.context}>
      <Trouble trouble={trouble} />
      <p class="lead">{words.invited.text}</p>
      <Refused title={words.invited.failed} failure={failure} />
      {busy && <Busy>{words.invited.busy}</Busy>}
      <div class="actions">
        <button
          type="button"
          class="primary"
          aria-disabled={busy}
          onClick={() => run(async () => onEnrolled(await backend.enrol(link.register, link)))}
        >
          {words.invited.enrol}
        </button>
      </div>
    </Screen>
  );
}

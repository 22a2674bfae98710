import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { loadMembership, saveMembership } from '../storage/membership.ts';
import { Waiting } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useTask } from '../ui/useTask.ts';
import { registerWords } from '../words/index.ts';

const words = registerWords.whose;

interface Props {
  backend: Backend;
  link: { register: string; secret: string };
  fragment: string;
  children: VNode;
}

/** Makes the link this device's own, so that the public link leads to it. If it has another member's, it asks. */
export function WhoseDevice({ backend, link: { register, secret }, fragment, children }: Props): VNode {
  const [isTaken, setTaken] = useState(false);
  const { value, failure } = useTask(async () => {
    const earlier = loadMembership(register);
    const key = earlier && (await backend.keyBehind(earlier));
    return { owner: key && key !== secret ? { earlier } : undefined };
  }, []);
  const isOwn = value !== undefined && (isTaken || !value.owner);
  useEffect(() => {
    if (isOwn) saveMembership(register, fragment);
  }, [isOwn]);
  if (isOwn) return children;
  if (!value?.owner) return <Waiting failure={failure} />;

  const { earlier } = value.owner;
  const goBack = (): void => location.replace(`#${earlier}`);
  return (
    <Screen title={words.title} tone="warning">
      <p class="lead">{words.text}</p>
      <div class="actions stacked">
        <button type="button" onClick={() => setTaken(true)}>
          {words.take}
        </button>
        <button type="button" onClick={goBack}>
          {words.back}
        </button>
      </div>
    </Screen>
  );
}

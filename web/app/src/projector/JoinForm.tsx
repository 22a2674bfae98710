import type { VNode } from 'preact';
import type { Backend } from '../backend.ts';
import { LinkField } from '../ui/LinkField.tsx';
import { projectorWords } from '../words/index.ts';

const words = projectorWords.member;

export function JoinForm({ backend, room }: { backend: Backend; room: string }): VNode {
  const join = async (fragment: string): Promise<void> => {
    await backend.checkMembership(fragment, room);
    location.replace(`#${fragment}`);
  };
  return (
    <section class="card join">
      <h2>{words.title}</h2>
      <LinkField
        label={words.label}
        hint={words.hint}
        submit={words.join}
        invalid={words.invalid}
        onLink={join}
      />
    </section>
  );
}

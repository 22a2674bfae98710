import type { ComponentChildren, VNode } from 'preact';
import type { Backend } from '../backend.ts';
import { MemberLinkField } from '../ui/MemberLinkField.tsx';
import { projectorWords } from '../words/index.ts';

const words = projectorWords.member;

/** `id` is that of the meeting or the register. */
export function JoinForm({
  backend,
  id,
  children,
}: {
  backend: Backend;
  id: string;
  children?: ComponentChildren;
}): VNode {
  return (
    <section class="card join">
      <h2>{words.title}</h2>
      <MemberLinkField backend={backend} id={id} label={words.label} hint={words.hint} submit={words.join} />
      {children}
    </section>
  );
}

import type { ComponentProps, VNode } from 'preact';
import type { Backend } from '../backend.ts';
import { projectorWords } from '../words/index.ts';
import { LinkField } from './LinkField.tsx';

interface Props extends Pick<ComponentProps<typeof LinkField>, 'label' | 'hint' | 'submit'> {
  backend: Backend;
  /** Of the meeting or the register. */
  id: string;
}

/** Asks for a member's own link, and goes there. */
export function MemberLinkField({ backend, id, ...words }: Props): VNode {
  const open = async (fragment: string): Promise<void> => {
    await backend.checkMembership(fragment, id);
    location.replace(`#${fragment}`);
  };
  return <LinkField {...words} invalid={projectorWords.member.invalid} onLink={open} />;
}

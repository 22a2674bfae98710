import type { NamedKey } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Field, Select } from '../ui/Field.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useTask } from '../ui/useTask.ts';
import { chairWords, sharedWords } from '../words/organiser/index.ts';
import type { Chairing } from './chairing.tsx';

const words = chairWords.picker;

interface Props extends Pick<Chairing, 'context' | 'issued' | 'scene'> {
  label: string;
  value: NamedKey | undefined;
  onChange: (member: NamedKey | undefined) => void;
}

/** One of the register's members, by name. */
export function MemberPicker({ context, issued, scene, label, value, onChange }: Props): VNode {
  const [search, setSearch] = useState('');
  const { value: found, failure } = useTask(
    () => context.service.meetings.findMembers(issued.id, search),
    [search, issued, scene.status],
  );
  const members = found?.members ?? [];
  const choose = (key: string): void => {
    const member = members.find((each) => each.key === key);
    onChange(member && { key, name: member.name });
  };
  const find = (typed: string): void => {
    setSearch(typed);
    onChange(undefined);
  };
  return (
    <>
      {found?.isMany && <Field type="search" label={words.search(label)} value={search} onChange={find} />}
      <Select
        label={label}
        hint={found?.hasKeyless ? words.unenrolled : undefined}
        value={value?.key ?? ''}
        choices={[
          ['', sharedWords.choose],
          ...members.map(({ key, label }): [string, string] => [key, label]),
        ]}
        onChange={choose}
      />
      <Refused title={sharedWords.failed} failure={failure} />
    </>
  );
}

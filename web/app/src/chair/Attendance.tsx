import type { NamedKey } from 'ostraka';
import { attendeesOf } from 'ostraka/attendees';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { objection } from '../failure.ts';
import { Headcount } from '../meeting/Headcount.tsx';
import { inOrder, nameOf } from '../meeting/naming.ts';
import { chairWords } from '../words/organiser/index.ts';
import type { Chairing } from './chairing.tsx';
import { MemberPicker } from './MemberPicker.tsx';

const words = chairWords.attendance;
/** Above this many, the names are set smaller. */
const CROWD = 24;

/** Who is present, by name, and whether they are a quorum. */
export function Attendance({ hasList, ...props }: Chairing & { hasList: boolean }): VNode {
  const { scene, orders } = props;
  const [chosen, setChosen] = useState<NamedKey>();
  const members = scene.status?.members ?? [];
  const present = members.flatMap(({ isPresent }, at) => (isPresent ? at : []));
  const left = attendeesOf(members, scene.names).flatMap(({ member }) =>
    members[member]?.isPresent ? [] : member,
  );
  const mark = (isPresent: boolean): VNode => {
    const give = (): void =>
      orders.direct('attendance', async (direct) => {
        if (!chosen) throw objection(chairWords.picker.none);
        if (!isPresent && !present.some((at) => members[at]?.key === chosen.key))
          throw objection(words.absent(chosen.name));
        await direct({ type: 'mark', member: chosen.key, isPresent });
        setChosen(undefined);
      });
    return (
      <button type="button" aria-disabled={orders.busy} onClick={give}>
        {isPresent ? words.present : words.gone}
      </button>
    );
  };
  return (
    <Headcount scene={scene}>
      <Names
        members={present}
        names={scene.names}
        note={(name, at) => (members[at]?.hasDevice ? name : words.noDevice(name))}
      />
      {left.length > 0 && (
        <details class="absent">
          <summary>{words.left(left.length)}</summary>
          <Names members={left} names={scene.names} />
        </details>
      )}
      {hasList && (
        <details>
          <summary>{words.summary}</summary>
          <MemberPicker {...props} label={words.member} value={chosen} onChange={setChosen} />
          <p class="hint">{words.hint}</p>
          <div class="actions">
            {mark(true)}
            {mark(false)}
          </div>
        </details>
      )}
      {orders.fate('attendance')}
    </Headcount>
  );
}

interface NamesProps {
  members: number[];
  names: string[];
  note?: (name: string, member: number) => string;
}

export function Names({ members, names, note = (name) => name }: NamesProps): VNode {
  return (
    <ul class={members.length > CROWD ? 'chips crowd' : 'chips'}>
      {inOrder(members, names).map((member) => (
        <li key={member}>
          <bdi>{note(nameOf(member, names), member)}</bdi>
        </li>
      ))}
    </ul>
  );
}

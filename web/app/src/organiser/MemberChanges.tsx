/** Adding, correcting, replacing and removing a register's members. */
import type { Person, PersonalLink } from 'ostraka';
import type { ListChoices } from 'ostraka/members';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Failure } from '../failure.ts';
import type { Issued } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { Check, Field } from '../ui/Field.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import type { OrganiserContext } from './context.ts';
import type { RollDraft } from './draft.ts';
import { MemberFields } from './MemberFields.tsx';

const NOBODY: RollDraft = { byName: true, voters: '', names: '' };

/** The address, if a change was refused only because another member has it. */
const contested = (failure: Failure | undefined): string | undefined =>
  /^"([^"]+)".*say that they share a mailbox$/.exec(failure?.message ?? '')?.[1]?.toLowerCase();

interface Props {
  context: OrganiserContext;
  issued: Issued;
  onChanged: () => void;
}

export function AddMembers({ context, issued, onChanged }: Props): VNode {
  const [draft, setDraft] = useState(NOBODY);
  const adding = useAction();
  const add = async (choices = draft.choices): Promise<void> => {
    await context.service.addMembers(issued, {
      list: draft.names,
      isAccepted: draft.isAccepted ?? false,
      choices,
    });
    setDraft(NOBODY);
    onChanged();
  };
  const address = contested(adding.failure);
  const share = (address: string): void => {
    const choices: ListChoices = {
      ...draft.choices,
      sharedBy: { ...draft.choices?.sharedBy, [address]: 'each' },
    };
    setDraft({ ...draft, choices });
    adding.run(() => add(choices));
  };
  return (
    <details>
      <summary>Add members</summary>
      <MemberFields
        context={context}
        draft={draft}
        onChange={(changes) => setDraft((old) => ({ ...old, ...changes }))}
      />
      <Refused title="Nobody was added" failure={adding.failure} />
      {address && (
        <p>
          <button type="button" onClick={() => share(address)}>
            They share a mailbox: add them with their own link
          </button>
        </p>
      )}
      <button
        type="button"
        aria-disabled={adding.busy || !draft.names.trim()}
        onClick={() => draft.names.trim() && adding.run(() => add())}
      >
        Add them
      </button>
    </details>
  );
}

export function ChangeMember({
  context,
  issued,
  onChanged,
  member,
  note,
}: Props & { member: PersonalLink; note: string }): VNode {
  const [person, setPerson] = useState<Person>({ name: member.name ?? '', email: member.email });
  const [isOpen, setOpen] = useState(false);
  const changing = useAction();
  const change = (how: 'correct' | 'replace' | 'remove') => (): void =>
    changing.run(async () => {
      await context.service.changeMember(issued, member.number - 1, how, person);
      setOpen(false);
      onChanged();
    });
  return (
    <details class="member-change" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary aria-label={`Change ${member.name}${note}`}>
        Change<span class="muted">{note}</span>
      </summary>
      {isOpen && (
        <>
          <Field
            secret
            label="Name"
            value={person.name}
            onChange={(name) => setPerson({ ...person, name })}
          />
          <Field
            secret
            label="Mail address"
            value={person.email}
            onChange={(email) => setPerson({ ...person, email })}
          />
          {(person.sharesAddress || contested(changing.failure)) && (
            <Check
              label="They share this mailbox with another member"
              value={person.sharesAddress ?? false}
              onChange={(sharesAddress) => setPerson({ ...person, sharesAddress })}
            />
          )}
          <Refused title="Nothing was changed" failure={changing.failure} />
          <div class="actions">
            <button type="button" onClick={change('correct')}>
              Save, and keep the link
            </button>
            <Confirm
              label="Give a new link"
              question="Replace this link?"
              yes="Replace it"
              onConfirm={change('replace')}
            >
              For a lost or leaked link, or for a successor. Polls that exist already keep the old link, and
              later ones have only the new, so there is never a second vote.
            </Confirm>
            <Confirm
              label="Remove"
              question="Remove this member?"
              yes="Remove them"
              onConfirm={change('remove')}
            >
              They can still vote in polls that exist already, and in no later one.
            </Confirm>
          </div>
        </>
      )}
    </details>
  );
}

/** Adding, correcting, replacing and removing the people on a poll's list or in a register. */
import type { Person } from 'ostraka';
import type { ListChoices } from 'ostraka/members';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Failure, refusal } from '../failure.ts';
import type { Issued } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { Check, Field } from '../ui/Field.tsx';
import { Busy } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import type { Listed } from '../worker/organiser-service.ts';
import type { OrganiserContext } from './context.ts';
import type { RollDraft } from './draft.ts';
import { MemberFields } from './MemberFields.tsx';
import { type Reach, retiringWarning } from './striking.ts';
import type { Changes } from './useChanges.tsx';

const HINTS = {
  mailed:
    'A link is only ever mailed to the address that it was made for, so another address needs a new link.',
  card: 'Saving an address keeps their card. To have a link mailed there instead, give a new link.',
};

const NOBODY: RollDraft = { byName: true, voters: '', names: '' };

/** The address, if a change was refused only because another member has it. */
const contested = (failure: Failure | undefined): string | undefined =>
  /^"([^"]+)".*say that they share a mailbox$/.exec(failure?.message ?? '')?.[1]?.toLowerCase();

const nextStep = ({ isMailed }: Issued): string =>
  isMailed ? 'The list shows whether a new link is mailed, or needs a card.' : 'Hand out the new link.';

interface Props {
  context: OrganiserContext;
  issued: Issued;
  changes: Changes;
}

export function AddMembers({ context, issued, changes }: Props): VNode {
  const [draft, setDraft] = useState(NOBODY);
  const adding = useAction();
  const add = async (choices = draft.choices): Promise<void> => {
    const source = { list: draft.names, isAccepted: draft.isAccepted ?? false, choices };
    await changes.make({ type: 'add', source }, `They were added. ${nextStep(issued)}`);
    setDraft(NOBODY);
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
      <summary>Add {issued.kind === 'poll' ? 'voters' : 'members'}</summary>
      <MemberFields
        context={context}
        draft={draft}
        isMailed={issued.isMailed ?? false}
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
        aria-disabled={changes.busy || !draft.names.trim()}
        onClick={() => draft.names.trim() && !changes.busy && adding.run(() => add())}
      >
        Add them
      </button>
    </details>
  );
}

interface MemberProps extends Props {
  member: Listed;
  reach: Reach;
  note: string;
}

export function ChangeMember({ issued, changes, member, reach, note }: MemberProps): VNode {
  const { id, number, email, name = `Voter ${number}` } = member;
  const [person, setPerson] = useState<Person>({ name, email });
  const [isOpen, setOpen] = useState(false);
  const changing = useAction();
  const [isMailed, isReaddressed] = [member.link === '', person.email.trim() !== email];
  const done = {
    correct: 'The correction is saved.',
    replace: `The link of ${name} was replaced. ${nextStep(issued)}`,
    remove: `${name} was removed.`,
  };
  const change = (type: keyof typeof done) => (): void =>
    changing.run(async () => {
      if (changes.busy)
        throw refusal('invalid-input', 'another change is under way; wait until it is finished');
      await changes.make({ type, at: number - 1, id, person }, done[type]);
      setOpen(false);
    });
  const warning = (how: 'replace' | 'remove'): VNode[] =>
    retiringWarning(reach, how, isMailed).map((point) => (
      <span key={point} class="point">
        {point}{' '}
      </span>
    ));
  return (
    <details class="member-change" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary aria-label={`Change ${name}${note}`}>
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
            hint={issued.isMailed ? (isMailed ? HINTS.mailed : HINTS.card) : undefined}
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
          {changing.busy && <Busy>Changing the list…</Busy>}
          <div class="actions">
            {!(isMailed && isReaddressed) && (
              <button type="button" onClick={change('correct')}>
                Save, and keep the link
              </button>
            )}
            <Confirm
              label="Give a new link"
              question={`Replace the link of ${name}?`}
              yes="Replace it"
              onConfirm={change('replace')}
            >
              {warning('replace')}
            </Confirm>
            <Confirm
              label="Remove"
              question={`Remove ${name}?`}
              yes="Remove them"
              onConfirm={change('remove')}
            >
              {warning('remove')}
            </Confirm>
          </div>
        </>
      )}
    </details>
  );
}

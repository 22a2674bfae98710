import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Field, Select } from '../ui/Field.tsx';
import { Busy } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import { ownLinksCost } from '../words/links.ts';
import type { OrganiserContext } from './context.ts';
import { type RollDraft, sourceOf } from './draft.ts';
import { letterOf, mayHaveAddresses, type SenderDraft } from './letter.ts';
import { RollFields } from './RollFields.tsx';
import { SenderFields } from './SenderFields.tsx';

const HINTS = {
  mailed: 'It mails each link, and you never get one. You make only the links of members with no address.',
  issued: ownLinksCost,
  enrolled:
    'A link is an invitation, with which the member’s device makes a key that you never get. Members must do that before you create a poll, and must keep the key.',
};

export function RegisterEditor({
  context,
  lastSender,
  onCreated,
}: {
  context: OrganiserContext;
  lastSender: SenderDraft;
  onCreated: (register: string) => void;
}): VNode {
  const { hasMailer, hasSafeguards } = context.offers;
  const [sender, setSender] = useState(lastSender);
  const [title, setTitle] = useState('');
  const [keys, setKeys] = useState<keyof typeof HINTS>(hasMailer ? 'mailed' : 'issued');
  const [roll, setRoll] = useState<RollDraft>({ byName: true, voters: '', names: '' });
  const creating = useAction();
  const isMailed = keys === 'mailed' && mayHaveAddresses(roll);
  const create = (event: Event): void => {
    event.preventDefault();
    creating.run(async () =>
      onCreated(
        await context.service.createRegister(
          { title: title.trim(), isEnrolled: keys === 'enrolled' },
          sourceOf(roll, 'members'),
          { convener: sender.convener?.trim() ?? '', letter: isMailed ? letterOf(sender) : undefined },
        ),
      ),
    );
  };
  const makers: [keyof typeof HINTS, string][] = [
    ['mailed', 'The mail service'],
    ['issued', 'I do, and I hand out the links'],
    ['enrolled', 'Each member’s own device'],
  ];
  const maker = (
    <Select
      label="Who makes the voting keys"
      hint={HINTS[keys]}
      value={keys}
      choices={makers.slice(hasMailer ? 0 : 1)}
      onChange={setKeys}
    />
  );
  return (
    <Screen title="New register">
      <p>
        A register is your standing list of members. Each gets one link for all your polls and large meetings,
        and you can add, replace or remove people at any time.
      </p>
      <form noValidate onSubmit={create}>
        <Field
          label="Title"
          hint="It is public. The members’ names are not."
          value={title}
          onChange={setTitle}
        />
        <fieldset class="card">
          <legend>Members</legend>
          <RollFields
            context={context}
            people="members"
            least={context.limits.minVoters}
            most={context.limits.maxVoters}
            draft={roll}
            isMailed={keys === 'mailed'}
            onChange={(changes) => setRoll((old) => ({ ...old, ...changes }))}
          />
        </fieldset>
        {hasSafeguards && (
          <SenderFields
            draft={sender}
            isMailed={isMailed}
            onChange={(changes) => setSender((old) => ({ ...old, ...changes }))}
          />
        )}
        {hasMailer ? (
          <details>
            <summary>Privacy options</summary>
            {maker}
          </details>
        ) : (
          maker
        )}
        {creating.busy && <Busy>Making the members’ links…</Busy>}
        <Refused title="The register was not created" failure={creating.failure} />
        <div class="actions">
          <button type="submit" class="primary" aria-disabled={creating.busy}>
            Create register
          </button>
        </div>
      </form>
    </Screen>
  );
}

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Field, Select } from '../ui/Field.tsx';
import { Refused } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import type { OrganiserContext } from './context.ts';
import { type RollDraft, sourceOf } from './draft.ts';
import { RollFields } from './RollFields.tsx';

const HINTS = {
  issued:
    'A link votes at once. You keep a copy, so you could see who has voted, vote in their place, or learn a vote by closing after one ballot.',
  enrolled:
    'A link is an invitation, with which the member’s device makes a key that you never get. Members must do that before you create a poll, and must keep the key.',
};

export function RegisterEditor({
  context,
  onCreated,
}: {
  context: OrganiserContext;
  onCreated: (register: string) => void;
}): VNode {
  const [title, setTitle] = useState('');
  const [keys, setKeys] = useState<keyof typeof HINTS>('issued');
  const [roll, setRoll] = useState<RollDraft>({ byName: true, voters: '', names: '' });
  const creating = useAction();
  const create = (event: Event): void => {
    event.preventDefault();
    creating.run(async () =>
      onCreated(
        await context.service.createRegister(title.trim(), sourceOf(roll, 'members'), keys === 'enrolled'),
      ),
    );
  };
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
            onChange={(changes) => setRoll((old) => ({ ...old, ...changes }))}
          />
        </fieldset>
        <Select
          label="Who makes the voting keys"
          hint={HINTS[keys]}
          value={keys}
          choices={[
            ['issued', 'I do: simplest for members'],
            ['enrolled', 'Each member’s own device'],
          ]}
          onChange={setKeys}
        />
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

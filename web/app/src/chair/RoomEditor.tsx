import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { OrganiserContext } from '../organiser/context.ts';
import { type RollDraft, sourceOf } from '../organiser/draft.ts';
import { RollFields } from '../organiser/RollFields.tsx';
import type { Issued } from '../storage/organiser.ts';
import { Check, Field, Select } from '../ui/Field.tsx';
import { figure, plural } from '../ui/format.ts';
import { Refused } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import type { Members } from '../worker/organiser-service.ts';

interface Props {
  context: OrganiserContext;
  /** Polls and meetings whose rolls might be used again. */
  earlier: Issued[];
  onCreated: (room: string) => void;
}

export function RoomEditor({ context, earlier, onCreated }: Props): VNode {
  const { minSeats, maxSeats, maxMembers } = context.roomLimits;
  const [title, setTitle] = useState('');
  const [source, setSource] = useState('');
  const [roll, setRoll] = useState<RollDraft>({ byName: false, voters: '', names: '' });
  const [areFew, setFew] = useState(false);
  const creating = useAction();
  const rolls = earlier.filter(
    ({ hasLinks, voters, register }) => hasLinks && !register && voters >= minSeats,
  );

  const members = (): Members => (source ? { of: source } : sourceOf(roll, 'members'));
  const create = (event: Event): void => {
    event.preventDefault();
    creating.run(async () =>
      onCreated(await context.service.createRoom(title.trim(), members(), areFew ? 'room' : 'by-size')),
    );
  };
  return (
    <Screen title="New meeting">
      <p>
        In a meeting everyone is online together, and you put one motion after another. Each member gets one
        link for all of it. With {minSeats} to {maxSeats} members, their own devices count the votes. With
        more, each motion is a short poll that the relays count.
      </p>
      <form noValidate onSubmit={create}>
        <Field label="Title" hint="It is public." value={title} onChange={setTitle} />
        <fieldset class="card">
          <legend>Members</legend>
          {rolls.length > 0 && (
            <Select
              label="Roll"
              hint={
                source &&
                'The same people get new links. Whoever holds one of their earlier links could work out the new one.'
              }
              value={source}
              choices={[
                ['', 'A new roll'],
                ...rolls.map(({ id, title, voters }): [string, string] => [
                  id,
                  `As for “${title}” (${plural(voters, 'person', 'people')})`,
                ]),
              ]}
              onChange={setSource}
            />
          )}
          {!source && (
            <RollFields
              context={context}
              people="members"
              least={minSeats}
              most={context.limits.maxVoters}
              draft={roll}
              onChange={(changes) => setRoll((old) => ({ ...old, ...changes }))}
            />
          )}
          <Check
            label={`At most ${maxSeats} will attend, of at most ${figure(maxMembers)} members, so let their devices count`}
            value={areFew}
            onChange={setFew}
          />
        </fieldset>
        <Refused title="The meeting was not opened" failure={creating.failure} />
        <div class="actions">
          <button type="submit" class="primary" aria-disabled={creating.busy}>
            Open the meeting
          </button>
        </div>
      </form>
    </Screen>
  );
}

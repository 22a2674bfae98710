import type { VNode } from 'preact';
import { refusal } from '../failure.ts';
import type { OrganiserContext } from '../organiser/context.ts';
import { titleFault } from '../organiser/faults.ts';
import type { SenderDraft } from '../organiser/letter.ts';
import { useNewMembers } from '../organiser/useNewMembers.tsx';
import type { Issued } from '../storage/organiser.ts';
import { Field, Select } from '../ui/Field.tsx';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import { useTyped } from '../ui/useTyped.ts';
import { chairWords, sharedWords } from '../words/organiser/index.ts';
import { SettingsFields, settingsOf, typedSettings } from './SettingsFields.tsx';

const words = chairWords.editor;

interface Props {
  context: OrganiserContext;
  /** The newest first. */
  registers: Issued[];
  /** The id of the one that is preselected. */
  register: string | undefined;
  lastSender: SenderDraft;
  onCreated: (meeting: string) => void;
}

export function MeetingEditor({ context, registers, register: given, lastSender, onCreated }: Props): VNode {
  const { service, limits, meetingLimits, offers } = context;
  const [typedTitle, setTitle] = useTyped('meeting/title', '');
  const [chosen, setChosen] = useTyped('meeting/register', given ?? registers[0]?.id ?? '');
  const [draft, setDraft] = useTyped('meeting/settings', typedSettings({}));
  const [members, creating] = [useNewMembers(context, lastSender), useAction()];
  const register = registers.find(({ id }) => id === chosen);
  const isWeighted = register ? Boolean(register.weight) : members.isWeighted;
  const create = (event: Event): void => {
    event.preventDefault();
    creating.run(async () => {
      const [title, settings] = [typedTitle.trim(), settingsOf(draft, isWeighted, meetingLimits)];
      const fault = titleFault(title, limits);
      if (fault)
        throw refusal(
          'invalid-input',
          `give the meeting a title of at most ${limits.titleChars} characters`,
          fault,
        );
      if (!register) await service.checkQuorum(settings, members.source());
      const convener = register ? register.convener : members.convener;
      onCreated(
        await service.meetings.create(
          register?.id ?? (await members.create(convener || title)),
          title,
          settings,
          convener,
        ),
      );
    });
  };
  if (!offers.hasSafeguards)
    return (
      <Screen title={words.title}>
        <Notice tone="warning">
          <p>{words.earlierRules}</p>
        </Notice>
      </Screen>
    );
  return (
    <Screen title={words.title}>
      <form noValidate onSubmit={create}>
        <Field label={sharedWords.title} hint={words.titleHint} value={typedTitle} onChange={setTitle} />
        {registers.length > 0 && (
          <Select
            label={words.members}
            hint={register && words.sameHint}
            value={register?.id ?? ''}
            choices={[
              ...registers.map(({ id, title, voters }): [string, string] => [
                id,
                words.sameMembers(title, voters),
              ]),
              ['', words.newMembers],
            ]}
            onChange={setChosen}
          />
        )}
        {!register && members.fields}
        <fieldset class="card">
          <legend>{chairWords.settings.title}</legend>
          <SettingsFields
            {...{ draft, isWeighted }}
            onChange={(changes) => setDraft((old) => ({ ...old, ...changes }))}
          />
        </fieldset>
        <p class="muted">{words.later}</p>
        {creating.busy && <Busy>{words.creating}</Busy>}
        <Refused title={words.failed} failure={creating.failure} />
        <div class="actions">
          <button type="submit" class="primary" aria-disabled={creating.busy}>
            {words.create}
          </button>
        </div>
      </form>
    </Screen>
  );
}

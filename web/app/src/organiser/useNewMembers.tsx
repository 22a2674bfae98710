import type { VNode } from 'preact';
import { explained } from '../failure.ts';
import { Select } from '../ui/Field.tsx';
import { useTyped } from '../ui/useTyped.ts';
import { editorWords, rosterWords, sharedWords } from '../words/organiser/index.ts';
import type { MemberSource } from '../worker/members.ts';
import { BoardFields } from './BoardFields.tsx';
import { type BoardDraft, boardRequestOf } from './board-draft.ts';
import type { OrganiserContext } from './context.ts';
import { hasWeightColumn, type RollDraft, sourceOf } from './draft.ts';
import { titleFault } from './faults.ts';
import { letterOf, mayHaveAddresses, type SenderDraft } from './letter.ts';
import { RollFields } from './RollFields.tsx';
import { SenderFields } from './SenderFields.tsx';

const words = rosterWords.editor;

const HINTS = {
  mailed: words.mailed.hint,
  issued: editorWords.privacy.ownLinksCost,
  enrolled: words.enrolled.hint,
};

interface NewMembers {
  fields: VNode;
  isWeighted: boolean;
  convener: string;
  source(): MemberSource;
  /** Saves them as a register, and gives its id. */
  create(title: string): Promise<string>;
}

/** A new register's members as they are typed, for its own editor and for a meeting's. */
export function useNewMembers(context: OrganiserContext, lastSender: SenderDraft): NewMembers {
  const { hasMailer, hasSafeguards } = context.offers;
  const [sender, setSender] = useTyped('register/sender', lastSender);
  const [keys, setKeys] = useTyped<keyof typeof HINTS>('register/keys', hasMailer ? 'mailed' : 'issued');
  const [roll, setRoll] = useTyped<RollDraft>('register/roll', { byName: true, voters: '', names: '' });
  const [officials, setOfficials] = useTyped<BoardDraft>('register/board', { officials: [] });
  const isMailed = keys === 'mailed' && mayHaveAddresses(roll);
  const convener = sender.convener?.trim() ?? '';
  const create = async (title: string): Promise<string> => {
    const board = boardRequestOf(officials);
    return explained(
      context.service.createRegister(
        { title, isEnrolled: keys === 'enrolled', board },
        sourceOf(roll, 'members'),
        {
          convener,
          letter: isMailed ? letterOf(sender) : undefined,
        },
      ),
      () => titleFault(title, context.limits) ?? (board && context.service.proposals.faultOf(board)),
    );
  };
  const makers: [keyof typeof HINTS, string][] = [
    ['mailed', words.mailed.label],
    ['issued', words.issued.label],
    ['enrolled', words.enrolled.label],
  ];
  const maker = (
    <Select
      label={words.maker}
      hint={HINTS[keys]}
      value={keys}
      choices={makers.slice(hasMailer ? 0 : 1)}
      onChange={setKeys}
    />
  );
  const fields = (
    <>
      <fieldset class="card">
        <legend>{sharedWords.members.title}</legend>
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
          <summary>{sharedWords.privacy}</summary>
          {maker}
        </details>
      ) : (
        maker
      )}
      {hasSafeguards && (
        <BoardFields context={context} draft={officials} convener={sender.convener} onChange={setOfficials} />
      )}
    </>
  );
  return {
    fields,
    convener,
    create,
    isWeighted: roll.byName && hasWeightColumn(roll.choices),
    source: () => sourceOf(roll, 'members'),
  };
}

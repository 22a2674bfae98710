import type { RegisterStatus } from 'ostraka';
import type { VNode } from 'preact';
import { Notice } from '../ui/Notice.tsx';
import { useTask } from '../ui/useTask.ts';
import { mailWords, rosterWords } from '../words/organiser/index.ts';
import type { IssuedProps } from './context.ts';
import { OwnOfficials, OwnProposals } from './OwnBoard.tsx';
import { RollSection } from './RollSection.tsx';
import { useOwnBoard } from './useOwnBoard.ts';

const words = rosterWords.page;

interface Props extends IssuedProps {
  status: RegisterStatus | undefined;
  isOrdering: boolean;
}

/** A register's members, their links and its officials: on its own page, and on those of its meetings. */
export function Members({ status, isOrdering, ...own }: Props): VNode {
  const { context, issued, onChanged } = own;
  const board = useOwnBoard(context, issued, status?.board !== undefined, isOrdering);
  const absent = useTask(
    async () => new Set(status?.isEnrolled ? await context.service.unenrolled(issued.id) : []),
    [issued, status?.enrolments],
  ).value;
  return (
    <>
      {issued.awaitsSend && (
        <Notice title={words.unsent}>
          <p>{mailWords.readFirst}</p>
        </Notice>
      )}
      {board && <OwnProposals board={board} onChanged={onChanged} />}
      <RollSection
        {...own}
        kind="register"
        reach={context.offers.hasSafeguards && !status?.isEnrolled ? 'open polls' : 'later polls'}
        board={board}
        enrolments={status?.enrolments}
        isKeyless={({ number }) => absent?.has(number) ?? false}
        noteOn={({ number }) => (absent?.has(number) ? ` ${words.unenrolled}` : '')}
      >
        {status?.isEnrolled && absent && (
          <p role="status">
            <strong>{words.enrolled(issued.voters - absent.size, issued.voters)}</strong> {words.onlyEnrolled}
          </p>
        )}
      </RollSection>
      {board && <OwnOfficials board={board} />}
    </>
  );
}

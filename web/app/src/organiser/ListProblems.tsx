/** The lines of a list that did not simply become members. */
import type { Sharing } from 'ostraka/members';
import type { VNode } from 'preact';
import { Check } from '../ui/Field.tsx';
import { figure, plural } from '../ui/format.ts';
import { Notice } from '../ui/Notice.tsx';
import type { ListProps } from './ListColumns.tsx';

const stopped = (message: string): string =>
  `${message.charAt(0).toUpperCase()}${message.slice(1)}${message.endsWith('?') ? '' : '.'}`;

export function ListProblems({
  preview: { problems, firstProblems },
  choices,
  onChoose,
  isAccepted,
  onAccept,
}: ListProps & { isAccepted: boolean; onAccept: (isAccepted: boolean) => void }): VNode | null {
  if (problems === 0) return null;
  const settle = (address: string, how: Sharing) => (): void =>
    onChoose({ ...choices, sharedBy: { ...choices.sharedBy, [address]: how } });
  return (
    <Notice tone="warning" title={plural(problems, 'row has a problem', 'rows have problems')}>
      <ul class="points" aria-label="Problems">
        {firstProblems.map(({ line, message, kept, shared }, at) => (
          <li key={at}>
            Line {line} {kept ? 'is kept' : `is left out${shared ? ' for now' : ''}`}. {stopped(message)}
            {shared && (
              <div class="actions">
                <button type="button" onClick={settle(shared, 'each')}>
                  Two people, a link each
                </button>
                <button type="button" onClick={settle(shared, 'one')}>
                  One person
                </button>
              </div>
            )}
          </li>
        ))}
      </ul>
      {problems > firstProblems.length && <p>And {figure(problems - firstProblems.length)} more.</p>}
      {firstProblems.filter(({ shared }) => shared).length > 1 && (
        <div class="actions">
          <button type="button" onClick={() => onChoose({ ...choices, shared: 'each' })}>
            Give a link to everyone who shares a mailbox
          </button>
        </div>
      )}
      <Check label="Go on as shown" value={isAccepted} onChange={onAccept} />
    </Notice>
  );
}

/** What was skipped, and what the organiser has answered, with a way back. */
export function ListNotes({
  preview: { skipped, firstSkipped, sharing },
  choices,
  onChoose,
}: ListProps): VNode {
  const { shared, sharedBy, ...unsettled } = choices;
  return (
    <>
      {skipped + sharing > 0 && (
        <ul class="points muted" aria-label="Notes on the list">
          {firstSkipped.map(({ line, message }) => (
            <li key={line}>
              Line {line} is skipped. {stopped(message)}
            </li>
          ))}
          {skipped > firstSkipped.length && <li>And {figure(skipped - firstSkipped.length)} more.</li>}
          {sharing > 0 && (
            <li>{figure(sharing)} members share a mailbox with another, and get a link each.</li>
          )}
        </ul>
      )}
      {(shared || sharedBy) && (
        <p>
          <button type="button" onClick={() => onChoose(unsettled)}>
            Ask again about shared mailboxes
          </button>
        </p>
      )}
    </>
  );
}

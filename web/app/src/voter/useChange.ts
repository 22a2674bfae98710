/** A change of vote, until it is signed. It stays in this tab and survives a reload. */
import type { VoterState } from 'ostraka';
import { useEffect, useState } from 'preact/hooks';
import { marksKey, saveMarks } from '../storage/marks.ts';
import type { Entrant } from '../worker/voters.ts';

export interface Change {
  /** The receipt code of the ballot that is being replaced, while the new one is filled in. */
  replaces: string | undefined;
  /** Voting closed first, so the earlier ballot counts. */
  isMissed: boolean;
  /** Absent unless the vote can be changed now. */
  begin: (() => void) | undefined;
  abandon: () => void;
}

/** Where the new answers are kept. */
export const changeKey = (link: Entrant): string => `${marksKey(link)}/change`;

function recall(key: string): string | undefined {
  try {
    return sessionStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** A change is tied to the receipt that it began from, so a reload cannot cast it a second time. */
export function useChange(link: Entrant, { poll, ballot, recastsLeft, recastMissed }: VoterState): Change {
  const key = `${marksKey(link)}/replaces`;
  const [begunFrom, setBegunFrom] = useState(() => recall(key));
  const remember = (code: string | undefined): void => {
    setBegunFrom(code);
    try {
      if (code) sessionStorage.setItem(key, code);
      else sessionStorage.removeItem(key);
    } catch {
      // A reload then returns to the receipt.
    }
  };
  const receipt = ballot.type === 'recorded' ? ballot.receipt.ballot : undefined;
  const isBegun = receipt !== undefined && receipt === begunFrom;
  const isAllowed = recastsLeft > 0 && poll.stage === 'open';
  const replaces = isBegun && isAllowed ? receipt : undefined;
  useEffect(() => {
    if (!replaces) saveMarks(changeKey(link), undefined);
  }, [replaces]);
  return {
    replaces,
    isMissed: recastMissed || (isBegun && poll.stage !== 'open'),
    begin: isAllowed ? () => remember(receipt) : undefined,
    abandon: () => remember(undefined),
  };
}

/** What an organiser is told before a link is replaced or removed. */
import type { RollCounts } from 'ostraka';
import { figure, plural } from '../ui/format.ts';

/** Where retiring a link takes effect: in this poll, in a register's open polls too, or only in its later ones. */
export type Reach = RollCounts | 'open polls' | 'later polls';

export function retiringWarning(reach: Reach, how: 'replace' | 'remove', isMailed: boolean): string[] {
  if (reach === 'later polls') {
    return [
      how === 'replace'
        ? 'For a lost or leaked link, or for a successor. Polls that exist already keep the old link, and later ones have only the new, so there is never a second vote.'
        : 'They can still vote in polls that exist already, and in no later one.',
    ];
  }
  const isRegister = reach === 'open polls';
  const again = how === 'replace' ? ' They can then vote with the new link.' : '';
  const told = isMailed ? ` The old address is told by mail${isRegister ? ', if a poll is open' : ''}.` : '';
  const cap = isRegister
    ? 'Each poll lets at most 2% of its voters’ ballots be struck, or 3 if it is small. At that limit it refuses the change, and the old link stays valid there.'
    : `This poll lets at most ${plural(reach.strikeLimit, 'ballot')} be struck, and has struck ${figure(reach.struck)}. At that limit the change is refused, and the old link stays valid.`;
  return [
    `The old link stops working${isRegister ? ', also in polls that are open' : ''}. If it has voted, that ballot is struck: it is never counted.${again}`,
    `This is public. The result shows, without names, each link that you take back and whether its ballot was struck.${told}`,
    cap,
  ];
}

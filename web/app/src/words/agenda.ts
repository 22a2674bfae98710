import type { AgendaItem } from 'ostraka';
import { wordingOf } from '../room/wording.ts';

interface Terms {
  member(number: number): string;
  seating: string;
  seats(count: number): string;
  lot(item: number): string;
  motion(item: number): string;
  amendment(item: number, of: number): string;
}

/** How members and items are named, from one language's terms. */
export function agendaWords(terms: Terms) {
  const member = (number: number, names: string[] = []): string => names[number] ?? terms.member(number + 1);
  return {
    member,
    label({ number, business }: AgendaItem): string {
      if (business.type === 'seating') return terms.seating;
      if (business.type === 'lot') return terms.lot(number);
      return business.amends === undefined ? terms.motion(number) : terms.amendment(number, business.amends);
    },
    title({ business, seats }: AgendaItem): string {
      if (business.type === 'seating') return terms.seats(seats.length);
      return business.type === 'lot' ? business.title : wordingOf(business.form);
    },
    /** Where names are known, an entrant who was entered by member number gets theirs too. */
    entrant(entry: string, names: string[]): string {
      const name = names.find((_, number) => member(number) === entry);
      return name ? `${entry} (${name})` : entry;
    },
  };
}

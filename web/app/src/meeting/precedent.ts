/** Two counts of one question that differ by a voter or two show how those voted. */
import type { Form } from 'ostraka';
import type { Item } from './scene.ts';

/** Of each question, all that voters answer to. Another rule or method does not make another question. */
const wordingsOf = ({ title, description, questions }: Form): string[] =>
  questions.map(({ prompt, kind }) =>
    JSON.stringify([title, description, prompt, 'options' in kind ? kind.options : []]),
  );

/**
 * The last of these items that a new count of the form could be subtracted from. A room knows how many have voted
 * before it opens anything, and so guards its own counts. Nothing can for the relays, or for another room.
 */
export function precedentOf(items: Item[], form: Form, room: string | undefined): Item | undefined {
  const asked = wordingsOf(form);
  return items.findLast((item) => {
    if (!item.form || !wordingsOf(item.form).some((wording) => asked.includes(wording))) return false;
    if (!item.seats || item.seats.room.id !== room)
      return item.poll?.result?.isOpened ?? item.tally !== undefined;
    const { result, repeatExposedBy } = item.seats.item;
    const isWithheld = items.some(
      ({ seats }) => seats?.room.id === room && seats.item.result?.withheldFor === item.seats?.item.number,
    );
    return result?.tally !== undefined && (isWithheld || repeatExposedBy !== undefined);
  });
}

/** Mail addresses, alone and in the lists that mail programs copy. */
import { type Entry, tidy } from './cells.ts';

const MAX_ADDRESS = 254;
/** Without quoted local parts and address literals, which in a list of members are mistakes. */
const ADDRESS =
  /^[\p{L}\p{M}\p{N}!#$%&'*+/=?^_`{|}~-]+(?:\.[\p{L}\p{M}\p{N}!#$%&'*+/=?^_`{|}~-]+)*@(?:[\p{L}\p{M}\p{N}-]+\.)+[\p{L}\p{M}\p{N}-]{2,}$/u;
/** Up to the next separator that is outside quotes. */
const PIECE = /(?:"[^"]{0,400}"|[^,;\t])+/g;

export function isAddress(text: string): boolean {
  return text.length <= MAX_ADDRESS && ADDRESS.test(text);
}

/** From `Name <address>`, `mailto:address` or the address alone. */
export function mailbox(text: string): { name: string; email: string } {
  const at = text.endsWith('>') ? text.lastIndexOf('<') : -1;
  const name = text.slice(0, Math.max(at, 0)).trim();
  return {
    name: /^(["']).*\1$/.test(name) ? name.slice(1, -1).replace(/\\(.)/g, '$1') : name,
    email: (at < 0 ? text : text.slice(at + 1, -1)).trim().replace(/^mailto:/i, ''),
  };
}

export const holdsAddress = (cell: string): boolean => cell.includes('@') && isAddress(mailbox(cell).email);

/** From `Name address`, `Name (address)` or `address (Name)`, as people type them. */
function typed(piece: string): { name: string; email: string } | undefined {
  const words = piece.split(' ');
  const at = words.findIndex((word) => word.includes('@'));
  const [word = ''] = words.splice(at, 1);
  const email = word.replace(/^[([](.*)[)\]]$|:$/, '$1').replace(/^mailto:/i, '');
  const name = words.filter((it) => !/^[-–—:]$/.test(it)).join(' ');
  // "ann lee@example.org" and "Ann Lee@example.org" are addresses with a slip in them.
  const isSlip = email === word && words.length === 1 && (/^\p{Ll}/u.test(name) || /^\p{Lu}/u.test(email));
  if (isSlip || !isAddress(email) || name.includes('@') || (at > 0 && at < words.length)) return undefined;
  return { name: name.replace(/^[("](.*)[)"]$|:$/, '$1'), email };
}

/** Any number of mailboxes on each line. A name may have a comma and no quotes, as Outlook writes it. */
export function* mailboxes(lines: string[]): Generator<Entry> {
  for (const [index, text] of lines.entries()) {
    const held: string[] = [];
    for (const [raw] of text.replace(/^(to|cc|bcc):/i, '').matchAll(PIECE)) {
      const piece = tidy(raw);
      if (piece === '') continue;
      const person = piece.includes('@') && !piece.endsWith('>') ? typed(piece) : undefined;
      if (piece.endsWith('>')) yield { line: index + 1, ...mailbox([...held.splice(0), piece].join(', ')) };
      else if (!piece.includes('@')) held.push(piece);
      else if (person?.name) {
        yield { line: index + 1, ...person, name: [...held.splice(0), person.name].join(', ') };
      } else {
        const words = piece.split(' ');
        const emails = [...held.splice(0), ...(words.every(isAddress) ? words : [piece])];
        for (const email of emails) yield { line: index + 1, ...mailbox(email) };
      }
    }
    if (held.length > 0) yield { line: index + 1, name: held.join(', '), email: '' };
  }
}

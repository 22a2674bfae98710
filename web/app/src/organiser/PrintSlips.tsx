import type { PersonalLink } from 'ostraka';
import type { VNode } from 'preact';
import { refusal } from '../failure.ts';
import type { Issued } from '../storage/organiser.ts';
import { figure } from '../ui/format.ts';
import { printSheet } from '../ui/paper.tsx';
import { QrCode } from '../ui/QrCode.tsx';
import { type IssueKind, linkWords } from '../words/links.ts';
import type { OrganiserContext } from './context.ts';

/** Each code is drawn on the page's thread. */
const MAX_SLIPS = 2_048;
const FINGERPRINT_MILLIS = 30_000;

interface Props {
  title: string;
  kind: IssueKind;
  links: PersonalLink[];
  fingerprint: string | undefined;
}

/** Prints a slip for each link, to cut apart. */
export async function printSlips(
  context: OrganiserContext,
  { id, kind, title }: Issued,
  links: PersonalLink[],
): Promise<void> {
  if (links.length > MAX_SLIPS)
    throw refusal(
      'invalid-input',
      `At most ${figure(MAX_SLIPS)} codes are printed here. Use the CSV file in a mail merge.`,
    );
  const fingerprint = kind === 'poll' ? await fingerprintOf(context, id) : undefined;
  printSheet(<Slips {...{ title, kind, links, fingerprint }} />, 'slips');
}

function fingerprintOf({ backend }: OrganiserContext, poll: string): Promise<string | undefined> {
  const cause = 'Each card has the poll’s fingerprint, and the relays have not given it yet. Try again.';
  return new Promise((resolve, reject) => {
    backend.fingerprint(poll).then(resolve, reject);
    setTimeout(() => reject(refusal('unreachable', cause)), FINGERPRINT_MILLIS);
  });
}

function Slips({ title, kind, links, fingerprint }: Props): VNode {
  const words = linkWords[kind];
  return (
    <>
      {links.map(({ number, name, link }) => (
        <section key={number}>
          <QrCode text={link} name={`QR code for ${name ?? `${words.person} ${number}`}`} />
          <div>
            <h2 dir="auto">{name ?? `${words.label} ${number}`}</h2>
            <p dir="auto">{title}</p>
            <p>{words.slip} It is your vote, so show it to nobody.</p>
            {fingerprint && (
              <p>
                The ballot should show this fingerprint: <strong>{fingerprint}</strong>
              </p>
            )}
          </div>
        </section>
      ))}
    </>
  );
}

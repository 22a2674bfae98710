import type { PersonalLink } from 'ostraka';
import type { VNode } from 'preact';
import { printSheet } from '../ui/paper.tsx';
import { QrCode } from '../ui/QrCode.tsx';
import { type IssueKind, linkWords } from '../words/links.ts';

/** Each code is drawn on the page's thread. */
export const MAX_SLIPS = 2_048;

interface Props {
  title: string;
  kind: IssueKind;
  links: PersonalLink[];
}

/** Prints a slip for each link, to cut apart. */
export function printSlips(props: Props): void {
  printSheet(<Slips {...props} />, 'slips');
}

function Slips({ title, kind, links }: Props): VNode {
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
          </div>
        </section>
      ))}
    </>
  );
}

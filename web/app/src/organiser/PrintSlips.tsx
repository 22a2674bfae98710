import type { PersonalLink } from 'ostraka';
import { render, type VNode } from 'preact';
import { QrCode } from '../ui/QrCode.tsx';
import { type IssueKind, linkWords } from '../words/links.ts';

/** Each code is drawn on the page's thread. */
export const MAX_SLIPS = 2_048;

interface Props {
  title: string;
  kind: IssueKind;
  links: PersonalLink[];
}

/** Prints a slip for each link, to cut apart. They never show on the screen. */
export function printSlips(props: Props): void {
  document.querySelector('.slips')?.remove();
  const sheet = Object.assign(document.createElement('div'), { className: 'slips' });
  render(<Slips {...props} />, sheet);
  document.body.append(sheet);
  addEventListener('afterprint', () => sheet.remove(), { once: true });
  print();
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

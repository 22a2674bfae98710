import { render, type VNode } from 'preact';
import { QrCode } from '../ui/QrCode.tsx';
import { roomWords } from '../words/room.ts';
import type { VoterLink } from '../worker/desk.ts';

interface Props {
  title: string;
  links: VoterLink[];
}

/** Prints a slip for each member, to cut apart. They never show on the screen. */
export function PrintSlips(props: Props): VNode {
  const printSlips = (): void => {
    document.querySelector('.slips')?.remove();
    const sheet = Object.assign(document.createElement('div'), { className: 'slips' });
    render(<Slips {...props} />, sheet);
    document.body.append(sheet);
    addEventListener('afterprint', () => sheet.remove(), { once: true });
    print();
  };
  return (
    <button type="button" onClick={printSlips}>
      Print QR codes
    </button>
  );
}

function Slips({ title, links }: Props): VNode {
  return (
    <>
      {links.map(({ number, name, link }) => (
        <section key={number}>
          <QrCode text={link} name={`QR code for ${name ?? `member ${number}`}`} />
          <div>
            <h2 dir="auto">{name ?? roomWords.member(number - 1)}</h2>
            <p dir="auto">{title}</p>
            <p>
              Scan this to join the meeting, and keep the page open. It is your vote, so show it to nobody.
            </p>
          </div>
        </section>
      ))}
    </>
  );
}

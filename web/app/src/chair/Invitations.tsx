import type { PersonalLink } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { OrganiserContext } from '../organiser/context.ts';
import { ProjectorLink } from '../organiser/ProjectorLink.tsx';
import { VoterLinks } from '../organiser/VoterLinks.tsx';
import type { Stage } from '../room/stage.ts';
import type { Issued } from '../storage/organiser.ts';
import { isLoopback } from '../ui/address.ts';
import { Select } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { useTask } from '../ui/useTask.ts';
import { roomWords } from '../words/index.ts';

interface Props {
  context: OrganiserContext;
  issued: Issued;
  stage: Stage | undefined;
  onChanged: () => void;
}

/** The meeting's links. They show even while the relays cannot be reached. */
export function Invitations({ context, issued, stage, onChanged }: Props): VNode {
  const { id, hasLinks } = issued;
  const links =
    useTask(async () => (hasLinks ? context.service.allLinks(id) : []), [id, hasLinks]).value ?? [];
  return (
    <>
      <section>
        <h2>Members’ links</h2>
        <details open={stage === 'gathering'}>
          <summary>Hand out the links</summary>
          {isLoopback() && (
            <Notice tone="warning">
              <p>
                These pages are served on this computer only, so the links will not open on a phone. To try a
                meeting, open each link in a window of its own.
              </p>
            </Notice>
          )}
          <VoterLinks context={context} issued={issued} kind="meeting" onDeleted={onChanged} />
        </details>
        {links.length > 0 && stage !== 'ended' && <OwnSeat links={links} />}
      </section>
      <section>
        <h2>Projector</h2>
        <p>
          The public link shows a code to scan, who is here, the countdown and each result. It cannot vote.
          {Boolean(issued.names?.length) && ' It shows names only in this browser.'}
        </p>
        <ProjectorLink context={context} issued={issued} />
      </section>
    </>
  );
}

function OwnSeat({ links }: { links: PersonalLink[] }): VNode {
  const [chosen, setChosen] = useState('');
  const own = links.find(({ number }) => `${number}` === chosen);
  const choices = links.map(({ number, name }): [string, string] => [
    `${number}`,
    name ?? roomWords.member(number - 1),
  ]);
  return (
    <details>
      <summary>Vote as a member too</summary>
      <Select
        label="Which member are you?"
        hint="Your voting page must stay open beside this one. On a phone or tablet, use a second device for it."
        value={chosen}
        choices={[['', 'Choose…'], ...choices]}
        onChange={setChosen}
      />
      {own && (
        <p>
          <a href={own.link} target="_blank" rel="noopener">
            Open my voting page
          </a>
        </p>
      )}
    </details>
  );
}

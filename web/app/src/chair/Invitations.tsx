import type { PersonalLink, RegisterStatus } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { nameOf } from '../meeting/naming.ts';
import type { Scene } from '../meeting/scene.ts';
import type { IssuedProps } from '../organiser/context.ts';
import { Members } from '../organiser/Members.tsx';
import { ProjectorLink } from '../organiser/ProjectorLink.tsx';
import { VoterLinks } from '../organiser/VoterLinks.tsx';
import type { Issued } from '../storage/organiser.ts';
import { isLoopback } from '../ui/address.ts';
import { Select } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { useTask } from '../ui/useTask.ts';
import { chairWords, sharedWords } from '../words/organiser/index.ts';

const words = chairWords.invitations;
/** From a longer list, the chair opens their own link where it stands. */
const FEW_MEMBERS = 300;

interface Props extends IssuedProps {
  register: Issued | undefined;
  listed: RegisterStatus | undefined;
  scene: Scene | undefined;
  isOrdering: boolean;
}

/** The meeting's links. They show even while the relays cannot be reached. */
export function Invitations({
  context,
  issued,
  register,
  listed,
  scene,
  isOrdering,
  onChanged,
}: Props): VNode {
  const { id, hasLinks, voters, revision } = register ?? issued;
  const isFew = hasLinks && voters <= FEW_MEMBERS;
  const links =
    useTask(async () => (isFew ? context.service.allLinks(id) : []), [id, isFew, revision]).value ?? [];
  const isEarly =
    !scene || scene.stage === 'convened' || (!scene.status && scene.room?.stage === 'gathering');
  return (
    <>
      <section>
        <h2>{sharedWords.projector}</h2>
        <p>{words.projector}</p>
        <ProjectorLink
          context={context}
          kind={issued.register ? 'register' : 'meeting'}
          id={issued.register ?? issued.id}
        />
      </section>
      {(register || !issued.register) && (
        <details open={isEarly}>
          <summary>{words.handOut}</summary>
          {isLoopback() && (
            <Notice tone="warning">
              <p>{words.loopback}</p>
            </Notice>
          )}
          {register && scene?.floor?.phase === 'voting' && (
            <Notice tone="warning">
              <p>{words.fromNextItem}</p>
            </Notice>
          )}
          {register ? (
            <Members {...{ context, onChanged, isOrdering }} issued={register} status={listed} />
          ) : (
            <VoterLinks context={context} issued={issued} kind="meeting" onDeleted={onChanged} />
          )}
        </details>
      )}
      {links.length > 0 && scene?.stage !== 'adjourned' && <OwnLink links={links} />}
    </>
  );
}

function OwnLink({ links }: { links: PersonalLink[] }): VNode {
  const [chosen, setChosen] = useState('');
  const own = links.find(({ number }) => `${number}` === chosen);
  const choices = links.map(({ number, name }): [string, string] => [
    `${number}`,
    name ?? nameOf(number - 1),
  ]);
  return (
    <details>
      <summary>{words.own.summary}</summary>
      <Select
        label={words.own.label}
        hint={words.own.hint}
        value={chosen}
        choices={[['', sharedWords.choose], ...choices]}
        onChange={setChosen}
      />
      {own && (
        <p>
          <a href={own.link} target="_blank" rel="noopener">
            {words.own.open}
          </a>
        </p>
      )}
    </details>
  );
}

import type { Link } from 'ostraka';
import type { VNode } from 'preact';
import type { Backend } from './backend.ts';
import { Connected } from './Connected.tsx';
import { MemberPage } from './member/MemberPage.tsx';
import { OrganiserPage } from './organiser/OrganiserPage.tsx';
import { ProjectorPage } from './projector/ProjectorPage.tsx';
import { RegisterProjector } from './projector/RegisterProjector.tsx';
import { InvitationPage } from './register/InvitationPage.tsx';
import { StandingPage } from './register/StandingPage.tsx';
import { ObserverPage } from './result/ObserverPage.tsx';
import { English } from './ui/Language.tsx';
import { VoterPage } from './voter/VoterPage.tsx';

/** Reads a link, connects to its network and shows the page for its role. */
export function LinkPage({ fragment }: { fragment: string }): VNode {
  return (
    <Connected<Link> open={(backend, from, onTrouble) => backend.connect(fragment, from, onTrouble)}>
      {(backend, link) => <RolePage backend={backend} link={link} fragment={fragment} />}
    </Connected>
  );
}

function RolePage({ backend, link, fragment }: { backend: Backend; link: Link; fragment: string }): VNode {
  switch (link.role) {
    case 'organiser':
      return (
        <English>
          <OrganiserPage backend={backend} secret={link.secret} fragment={fragment} />
        </English>
      );
    case 'voter':
      return <VoterPage backend={backend} link={link} />;
    case 'observer':
      return <ObserverPage backend={backend} link={link} />;
    case 'member':
      return <MemberPage backend={backend} link={link} fragment={fragment} />;
    case 'standing':
      return <StandingPage backend={backend} link={link} fragment={fragment} />;
    case 'invitation':
      return <InvitationPage backend={backend} link={link} fragment={fragment} />;
    case 'register':
      return <RegisterProjector backend={backend} link={link} fragment={fragment} />;
    case 'room':
      return <ProjectorPage backend={backend} link={link} fragment={fragment} />;
  }
}

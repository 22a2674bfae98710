import type { Link } from 'ostraka';
import type { VNode } from 'preact';
import type { Backend } from './backend.ts';
import { Connected } from './Connected.tsx';
import { lazy, lazyForMeetings, lazyForOrganisers } from './ui/lazy.tsx';
import { Waiting } from './ui/Problem.tsx';
import { VoterPage } from './voter/VoterPage.tsx';

const waiting = <Waiting />;
const InvitationPage = lazy(
  async () => (await import('./register/InvitationPage.tsx')).InvitationPage,
  waiting,
);
const RoomMemberPage = lazyForMeetings(
  async () => (await import('./member/RoomMemberPage.tsx')).RoomMemberPage,
  waiting,
);
const ObserverPage = lazy(async () => (await import('./result/ObserverPage.tsx')).ObserverPage, waiting);
const OfficialPage = lazyForOrganisers(
  async () => (await import('./official/OfficialPage.tsx')).OfficialPage,
  waiting,
);
const OrganiserPage = lazyForOrganisers(
  async () => (await import('./organiser/OrganiserPage.tsx')).OrganiserPage,
  waiting,
);
const RegisterLink = lazyForMeetings(
  async () => (await import('./projector/RegisterLink.tsx')).RegisterLink,
  waiting,
);
const RoomLink = lazyForMeetings(async () => (await import('./projector/RoomLink.tsx')).RoomLink, waiting);
const StandingPage = lazy(async () => (await import('./register/StandingPage.tsx')).StandingPage, waiting);

/** Reads a link, connects to its network and shows the page for its role. */
export function LinkPage({ fragment }: { fragment: string }): VNode {
  return (
    <Connected<Link>
      open={(backend, from, onTrouble) => backend.connect(fragment, from, onTrouble)}
      keepsLater={({ role }) => role === 'voter'}
    >
      {(backend, link) => <RolePage backend={backend} link={link} fragment={fragment} />}
    </Connected>
  );
}

function RolePage({ backend, link, fragment }: { backend: Backend; link: Link; fragment: string }): VNode {
  switch (link.role) {
    case 'organiser':
      return <OrganiserPage backend={backend} secret={link.secret} fragment={fragment} />;
    case 'voter':
      return <VoterPage backend={backend} link={link} />;
    case 'observer':
      return <ObserverPage backend={backend} link={link} />;
    case 'member':
      return <RoomMemberPage backend={backend} link={link} fragment={fragment} />;
    case 'standing':
      return <StandingPage backend={backend} link={link} fragment={fragment} />;
    case 'invitation':
      return <InvitationPage backend={backend} link={link} fragment={fragment} />;
    case 'register':
      return <RegisterLink backend={backend} link={link} fragment={fragment} />;
    case 'official':
      return <OfficialPage backend={backend} link={link} />;
    case 'room':
      return <RoomLink backend={backend} link={link} fragment={fragment} />;
  }
}

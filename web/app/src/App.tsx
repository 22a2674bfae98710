import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { beaconRoute } from './beacon/route.ts';
import { drawRoute } from './draw/route.ts';
import { LinkPage } from './LinkPage.tsx';
import { BECOME, isForOfficials } from './official/route.ts';
import { isInvitation, operatorRoute } from './operator/route.ts';
import { ORGANISE, RESTORE } from './organiser/route.ts';
import { verifyRoute } from './record/expected.ts';
import { shieldPress } from './ui/doubleTap.ts';
import { English, LanguagePicker } from './ui/Language.tsx';
import { lazy, lazyForMeetings, lazyForOrganisers } from './ui/lazy.tsx';
import { language, wantedLanguage } from './words/language.ts';

const BeaconPage = lazy(async () => (await import('./beacon/BeaconPage.tsx')).BeaconPage);
const BecomePage = lazyForOrganisers(async () => (await import('./official/BecomePage.tsx')).BecomePage);
const DrawFilePage = lazyForOrganisers(async () => (await import('./draw/DrawFilePage.tsx')).DrawFilePage);
const DrawPage = lazyForOrganisers(async () => (await import('./draw/DrawPage.tsx')).DrawPage);
const Home = lazyForOrganisers(async () => (await import('./Home.tsx')).Home);
const JoinPage = lazy(async () => (await import('./operator/JoinPage.tsx')).JoinPage);
const NewOrganiser = lazy(async () => (await import('./organiser/NewOrganiser.tsx')).NewOrganiser);
const OperatorPage = lazy(async () => (await import('./operator/OperatorPage.tsx')).OperatorPage);
const RestorePage = lazyForOrganisers(async () => (await import('./organiser/RestorePage.tsx')).RestorePage);
const SentPage = lazyForOrganisers(async () => (await import('./official/SentPage.tsx')).SentPage);
const VerifyPage = lazyForMeetings(async () => (await import('./record/VerifyPage.tsx')).VerifyPage);

const currentFragment = (): string => location.hash.slice(1);

/** Routes by the fragment. Each link starts afresh, with its own worker and its own network identity. */
export function App(): VNode {
  const [fragment, setFragment] = useState(currentFragment);
  useEffect(() => {
    const follow = (): void =>
      wantedLanguage() === language ? setFragment(currentFragment()) : location.reload();
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  useEffect(() => {
    addEventListener('click', shieldPress);
    return () => removeEventListener('click', shieldPress);
  }, []);
  const english = untranslated(fragment);
  if (english) return <English>{english}</English>;
  return (
    <>
      {translated(fragment)}
      <LanguagePicker />
    </>
  );
}

function untranslated(fragment: string): VNode | undefined {
  if (isInvitation(fragment)) return <JoinPage fragment={fragment} />;
  const secret = operatorRoute(fragment);
  if (secret !== undefined) return <OperatorPage key={secret} secret={secret} />;
  const place = beaconRoute(fragment);
  return place && <BeaconPage key={place.network} place={place} />;
}

function translated(fragment: string): VNode {
  if (fragment === '') return <Home />;
  if (fragment === RESTORE) return <RestorePage />;
  if (fragment === ORGANISE) return <NewOrganiser />;
  if (fragment === BECOME) return <BecomePage />;
  if (isForOfficials(fragment)) return <SentPage key={fragment} fragment={fragment} />;
  const [draw, expected] = [drawRoute(fragment), verifyRoute(fragment)];
  if (draw !== undefined) return draw ? <DrawPage key={draw} fragment={draw} /> : <DrawFilePage />;
  return expected ? (
    <VerifyPage key={fragment} expected={expected} />
  ) : (
    <LinkPage key={fragment} fragment={fragment} />
  );
}

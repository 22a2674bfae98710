import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { BeaconPage } from './beacon/BeaconPage.tsx';
import { beaconRoute } from './beacon/route.ts';
import { DrawFilePage } from './draw/DrawFilePage.tsx';
import { DrawPage } from './draw/DrawPage.tsx';
import { drawRoute } from './draw/route.ts';
import { Home } from './Home.tsx';
import { LinkPage } from './LinkPage.tsx';
import { RESTORE, RestorePage } from './organiser/RestorePage.tsx';
import { verifyRoute } from './record/expected.ts';
import { VerifyPage } from './record/VerifyPage.tsx';
import { English, LanguagePicker } from './ui/Language.tsx';
import { language, wantedLanguage } from './words/language.ts';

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
  const [english, expected] = [untranslated(fragment), verifyRoute(fragment)];
  if (english) return <English>{english}</English>;
  return (
    <>
      {expected ? (
        <VerifyPage key={fragment} expected={expected} />
      ) : (
        <LinkPage key={fragment} fragment={fragment} />
      )}
      <LanguagePicker />
    </>
  );
}

function untranslated(fragment: string): VNode | undefined {
  if (fragment === '') return <Home />;
  if (fragment === RESTORE) return <RestorePage />;
  const place = beaconRoute(fragment);
  if (place) return <BeaconPage key={place.network} place={place} />;
  const draw = drawRoute(fragment);
  if (draw === undefined) return undefined;
  return draw ? <DrawPage key={draw} fragment={draw} /> : <DrawFilePage />;
}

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

const currentFragment = (): string => location.hash.slice(1);

/** Routes by the fragment. Each link starts afresh, with its own worker and its own network identity. */
export function App(): VNode {
  const [fragment, setFragment] = useState(currentFragment);
  useEffect(() => {
    const follow = (): void => setFragment(currentFragment());
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  if (fragment === RESTORE) return <RestorePage />;
  const expected = verifyRoute(fragment);
  if (expected) return <VerifyPage key={fragment} expected={expected} />;
  const place = beaconRoute(fragment);
  if (place) return <BeaconPage key={place.network} place={place} />;
  const draw = drawRoute(fragment);
  if (draw !== undefined) return draw ? <DrawPage key={draw} fragment={draw} /> : <DrawFilePage />;
  return fragment ? <LinkPage key={fragment} fragment={fragment} /> : <Home />;
}

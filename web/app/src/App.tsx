import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Home } from './Home.tsx';
import { LinkPage } from './LinkPage.tsx';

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
  return fragment ? <LinkPage key={fragment} fragment={fragment} /> : <Home />;
}

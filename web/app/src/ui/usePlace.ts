import { useLayoutEffect, useState } from 'preact/hooks';

const current = (): string => (typeof history.state === 'string' ? history.state : '');

export type Go = (place: string, how?: 'push' | 'replace') => void;
export type Place = [place: string, go: Go];

/** Where the person is within a link's pages. It lives in the history, so Back and reload both work. */
export function usePlace(): Place {
  const [place, setPlace] = useState(current);
  useLayoutEffect(() => {
    const follow = (): void => setPlace(current());
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);
  const go: Go = (next, how = 'push') => {
    history[`${how}State`](next, '');
    setPlace(next);
  };
  return [place, go];
}

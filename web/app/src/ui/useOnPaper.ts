import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';

/** True around what is drawn for a sheet or a file. */
export const OnPaper = createContext(false);

/** Whether the reader can neither scroll nor press, as also while the browser prints the page itself. */
export function useOnPaper(): boolean {
  const [isPrinting, setPrinting] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('beforeprint', () => setPrinting(true), { signal: listening.signal });
    addEventListener('afterprint', () => setPrinting(false), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return useContext(OnPaper) || isPrinting;
}

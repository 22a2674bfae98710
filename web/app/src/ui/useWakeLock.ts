import { useEffect } from 'preact/hooks';

/** Asks the device to keep its screen on. A browser may refuse, and ends the lock whenever the page is hidden. */
export function useWakeLock(isWanted: boolean): void {
  useEffect(() => {
    if (!isWanted || !('wakeLock' in navigator)) return undefined;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const release = (): void => void lock?.then((held) => held?.release());
    const ask = (): void => {
      release();
      lock = document.hidden ? undefined : navigator.wakeLock.request('screen').catch(() => undefined);
    };
    ask();
    document.addEventListener('visibilitychange', ask);
    return () => {
      document.removeEventListener('visibilitychange', ask);
      release();
    };
  }, [isWanted]);
}

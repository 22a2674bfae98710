import { useEffect, useState } from 'preact/hooks';

const LOOK_MILLIS = 100;

/** Draws the component again when this device's clock reaches the time, even if it slept meanwhile. */
export function useAlarm(time: number): void {
  const [, setRung] = useState(0);
  useEffect(() => {
    if (!Number.isFinite(time)) return undefined;
    const timer = setInterval(() => {
      if (Date.now() < time) return;
      clearInterval(timer);
      setRung(Date.now());
    }, LOOK_MILLIS);
    return () => clearInterval(timer);
  }, [time]);
}

/** Whether the condition has held for this long without a break. */
export function useLasting(condition: boolean, millis: number): boolean {
  const [hasLasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = condition ? setTimeout(() => setLasted(true), millis) : undefined;
    return () => clearTimeout(timer);
  }, [condition, millis]);
  return condition && hasLasted;
}

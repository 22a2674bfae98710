/** Retries and deadlines, for runs that must end with their figures whatever fails. */
import { isUnsettled } from 'ostraka';
import { sleep } from 'ostraka/transport';

const PATIENCE_MILLIS = 300_000;
const RETRY_MILLIS = 1_000;

/** Tries the task until it succeeds, fails for good or has taken five minutes. */
export async function patiently<T>(
  task: () => Promise<T>,
  mayPass: (error: unknown) => boolean = isUnsettled,
): Promise<T> {
  const late = Promise.withResolvers<never>();
  const timer = setTimeout(() => late.reject(new Error('it took too long')), PATIENCE_MILLIS);
  try {
    for (; ; await Promise.race([late.promise, sleep(RETRY_MILLIS)])) {
      const attempt = task().then(
        (value) => ({ value }),
        (error: unknown) => (mayPass(error) ? undefined : Promise.reject(error)),
      );
      const done = await Promise.race([late.promise, attempt]);
      if (done) return done.value;
    }
  } finally {
    clearTimeout(timer);
  }
}

import { isTransient } from 'ostraka';
import { type Failure, failureOf, isNotOnLog } from '../failure.ts';

const PAUSE_MILLIS = 2_000;

/** Repeats the task for as long as it fails in a way that may pass. */
export async function retry<T>(task: () => Promise<T>, onTrouble?: (trouble: Failure) => void): Promise<T> {
  for (;;) {
    try {
      return await task();
    } catch (error) {
      const failure = failureOf(error);
      // What has only just opened is unknown to a relay that is a block behind.
      if (!isTransient(error) && !isNotOnLog(failure) && failure.code !== 'timeout') throw error;
      onTrouble?.(failure);
    }
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLIS));
  }
}

/**
 * If the far side's checks come before its answer, a busy machine often sees `node-datachannel` close the
 * connection as soon as the answer is applied. So the dialler's candidates are held back until it has the answer.
 */
import type { Dial } from './dials.ts';

export function holdCandidates({ connection }: Dial): void {
  const dispatch = connection.dispatchEvent.bind(connection);
  const apply = connection.setRemoteDescription.bind(connection);
  const answered = Promise.withResolvers<void>();
  connection.dispatchEvent = (event): boolean => {
    if (event.type !== 'icecandidate') return dispatch(event);
    void answered.promise.then(() => dispatch(event));
    return true;
  };
  connection.setRemoteDescription = (answer): Promise<void> => apply(answer).then(answered.resolve);
}

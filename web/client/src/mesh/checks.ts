import { OstrakaError } from '../errors.ts';
import type { MeshPlan } from './types.ts';

export const MAX_GREETING = 256;

export function checkPlan({ room, secret, me, seats }: MeshPlan): void {
  const keys = seats.map(({ key }) => key);
  if (![room, secret, ...keys].every((text) => /^[0-9a-f]{64}$/.test(text)))
    throw new OstrakaError('invalid-input', "a mesh's room, secret and keys must be 64 hex digits each");
  if (!seats[me] || new Set(keys).size < keys.length)
    throw new OstrakaError('invalid-input', "a mesh's seats must have distinct keys, and `me` must be one");
  if (seats.some(({ greeting }) => greeting.length > MAX_GREETING))
    throw new OstrakaError('invalid-input', `a greeting must be at most ${MAX_GREETING} bytes`);
}

/** The receiver would end the link, and each retransmission would end the next. */
export function checkMessage({ maxMessage }: MeshPlan, message: Uint8Array): void {
  if (message.length > maxMessage)
    throw new OstrakaError('invalid-input', `a message to a seat must be at most ${maxMessage} bytes`);
}

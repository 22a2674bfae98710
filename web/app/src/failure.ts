import type { ErrorCode } from 'ostraka';

/** An error as plain data, which can cross between the worker and the page. */
export interface Failure {
  code: ErrorCode | 'unexpected';
  message: string;
}

export function failureOf(error: unknown): Failure {
  if (!(error instanceof Error)) return { code: 'unexpected', message: String(error) };
  const known = error.name === 'OstrakaError' && 'code' in error;
  return { code: known ? (error.code as ErrorCode) : 'unexpected', message: error.message };
}

/** Whether the log does not hold the poll, meeting or register that was asked for. */
export const isNotOnLog = ({ code }: Failure): boolean =>
  ['no-poll', 'no-room', 'no-register'].includes(code);

/** A failure that the pages find themselves, in the shape of the library's. */
export function refusal(code: ErrorCode, message: string): Error {
  return Object.assign(new Error(message), { name: 'OstrakaError', code });
}

/**
 * One JSON object a line, on stderr. Fields are numbers and our own words: never a secret, and never
 * a client's address or peer id.
 */
export function log(
  level: 'info' | 'warn' | 'error',
  event: string,
  fields: Record<string, string | number> = {},
): void {
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), level, event, ...fields })}\n`);
}

/** The link with one run of its draw's text replaced by another of the same length. */
export function alterDraw(link: string, from: string, to: string): string {
  const [base, fragment] = link.split('#draw/');
  const bytes = Buffer.from(fragment, 'base64url');
  bytes.write(to, bytes.indexOf(from));
  return `${base}#draw/${bytes.toString('base64url')}`;
}

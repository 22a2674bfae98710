/** Links as people paste them. This needs no WASM, so it is also `ostraka/link-text`, for a page's main thread. */

const ADDRESS = /https?:\/\//i;
/** A mail may pass several filters, and each wraps the link again. */
const MAX_WRAPPINGS = 5;

/**
 * The address in the text as it was sent: without the words before it, the brackets around it, a mail program's
 * line breaks, or the address of a mail filter that holds it in a query. Text with no address is only tidied.
 */
export function unwrapLink(text: string): string {
  let link = text
    .slice(Math.max(0, text.search(ADDRESS)))
    .replace(/\s/g, '')
    .replace(/[>)\]"'.,;]{1,4}$/, '');
  for (let wrappings = 0; wrappings < MAX_WRAPPINGS; wrappings++) {
    const [, query, hash = ''] = /^[^?#]*\?([^#]*)(#.*)?$/.exec(link) ?? [];
    const inner = [...new URLSearchParams(query).values()].find((value) => value.search(ADDRESS) === 0);
    if (!inner) break;
    link = inner.includes('#') ? inner : inner + hash;
  }
  return link.includes('#') ? link : link.replace(/%(25)*23/, '#');
}

/** What follows the `#` of a pasted link, or all of a text that has none. */
export function fragmentOf(text: string): string {
  const link = unwrapLink(text);
  return link.slice(link.indexOf('#') + 1);
}

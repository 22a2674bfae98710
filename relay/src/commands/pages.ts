/** Whether a host serves the same pages as this build. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { messageOf } from 'ostraka/transport';
import { PAGES } from '../layout.ts';
import { type Command, pagesUrl } from './command.ts';

const ANSWER_MILLIS = 120_000;

const sha256 = (bytes: Uint8Array | string): string => createHash('sha256').update(bytes).digest('hex');

/** Each file by its path, in order and without compressed copies, and the hash of the lines that `sha256sum` would print. */
function builtPages(): { hash: string; files: [string, Buffer][] } {
  const files = readdirSync(PAGES, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/^\.|\.(br|gz)$/.test(entry.name))
    .map((entry) => relative(PAGES, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .sort()
    .map((path): [string, Buffer] => [path, readFileSync(join(PAGES, path))]);
  return { hash: sha256(files.map(([path, bytes]) => `${sha256(bytes)}  ${path}\n`).join('')), files };
}

export const hash: Command = {
  usage: '',
  summary: "Print the hash of this build's pages.",
  options: {},
  positionals: 0,
  async run({ print }) {
    const { hash, files } = builtPages();
    print({ hash, files: files.length }, `The pages have the hash ${hash}`);
  },
};

export const check: Command = {
  usage: '--url URL',
  summary: "Compare each file of this build's pages with what a host serves.",
  options: { url: { type: 'string' } },
  positionals: 0,
  async run(args) {
    const [url, { hash, files }] = [pagesUrl(args), builtPages()];
    const differences: { path: string; cause: string }[] = [];
    for (const [path, bytes] of files) {
      // Links lead to the folder, which a host might answer with something other than index.html.
      for (const address of path === 'index.html' ? [url, new URL(path, url)] : [new URL(path, url)]) {
        const cause = await compare(address, bytes, args.signal);
        if (cause) differences.push({ path: address.pathname, cause });
      }
    }
    args.signal.throwIfAborted();
    const isSame = differences.length === 0;
    const lines = differences.map(({ path, cause }) => `${path}: ${cause}`);
    args.print(
      { hash, files: files.length, same: isSame, differences },
      isSame
        ? `${url} served this build's ${files.length} files, whose hash is ${hash}.\nA host can still serve others to someone else.`
        : [...lines, `${url} does not serve this build, ${hash}. It may run another release.`].join('\n'),
    );
    if (!isSame) args.fail();
  },
};

/** Why it differs, if it does. Reading stops at the first wrong byte. */
async function compare(url: URL, expected: Buffer, interrupt: AbortSignal): Promise<string | undefined> {
  try {
    const signal = AbortSignal.any([interrupt, AbortSignal.timeout(ANSWER_MILLIS)]);
    const response = await fetch(url, { signal, cache: 'no-store', redirect: 'manual' });
    if (response.status !== 200) return `the answer has status ${response.status}`;
    let at = 0;
    for await (const part of response.body ?? []) {
      if (!expected.subarray(at, at + part.length).equals(part)) return 'it differs';
      at += part.length;
    }
    return at === expected.length ? undefined : 'it differs';
  } catch (error) {
    return `it cannot be fetched: ${messageOf((error instanceof TypeError && error.cause) || error)}`;
  }
}

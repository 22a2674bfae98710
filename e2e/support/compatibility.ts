/** What the oldest supported browsers lack, by MDN's compatibility data. */
import { createRequire } from 'node:module';
import type { BrowserName, CompatData, Identifier } from '@mdn/browser-compat-data';
import { OLDEST } from '../../scripts/browsers.mjs';

export const MDN: CompatData = createRequire(import.meta.url)('@mdn/browser-compat-data');

const { ios, ...others } = OLDEST;
const VERSIONS = Object.entries({ safari_ios: ios, ...others }) as [BrowserName, number][];

export function isLacking({ __compat }: Identifier): boolean {
  return VERSIONS.some(
    ([browser, oldest]) =>
      ![__compat?.support[browser] ?? []]
        .flat()
        .some(
          ({ version_added, flags, prefix, alternative_name }) =>
            !(flags || prefix || alternative_name) &&
            Number.parseFloat(String(version_added).replace('≤', '')) <= oldest,
        ),
  );
}

export const featuresOf = (group: Identifier): [string, Identifier][] =>
  Object.entries(group).filter(([name]) => name !== '__compat') as [string, Identifier][];

/** Each class, namespace and global function of JavaScript and the web. */
export const GLOBALS = [MDN.javascript.builtins, MDN.api].flatMap(featuresOf);

/** By name, as in `ClipboardItem`. */
export const LACKING_GLOBALS = GLOBALS.filter(([, global]) => isLacking(global)).map(([name]) => name);

/** As in `['Promise', 'withResolvers']`. Only the web's classes mark theirs as static, as in `json_static`. */
export const LACKING_MEMBERS = GLOBALS.flatMap(([owner, global]) =>
  featuresOf(global)
    .filter(([, member]) => isLacking(member))
    .map(([name]): [string, string] => [owner, name]),
);

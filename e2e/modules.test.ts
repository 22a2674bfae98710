/** No circle of imports among the modules that a crate's `lib.rs` declares. A module's own parts may use each other. */
import { globSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';

const CORE = fileURLToPath(new URL('../core/', import.meta.url));
/** The simulator's scenarios, world and behaviours are one harness. */
const EXEMPT = ['sim', 'fuzz'];

/** By path, from the crate's `src`. */
type Sources = Record<string, string>;

function sourcesOf(crate: string): Sources {
  const cwd = `${CORE}${crate}/src/`;
  return Object.fromEntries(
    globSync('**/*.rs', { cwd }).map((file) => [
      file.replaceAll('\\', '/'),
      readFileSync(cwd + file, 'utf8'),
    ]),
  );
}

/** Without comments and unit tests. */
const codeOf = (text: string): string =>
  text.replace(/\/\/.*/g, '').replace(/#\[cfg\(test\)\]\nmod \w+ \{.*/s, '');
const moduleOf = (file: string): string => basename(file.split('/')[0], '.rs');

/** The first name of each path that starts here, as in `a::b` or `{a, b::{c, d}}`. */
function heads(text: string): string[] {
  if (!text.startsWith('{')) return [/^(\w+|\*)/.exec(text)?.[1] ?? ''];
  const names = [];
  let [depth, isStart] = [0, true];
  for (const [token] of text.matchAll(/[{},*]|\w+/g)) {
    if (token === '{') depth++;
    else if (token === '}' && --depth === 0) break;
    else if (token === ',') isStart = depth === 1;
    else if (isStart && token !== '}') [names[names.length], isStart] = [token, false];
  }
  return names;
}

/** What each module imports of the others. What `lib.rs` itself defines is the module `lib`. */
function importsOf(sources: Sources): Map<string, Set<string>> {
  const graph = new Map(Object.keys(sources).map((file) => [moduleOf(file), new Set<string>()]));
  const root = codeOf(sources['lib.rs']);
  const reexports = [...root.matchAll(/pub use (\w+)::([^;]*);/g)];
  const homeOf = (name: string): string => {
    if (graph.has(name)) return name;
    const mention = new RegExp(`\\b${name.replace('*', 'all')}\\b`);
    const definition = new RegExp(`(macro_rules!|pub \\w+) ${name.replace('*', 'all')}\\b`);
    const reexport = reexports.find(([, , names]) => mention.test(names));
    const file = Object.keys(sources).find((file) => definition.test(sources[file]));
    return reexport?.[1] ?? moduleOf(file ?? 'lib.rs');
  };
  for (const [file, text] of Object.entries(sources)) {
    const depth = file.replace(/\/mod\.rs$/, '').split('/').length;
    const code = codeOf(text);
    const paths = code.matchAll(new RegExp(`\\bcrate::|(?<!::)(?:super::){${depth}}`, 'g'));
    const names = [...paths].flatMap((path) => heads(code.slice(path.index + path[0].length)));
    const used = file === 'lib.rs' ? [...graph.keys()] : names.map(homeOf);
    for (const module of used) if (module !== moduleOf(file)) graph.get(moduleOf(file))?.add(module);
  }
  return graph;
}

function circlesIn(sources: Sources): string[] {
  const [graph, done, circles] = [importsOf(sources), new Set<string>(), [] as string[]];
  const visit = (module: string, path: string[]): void => {
    if (path.includes(module)) circles.push([...path.slice(path.indexOf(module)), module].join(' -> '));
    else if (!done.has(module)) {
      for (const next of graph.get(module) ?? []) visit(next, [...path, module]);
      done.add(module);
    }
  };
  for (const module of graph.keys()) visit(module, []);
  return circles;
}

const crates = globSync('*/Cargo.toml', { cwd: CORE }).map((path) => path.split(/[\\/]/)[0]);

test.for(crates.filter((crate) => !EXEMPT.includes(crate)))('the modules of %s form no circle', (crate) => {
  expect(circlesIn(sourcesOf(crate))).toEqual([]);
});

describe('the checker', () => {
  const root = { 'lib.rs': 'mod a;\nmod b;\npub use a::Thing;\npub struct Own;', 'a.rs': 'use crate::b::B;' };

  test.for([
    ['b.rs', 'use crate::{b::{C, D}, a::Thing};'],
    ['b.rs', 'fn f() { crate::a::g() }'],
    ['b.rs', 'use crate::Thing;'],
    ['b/mod.rs', 'use super::a;'],
    ['b/part.rs', 'use super::super::a::Thing;'],
  ])('finds a circle through %s: %s', ([file, code]) => {
    expect(circlesIn({ ...root, [file]: code })).toEqual(['a -> b -> a']);
  });

  test('finds one through the root', () => {
    expect(circlesIn({ ...root, 'b.rs': 'use crate::Own;' })[0]).toBe('lib -> a -> b -> lib');
  });

  test("passes over comments, unit tests and a module's own parts", () => {
    const part = '// [`crate::a`]\nuse super::{a, B};\n#[cfg(test)]\nmod tests {\n  use crate::a;\n}';
    expect(circlesIn({ ...root, 'b/part.rs': part })).toEqual([]);
  });
});

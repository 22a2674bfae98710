/** Keeps imports in the direction of docs/architecture.md. It reads the sources, and needs no build. */
import { globSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type ESTree, parseSync, Visitor } from 'vite';
import { describe, expect, test } from 'vitest';

/** Each crate may use those of earlier rows. */
const CRATES = [
  ['crypto', 'ballot'],
  ['machine'],
  ['agreement'],
  ['consensus'],
  ['ledger'],
  ['audit', 'wire'],
  ['client', 'relay'],
  ['wasm'],
].map((row) => row.map((crate) => `core/${crate}`));

/** What each shipped layer may import besides itself. A new crate needs a row, or a place in UNSHIPPED. */
const MAY_IMPORT: Record<string, string[]> = {
  'web/app': ['web/client'],
  relay: ['web/client'],
  'web/client': ['core/wasm'],
  ...Object.fromEntries(CRATES.flatMap((row, at) => row.map((crate) => [crate, CRATES.slice(0, at).flat()]))),
};
const UNSHIPPED = ['core/sim', 'core/bench', 'core/fuzz'];

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const read = (file: string): string => readFileSync(ROOT + file, 'utf8');
const find = (pattern: string): string[] =>
  globSync(pattern, { cwd: ROOT }).map((file) => file.replaceAll('\\', '/'));
const layerOf = (path: string): string => path.replace(/^((?:web|core)\/[^/]+|[^/]+).*/, '$1');

interface Import {
  /** As the file writes it. */
  name: string;
  /** From the repository's root. Other people's packages have none, and are left out. */
  path: string;
}

/** One line for each of a file's imports that points the wrong way. */
function violations(file: string, text = read(file)): string[] {
  const from = layerOf(file);
  if (UNSHIPPED.includes(from)) return [];
  const allowed = MAY_IMPORT[from];
  if (!allowed) return [`${file} is in no known layer: add ${from} to CRATES or UNSHIPPED`];
  const imports = file.endsWith('Cargo.toml') ? crateImports(file, text) : scriptImports(file, text);
  return imports
    .filter(({ path }) => layerOf(path) !== from && !allowed.includes(layerOf(path)))
    .map(({ name, path }) => `${file} imports '${name}': ${from} must not import ${layerOf(path)}`);
}

type Target = string | { [condition: string]: Target };
const PACKAGE: { name: string } & Record<'exports' | 'imports', Record<string, Target>> = JSON.parse(
  read('package.json'),
);

/** The source files that an entry of `exports` or `imports` stands for, on all platforms. */
function sourcesOf(target: Target): string[] {
  if (typeof target === 'string') return target.startsWith('./') ? [posix.normalize(target)] : [];
  const source = target['ostraka-source'];
  return source ? sourcesOf(source) : Object.values(target).flatMap(sourcesOf);
}

function resolve(file: string, name: string): string[] {
  if (name.startsWith('.')) return [posix.join(posix.dirname(file), name)];
  const isOurs = name.split('/')[0] === PACKAGE.name;
  const target = isOurs ? PACKAGE.exports[name.replace(PACKAGE.name, '.')] : PACKAGE.imports[name];
  return target ? sourcesOf(target) : [];
}

/** Static, dynamic and type imports, re-exports, and `new URL(…, import.meta.url)`, which loads workers and WASM. */
function scriptImports(file: string, text: string): Import[] {
  const { program, errors } = parseSync(file, text);
  if (errors[0]) throw new Error(`${file} does not parse: ${errors[0].message}`);
  const imports: Import[] = [];
  const add = (node: ESTree.Node | null | undefined, prefix = ''): void => {
    // A template's fixed beginning is enough to tell its layer.
    const name =
      node?.type === 'TemplateLiteral' ? node.quasis[0]?.value.raw : node?.type === 'Literal' && node.value;
    if (typeof name === 'string')
      imports.push(...resolve(file, prefix + name).map((path) => ({ name, path })));
  };
  const addSource = ({ source }: { source: ESTree.Node | null }): void => add(source);
  new Visitor({
    ImportDeclaration: addSource,
    ImportExpression: addSource,
    TSImportType: addSource,
    ExportAllDeclaration: addSource,
    ExportNamedDeclaration: addSource,
    NewExpression({ arguments: [address, base] }) {
      if (base?.type === 'MemberExpression' && base.object.type === 'MetaProperty') add(address, './');
    },
  }).visit(program);
  return imports;
}

/** A manifest's normal dependencies, for any target, as `name = …` lines or as tables of their own. */
function dependencies(manifest: string): { name: string; path: string | undefined }[] {
  const entry = (name: string, text: string) => ({ name, path: /\bpath\s*=\s*["']([^"']+)/.exec(text)?.[1] });
  return manifest
    .replace(/#.*/g, '')
    .split(/^\s*(?=\[)/m)
    .flatMap((table) => {
      const header = /^\[(?:workspace\.|target\..+\.)?dependencies(?:\.([\w-]+))?\]/.exec(table);
      if (!header) return [];
      if (header[1]) return [entry(header[1], table)];
      return [...table.matchAll(/^\s*["']?([\w-]+).*=.*/gm)].map(([line, name = '']) => entry(name, line));
    });
}

function crateImports(file: string, text: string): Import[] {
  const workspace = dependencies(read('Cargo.toml'));
  return dependencies(text).flatMap(({ name, path: own }) => {
    const path = own
      ? posix.join(posix.dirname(file), own)
      : workspace.find((inherited) => inherited.name === name)?.path;
    return path ? [{ name, path }] : [];
  });
}

describe('imports point one way', () => {
  test.for(['web/app', 'relay', 'web/client'])('in %s', (layer) => {
    const files = find(`${layer}/src/**/*.{ts,tsx}`).filter((file) => !/\.test\.tsx?$/.test(file));
    expect(files).not.toEqual([]);
    expect(files.flatMap((file) => violations(file))).toEqual([]);
  });

  test('between the crates', () => {
    const manifests = find('core/*/Cargo.toml');
    expect(manifests).not.toEqual([]);
    expect(manifests.flatMap((file) => violations(file))).toEqual([]);
  });
});

describe('the checker', () => {
  test.for([
    ['web/app', "import { a } from 'NAME';", '../../../relay/src/cli.ts', 'relay'],
    ['web/app', "import type { A } from 'NAME';", '../../../core/wasm/pkg/ostraka.js', 'core/wasm'],
    ['web/app', "new URL('NAME', import.meta.url);", '../../../core/wasm/pkg/ostraka_bg.wasm', 'core/wasm'],
    ['relay', "await import('NAME');", '../../e2e/support/cli.ts', 'e2e'],
    ['relay', "type A = import('NAME').A;", '../../web/app/src/failure.ts', 'web/app'],
    ['web/client', "export * from 'NAME';", '../../app/src/failure.ts', 'web/app'],
    ['web/client', "export { a } from 'NAME';", '../../../relay/src/layout.ts', 'relay'],
  ] as const)('catches %s: %s', ([from, code, name, to]) => {
    expect(violations(`${from}/src/a.ts`, code.replace('NAME', name))).toEqual([
      `${from}/src/a.ts imports '${name}': ${from} must not import ${to}`,
    ]);
  });

  test("follows package.json's names", () => {
    expect(resolve('relay/src/a.ts', 'ostraka/core')).toEqual(['web/client/src/core.ts']);
    expect(resolve('relay/src/a.ts', '#wasm-source').map(layerOf)).toEqual(['web/client', 'web/client']);
  });

  test.for([
    ['core/crypto', '[dependencies]\nostraka-ledger.workspace = true', 'ostraka-ledger', 'core/ledger'],
    ['core/client', '[dependencies]\nostraka-relay.workspace = true', 'ostraka-relay', 'core/relay'],
    ['core/wasm', '[dependencies.sim]\npackage = "ostraka-sim"\npath = "../sim"', 'sim', 'core/sim'],
    ['core/ledger', '[target.\'cfg(unix)\'.dependencies]\nb = { path = "../bench" }', 'b', 'core/bench'],
  ] as const)('catches a wrong dependency of %s', ([from, manifest, name, to]) => {
    expect(violations(`${from}/Cargo.toml`, manifest)).toEqual([
      `${from}/Cargo.toml imports '${name}': ${from} must not import ${to}`,
    ]);
  });

  test("leaves a crate's tests free, and refuses an unknown crate", () => {
    expect(violations('core/ledger/Cargo.toml', '[dev-dependencies]\ns = { path = "../sim" }')).toEqual([]);
    expect(violations('core/new/Cargo.toml', '')).toEqual([expect.stringContaining('no known layer')]);
  });
});

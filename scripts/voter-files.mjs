/** Which files of the built pages a voter needs, from the link through the receipt to the result. */

/** @typedef {import('vite').Rolldown.OutputBundle} Bundle */
/** @typedef {import('vite').Rolldown.OutputChunk} Chunk */

/** What the page and its worker start with, or load on a voter's way. Their static imports follow from the build. */
const MODULES = [
  '/web/app/src/main.tsx',
  '/web/app/src/App.tsx',
  '/web/app/src/result/Result.tsx',
  '/web/app/src/result/ObserverPage.tsx',
  '/web/app/src/register/StandingPage.tsx',
  '/web/app/src/register/InvitationPage.tsx',
  '/web/app/src/worker/main.ts',
  '/web/app/src/worker/api.ts',
  '/@scure/bip39/wordlists/english.js',
];
const OTHER_FILES = /^index\.html$|\.css$|^assets\/browser-check-.*\.js$/;
/** The modules and other files that only some voters need. */
const PARTS = {
  poll: /^assets\/voter-.*\.wasm$/,
  member:
    /^assets\/member-.*\.wasm$|\/(member\/MeetingPage\.tsx|src\/meeting\/(meeting|participant)\.ts|words\/meeting\/[a-z]{2}\.ts)$/,
  weights:
    /^assets\/weighted-.*\.wasm$|\/(voter\/Weight\.tsx|worker\/own-exposure\.ts|client\/src\/weighted-core\.ts)$/,
};
const MESSAGES = /\/web\/app\/src\/words\/(?:count\/)?([a-z]{2})\.ts$/;
const ORGANISERS_MESSAGES = /\/web\/app\/src\/words\/organiser\/(index\.ts|[a-z]{2}[./])/;

/** @param {Bundle} bundle @returns {Chunk[]} */
const chunksOf = (bundle) => Object.values(bundle).filter((file) => file.type === 'chunk');

export class VoterFiles {
  /** @type {Chunk[]} */
  #workers = [];

  /** For the workers' builds, since the page's has their chunks only as bytes.
   * @returns {import('vite').Plugin} */
  workerPlugin() {
    return {
      name: 'voter-files',
      generateBundle: (_, bundle) => void this.#workers.push(...chunksOf(bundle)),
    };
  }

  /** @param {Bundle} bundle the page's
   * @returns {(fileName: string) => string[]} the languages in which a voter needs a file, or else the parts that do */
  of(bundle) {
    const chunks = [...chunksOf(bundle), ...this.#workers];
    const everyones = MODULES.flatMap((module) => {
      const holders = chunks.filter(({ moduleIds }) => moduleIds.some((id) => id.endsWith(module)));
      if (holders.length === 0) throw new Error(`the build lacks ${module}, which voter-files.mjs names`);
      return holders.map(({ fileName }) => fileName);
    });
    const needs = chunks.flatMap(({ fileName, moduleIds }) =>
      moduleIds.flatMap((id) => {
        const language = MESSAGES.exec(id)?.[1];
        return language ? [{ language, files: withImports([fileName, ...everyones], chunks) }] : [];
      }),
    );
    const stray = chunks
      .filter(({ fileName }) => needs.some(({ files }) => files.has(fileName)))
      .flatMap(({ moduleIds }) => moduleIds)
      .find((id) => ORGANISERS_MESSAGES.test(id));
    if (stray) throw new Error(`a voter's page imports ${stray}, which is for organisers`);
    const parts = Object.entries(PARTS).map(([part, rule]) => {
      const holders = chunks.filter(({ moduleIds }) => moduleIds.some((id) => rule.test(id)));
      return {
        part,
        rule,
        files: withImports(
          holders.map(({ fileName }) => fileName),
          chunks,
        ),
      };
    });
    return (fileName) => {
      const languages = needs
        .filter(({ files }) => files.has(fileName) || OTHER_FILES.test(fileName))
        .map(({ language }) => language);
      const needing = parts.filter(({ rule, files }) => files.has(fileName) || rule.test(fileName));
      return languages.length === 0 ? needing.map(({ part }) => part) : [...new Set(languages)].sort();
    };
  }
}

/** @param {string[]} fileNames @param {Chunk[]} chunks @returns {Set<string>} */
function withImports(fileNames, chunks) {
  const found = new Set(fileNames);
  // A set's loop also visits what is added meanwhile.
  for (const name of found)
    for (const imported of chunks.find(({ fileName }) => fileName === name)?.imports ?? [])
      found.add(imported);
  return found;
}

/** Loaded first by every Node process of a whole suite. One that starts as `cli.ts` runs its bundle instead. */
import { registerHooks } from 'node:module';
import { fileURLToPath } from 'node:url';

const SOURCE = new URL('../relay/src/cli.ts', import.meta.url);
const BUNDLE = new URL('../node_modules/.cache/command/cli.mjs', import.meta.url);

if (process.argv[1] === fileURLToPath(SOURCE))
  registerHooks({
    resolve: (name, context, next) => next(name === SOURCE.href ? BUNDLE.href : name, context),
  });

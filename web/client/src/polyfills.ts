/**
 * What the library uses and Safari 16.4 lacks, as `ostraka/polyfills`. Each entry that needs it imports it,
 * so a program need not. `e2e/compatibility.test.ts` names anything else that has to be added.
 */
import 'core-js/modules/es.promise.with-resolvers.js';
import 'core-js/modules/web.url.can-parse.js';
import { anySignal } from 'any-signal';

AbortSignal.any ??= anySignal;

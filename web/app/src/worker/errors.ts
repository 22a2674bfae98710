import { type TransferHandler, transferHandlers } from 'comlink';
import { failureOf } from '../failure.ts';

/** Comlink passes on only an error's name, message and stack. This adds the library's `code`. */
export function keepErrorCodes(): void {
  const standard = transferHandlers.get('throw') as TransferHandler<{ value: unknown }, unknown>;
  const withCode: typeof standard = {
    ...standard,
    serialize({ value }) {
      const failure = failureOf(value);
      const name = failure.code === 'unexpected' ? 'Error' : 'OstrakaError';
      return [{ isError: true, value: { ...failure, name } }, []];
    },
  };
  transferHandlers.set('throw', withCode as TransferHandler<unknown, unknown>);
}

/** The WASM is unusable after a panic, and the page hears of errors but not of rejections. */
export function reportPanics(): void {
  addEventListener('unhandledrejection', ({ reason }) => {
    if (reason instanceof WebAssembly.RuntimeError) reportError(reason);
  });
}

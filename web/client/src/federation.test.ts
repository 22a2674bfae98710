import { expect, test, vi } from 'vitest';
import { Federation } from './federation.ts';

// Its one answer is the height that a relay is at.
vi.mock('./core.ts', () => ({
  CommitteeQuery: class {
    height: number | undefined;
    request = () => (this.height === undefined ? Uint8Array.of() : undefined);
    accept = (...answer) => Object.assign(this, { height: answer.at(-1) });
    status = () => ({ height: this.height });
    lookAgain = () => Object.assign(this, { height: undefined });
    free = () => undefined;
  },
}));

test('a relay that is behind an earlier reading is passed over', async () => {
  const [heights, failures] = [[8, 7, 8], [] as string[]];
  const run = async (query) => {
    while (query.request()) {
      try {
        query.accept(undefined, 0, 0, heights.shift());
      } catch (error) {
        failures.push(error.code);
      }
    }
  };
  const federation = new Federation({ run });
  expect([await federation.status(), await federation.status()]).toEqual([{ height: 8 }, { height: 8 }]);
  expect(failures).toEqual(['stale']);
});

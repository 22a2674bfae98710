import { expect, test, vi } from 'vitest';
import { OstrakaError } from './errors.ts';
import { Watched } from './watch.ts';

test('a look from before a poll was logged is no news to those who come after', async () => {
  const early = Promise.withResolvers<string>();
  const read = vi.fn().mockReturnValueOnce(early.promise).mockResolvedValue('open');
  const closing = new AbortController();
  const watched = new Watched(read, 1, closing.signal);
  const [first, later] = [vi.fn(), vi.fn()];
  watched.watch(first);
  watched.watch(later);
  const asked = watched.look();
  const absence = new OstrakaError('no-poll', 'there is no such poll');
  early.reject(absence);

  expect(await asked).toBe('open');
  await vi.waitFor(() => expect(later).toHaveBeenCalled());
  closing.abort();
  expect(first.mock.calls[0][1]).toBe(absence);
  expect(later.mock.calls[0]).toEqual(['open', undefined]);
});

/** Today's pages open what each release stored in a browser. See docs/formats.md. */
import { addMembers } from 'ostraka';
import { requestOf } from '../../web/app/src/organiser/draft.ts';
import { keptIn, storagePage } from '../fixtures/browser.ts';
import { frozen, VERSIONS } from '../fixtures/frozen.ts';
import { expect, test } from './support/fixtures.ts';

for (const version of VERSIONS) {
  test(`what a browser kept in ${version} opens whole`, async ({ engines }) => {
    const kept = await keptIn(version);
    for (const browser of Object.values(engines)) {
      const page = await storagePage(browser);
      await page.evaluate((dumped) => storage.plant(dumped), frozen(version).text('browser.json'));
      const { draft, ...found } = await page.evaluate(async ({ links, owner, data, ballots, journals }) => {
        const each = async (names, read) =>
          Object.fromEntries(
            await Promise.all(Object.keys(names).map(async (name) => [name, await read(name)])),
          );
        return {
          data: await storage.gather(owner, data.link),
          organiserLinks: await storage.listOrganiserLinks(),
          draft: (await storage.listDrafts(owner))[0],
          membership: storage.loadMembership(links.member.room),
          holding: storage.loadHolding(links.standing.register, links.standing.secret),
          marks: storage.loadMarks(storage.marksKey(links.voter)),
          ballots: await each(ballots, async (key) => storage.toHex(await storage.browserStore().get(key))),
          journals: await each(journals, async (name) => {
            const { records } = await storage.browserSeatStore().open(name, () => undefined);
            return Object.fromEntries(records.map(({ key, value }) => [key, value].map(storage.toHex)));
          }),
        };
      }, kept);
      const { owner, data, desk, membership, holding, marks, ballots, journals } = kept;
      const byId = (votes) => Object.fromEntries(votes.map((vote) => [vote.id, vote]));
      expect(byId(found.data.votes)).toMatchObject(byId(data.votes));
      expect(found.data.draws).toMatchObject(data.draws);
      expect(found.organiserLinks).toMatchObject([{ ...owner, fragment: desk }]);
      expect(found).toMatchObject({ membership, holding, marks, ballots, journals });
      expect(requestOf(draft).form).toMatchObject({ title: 'Paint the gate' });
      await page.close();
    }
  });
}

test("of a register's two lists the later stays, and lists changed apart are refused", async ({
  engines,
}) => {
  const { owner, data } = await keptIn(VERSIONS.at(-1));
  const register = data.votes.find(({ kind }) => kind === 'register');
  const adding = (name: string) => ({ ...register, roll: addMembers(register.roll, [{ name, email: '' }]) });
  const page = await storagePage(engines.chromium);
  const restore = (vote) =>
    page.evaluate(
      async ([owner, vote]) => {
        const refusal = await storage
          .merge(owner, { votes: [vote], draws: [] })
          .catch((error) => error.message);
        return { refusal, last: (await storage.loadRoll(owner, vote.id)).names.at(-1) };
      },
      [owner, vote],
    );

  expect(await restore(register)).toEqual({ last: 'Fir' });
  expect(await restore(adding('Gean'))).toEqual({ last: 'Gean' });
  expect(await restore(register)).toEqual({ last: 'Gean' });
  expect(await restore(adding('Hazel'))).toEqual({
    refusal: expect.stringContaining('were changed both here and in this backup'),
    last: 'Gean',
  });
  await page.close();
});

import { freePort, HOST } from '../../relay/src/local/folder.ts';
import { serve, stopServing } from '../../relay/src/service/http.ts';
import { bundle } from '../support/bundle.ts';
import { expect, test } from './support/fixtures.ts';

test("another origin's page gets, watches and verifies rounds over HTTP", async ({ net, engines }) => {
  const [code, port] = await Promise.all([bundle('beacon'), freePort()]);
  const server = await serve(HOST, port, ({ url }, response) => {
    const isCode = url === '/beacon.js';
    response
      .writeHead(200, { 'content-type': isCode ? 'text/javascript' : 'text/html' })
      .end(isCode ? code : '');
  });
  const { randomness } = await (await fetch(`${net.url}beacon/1`)).json();
  for (const browser of Object.values(engines)) {
    const page = await browser.newPage();
    await page.goto(`http://${HOST}:${port}/`);
    const seen = await page.evaluate(
      async ([library, url, network]) => {
        const beacon = await (await import(library)).openBeacon({ url, network });
        const source = new EventSource(`${url}beacon/stream?from=1`);
        const { data } = await new Promise((resolve) => source.addEventListener('message', resolve));
        source.close();
        for await (const watched of beacon.watch({ from: 1 })) {
          return [await beacon.get(1), watched, beacon.verify(JSON.parse(data))].map(
            (round) => round.randomness,
          );
        }
      },
      ['/beacon.js', net.url, net.local.id],
    );
    expect(seen).toEqual([randomness, randomness, randomness]);
    await page.close();
  }
  await stopServing(server);
});

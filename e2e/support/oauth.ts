/** An OAuth2 provider on loopback. Its user agrees at once, and each refresh token works once. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { reply, stopServing } from '../../relay/src/service/http.ts';

export async function startProvider(tls: { cert: string; key: string }) {
  let [consent, issued] = [new URLSearchParams(), 0];
  const server = createServer(tls, async (request, response) => {
    if (request.url === '/.well-known/openid-configuration')
      return reply(response, 200, {
        issuer,
        authorization_endpoint: `${issuer}/ask`,
        token_endpoint: `${issuer}/token`,
      });
    const form = new URLSearchParams(await text(request));
    const challenge = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url');
    const isGranted =
      form.get('grant_type') === 'refresh_token'
        ? form.get('refresh_token') === `refresh-${issued}`
        : form.get('code') === 'granted' &&
          challenge === consent.get('code_challenge') &&
          form.get('redirect_uri') === consent.get('redirect_uri');
    if (!isGranted || form.get('client_id') !== 'club')
      return reply(response, 400, { error: 'invalid_grant', error_description: 'The grant has expired' });
    issued++;
    reply(response, 200, {
      token_type: 'Bearer',
      access_token: `access-${issued}`,
      refresh_token: `refresh-${issued}`,
      expires_in: 3_600,
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `https://127.0.0.1:${server.address().port}`;
  return {
    issuer,
    /** Where the browser goes on to from the address that it was given. */
    agree(address: string) {
      consent = new URL(address).searchParams;
      return `${consent.get('redirect_uri')}?code=granted&state=${consent.get('state')}`;
    },
    stop: () => stopServing(server),
  };
}

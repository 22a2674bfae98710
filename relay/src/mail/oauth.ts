/** Signing in to a mail account with OAuth2, in the organiser's own browser (RFC 8252). Tokens stay in memory. */
import type { AddressInfo } from 'node:net';
import type { Configuration } from 'openid-client';
import { aborted, messageOf } from 'ostraka/transport';
import { badInput, note } from '../commands/command.ts';
import { reply, serve, stopServing } from '../service/http.ts';

export const CLIENT_VARIABLE = 'OSTRAKA_OAUTH_CLIENT';
const SIGN_IN_MINUTES = 10;
/** A token with less left than this is renewed. */
const MARGIN_SECONDS = 60;

interface Provider {
  issuer?: string;
  scope?: string;
  /** The name of loopback that it accepts in the address to come back to. */
  loopback: string;
  parameters?: Record<string, string>;
}

const MICROSOFT: Provider = {
  issuer: 'https://login.microsoftonline.com/common/v2.0',
  scope: 'https://outlook.office.com/SMTP.Send offline_access',
  loopback: 'localhost',
};

/** By mail server. */
const PROVIDERS = new Map<string, Provider>([
  ['smtp.office365.com', MICROSOFT],
  ['smtp-mail.outlook.com', MICROSOFT],
  [
    'smtp.gmail.com',
    {
      issuer: 'https://accounts.google.com',
      scope: 'https://mail.google.com/',
      loopback: '127.0.0.1',
      parameters: { access_type: 'offline', prompt: 'consent' },
    },
  ],
]);

/** Gives a function that gives a valid access token, and a new one if it is to `renew`. */
export async function signIn(
  { host, user }: { host: string; user: string },
  environment: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<(renew: boolean) => Promise<string>> {
  const provider = PROVIDERS.get(host) ?? { loopback: '127.0.0.1' };
  const issuer = URL.parse(environment.OSTRAKA_OAUTH_ISSUER || provider.issuer || '');
  const scope = environment.OSTRAKA_OAUTH_SCOPE || provider.scope;
  if (issuer?.protocol !== 'https:' || !scope)
    throw badInput(`for ${host}, set OSTRAKA_OAUTH_ISSUER to its https:// address, and OSTRAKA_OAUTH_SCOPE`);
  const failed = (error: unknown): never => {
    throw new Error(`cannot sign in at ${issuer.host}: ${reasonOf(error)}`);
  };

  const oauth = await import('openid-client');
  const client = await oauth
    .discovery(issuer, environment[CLIENT_VARIABLE] ?? '', environment.OSTRAKA_OAUTH_SECRET || undefined)
    .catch(failed);
  let refreshToken = environment.OSTRAKA_OAUTH_REFRESH_TOKEN;
  const parameters = { ...provider.parameters, scope, login_hint: user };
  let tokens = await (refreshToken
    ? oauth.refreshTokenGrant(client, refreshToken, { scope })
    : consent(client, provider.loopback, parameters, signal)
  ).catch(failed);
  return async (renew) => {
    refreshToken = tokens.refresh_token ?? refreshToken;
    if (refreshToken && (renew || (tokens.expiresIn() ?? Infinity) < MARGIN_SECONDS))
      tokens = await oauth.refreshTokenGrant(client, refreshToken, { scope }).catch(failed);
    return tokens.access_token;
  };
}

/** Waits for the browser to come back to a port on loopback. */
async function consent(
  client: Configuration,
  loopback: string,
  parameters: Record<string, string>,
  interrupt: AbortSignal,
): ReturnType<typeof import('openid-client').authorizationCodeGrant> {
  const oauth = await import('openid-client');
  const [state, verifier] = [oauth.randomState(), oauth.randomPKCECodeVerifier()];
  const answer = Promise.withResolvers<string>();
  const server = await serve('127.0.0.1', 0, (request, response) => {
    const query = new URLSearchParams(request.url?.split('?')[1]);
    if (query.get('state') !== state)
      return reply(response, 400, 'This is not the sign-in that was asked for.');
    response.once('close', () => answer.resolve(query.toString()));
    return reply(response, 200, 'You can close this tab, and go back to the command.');
  });
  try {
    const back = `http://${loopback}:${(server.address() as AddressInfo).port}/`;
    const address = oauth.buildAuthorizationUrl(client, {
      ...parameters,
      state,
      redirect_uri: back,
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    note(`Open this address in a browser on this computer, and sign in:\n\n  ${address}\n`);
    const patience = AbortSignal.timeout(SIGN_IN_MINUTES * 60_000);
    const query = await Promise.race([answer.promise, aborted(interrupt), aborted(patience)]);
    if (!query) throw new Error(`nobody signed in within ${SIGN_IN_MINUTES} minutes`);
    return await oauth.authorizationCodeGrant(client, new URL(`?${query}`, back), {
      expectedState: state,
      pkceCodeVerifier: verifier,
    });
  } finally {
    await stopServing(server);
  }
}

function reasonOf(failure: unknown): string {
  const { error, error_description: words } = failure as { error?: string; error_description?: string };
  return words ?? error ?? messageOf((failure instanceof TypeError && failure.cause) || failure);
}

/** The HTTP routes of a relay. */
import { once } from 'node:events';
import { createServer, type RequestListener, type Server, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { OstrakaError } from 'ostraka';
import { messageOf } from 'ostraka/transport';
import type { RelayHome } from './config.ts';
import { type Health, metrics } from './health.ts';

const PREFLIGHT = {
  'access-control-allow-origin': '*',
  'access-control-allow-methods': 'GET',
  'access-control-allow-headers': '*',
  'access-control-max-age': '86400',
};

/** `site` has all other paths. */
export function relayRoutes(
  health: () => Health,
  beacon: RequestListener,
  site?: RequestListener,
): RequestListener {
  return (request, response) => {
    const path = pathOf(request.url);
    if (path === '/health') {
      const body = health();
      reply(response, body.ready ? 200 : 503, body);
    } else if (path === '/metrics') {
      reply(response, 200, metrics(health()));
    } else if (path.startsWith('/beacon/')) {
      beacon(request, response);
    } else if (site) {
      site(request, response);
    } else {
      reply(response, 404, { error: 'no such route; try /health, /metrics or /beacon/latest' });
    }
  };
}

export function pathOf(url: string | undefined): string {
  return url?.split('?')[0] ?? '/';
}

export function reply(
  response: ServerResponse,
  status: number,
  body: string | object,
  headers?: Record<string, string>,
): void {
  const isText = typeof body === 'string';
  response.writeHead(status, {
    'content-type': isText ? 'text/plain; charset=utf-8' : 'application/json',
    'cache-control': 'no-store',
    'access-control-allow-origin': '*',
    'access-control-expose-headers': 'retry-after',
    ...headers,
  });
  response.end(isText ? body : JSON.stringify(body));
}

export async function serve(
  host: string,
  port: number,
  routes: RequestListener,
  tls?: RelayHome['tls'],
): Promise<Server> {
  const limits = { requestTimeout: 10_000, headersTimeout: 10_000 };
  const server = tls
    ? createTlsServer({ ...limits, ...tls, handshakeTimeout: 10_000 })
    : createServer(limits);
  server.on('request', (request, response) => {
    if (request.method === 'GET' || request.method === 'HEAD') routes(request, response);
    else if (request.method === 'OPTIONS') response.writeHead(204, PREFLIGHT).end();
    else reply(response, 405, { error: 'only GET is served' });
  });
  server.maxConnections = 1_024;
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    const inUse = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new OstrakaError(
      'invalid-input',
      inUse ? `port ${port} is in use; choose another` : messageOf(cause),
    );
  }
  return server;
}

export async function stopServing(server: Server): Promise<void> {
  server.close();
  server.closeAllConnections();
  await once(server, 'close');
}

/** The HTTP routes of a relay. */
import { once } from 'node:events';
import { createServer, type RequestListener, type Server, type ServerResponse } from 'node:http';
import { OstrakaError } from 'ostraka';
import type { RelayStatus } from 'ostraka/core';
import { messageOf } from 'ostraka/transport';

/** The body of `/health`. */
export interface Health extends RelayStatus {
  network: string;
  relay: number;
  peers: number;
  clients: number;
  seats: number;
  blamed: number;
}

const METRICS: [name: string, field: keyof Health, help: string][] = [
  ['ready', 'ready', '1 when the relay is caught up and mixing'],
  ['key_shares', 'keyShares', "1 when the relay holds its shares of the network's keys"],
  ['uncounted_polls', 'uncounted', 'Closed polls whose tally is under way'],
  ['height', 'height', 'Height of the last delivered block'],
  ['beacon_round', 'round', 'Latest round of the beacon'],
  ['view', 'view', 'Current view'],
  ['peers', 'peers', 'Relays connected'],
  ['clients', 'clients', 'Clients connected'],
  ['seats', 'seats', 'Seats of rooms that hold a reservation'],
  ['pending_transactions', 'pending', 'Verified transactions that wait for a block'],
  ['unverified_transactions', 'unverified', 'Transactions that wait for a worker'],
  ['held_packets', 'heldPackets', 'Mix packets being delayed'],
  ['misbehaviour_total', 'blamed', 'Offences by other relays since the start'],
];

const PREFLIGHT = {
  'access-control-allow-origin': '*',
  'access-control-allow-methods': 'GET',
  'access-control-allow-headers': '*',
  'access-control-max-age': '86400',
};

export function relayRoutes(health: () => Health, beacon: RequestListener): RequestListener {
  return (request, response) => {
    const path = pathOf(request.url);
    if (path === '/health') {
      const body = health();
      reply(response, body.ready ? 200 : 503, body);
    } else if (path === '/metrics') {
      reply(response, 200, metrics(health()));
    } else if (path.startsWith('/beacon/')) {
      beacon(request, response);
    } else {
      reply(response, 404, { error: 'no such route; try /health, /metrics or /beacon/latest' });
    }
  };
}

function metrics(health: Health): string {
  const lines = METRICS.map(([name, field, help]) => {
    const type = name.endsWith('_total') ? 'counter' : 'gauge';
    return `# HELP ostraka_${name} ${help}\n# TYPE ostraka_${name} ${type}\nostraka_${name} ${Number(health[field])}\n`;
  });
  return lines.join('');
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

export async function serve(host: string, port: number, routes: RequestListener): Promise<Server> {
  const server = createServer({ requestTimeout: 10_000, headersTimeout: 10_000 }, (request, response) => {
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

import { unwatchFile, watchFile } from 'node:fs';
import { join } from 'node:path';
import { OstrakaError } from 'ostraka';
import { knownRules, load, type RelayMachine } from 'ostraka/core';
import { aborted, type Directory, messageOf, viewOf } from 'ostraka/transport';
import { RELEASE } from '../layout.ts';
import { BeaconRoutes } from './beacon-routes.ts';
import { Circuits } from './circuits.ts';
import { Clients } from './clients.ts';
import { CONFIG_FILE, NETWORK_FILE, type RelayConfig, readConfig, readHome } from './config.ts';
import { Engine } from './engine.ts';
import { type Health, resources, tellHealth } from './health.ts';
import { MAILER_PATH, pathOf, type Routes, relayRoutes, reply, serve, stopServing } from './http.ts';
import { log } from './log.ts';
import { failureOf, openRecords } from './machine.ts';
import { forwardToMailer, withMailer } from './mailer-route.ts';
import { awaitAdmission, Membership } from './membership.ts';
import { createNode } from './node.ts';
import { servePages } from './pages.ts';
import { Peers } from './peers.ts';

const CONFIG_MILLIS = 1_000;

/** Runs the relay in this folder until the signal aborts. Rejects if it cannot start or go on. */
export async function runRelay(folder: string, signal: AbortSignal): Promise<void> {
  const home = readHome(folder);
  const { config, keys, directory, database: path, tls } = home;
  await load();
  const view = viewOf(directory);
  const info = view.info();
  const circuits = new Circuits((room, key) => machine.isSeated(room, key));
  const node = await createNode(config, keys, circuits, tls);

  const remedy = `Move ${path} away and restore a backup`;
  const { database, transport, number, start } = await openRecords(path, view, keys, remedy);
  const admission =
    number === undefined ? await awaitAdmission(home, info.id, transport, signal) : { ...info, id: number };
  if (!admission) return database.close();
  const relay = admission.id;
  const machine = start(relay, config.historyBlocks);
  admit(machine, config);
  const peers = new Peers(node, directory, info.maxPeerMessage);
  const engine = new Engine(machine, database, peers);
  const clients = new Clients(info, engine, config.connectionsPerAddress);
  const membership = new Membership(folder, home, engine, admission, info.term);
  const health = (): Health => ({
    network: info.id,
    relay,
    release: RELEASE,
    knownRules: knownRules(),
    ...engine.status(),
    clock: Date.now(),
    peers: peers.connected,
    clients: clients.connected,
    seats: circuits.seats,
    blamed: engine.blamed,
    newerPeers: engine.newerPeers.size,
    ...resources(path),
  });

  await peers.listen((from, message) => engine.receive(from, message));
  await clients.listen(node, peers, circuits);
  await tellHealth(node, health);
  await Promise.resolve(node.start()).catch((cause: unknown) => {
    const reason = /EADDRINUSE/.test(messageOf(cause))
      ? 'it is in use'
      : messageOf(cause).match(/listen E.*/)?.[0];
    throw reason
      ? new OstrakaError('invalid-input', `cannot listen on port ${config.port}: ${reason}`)
      : cause;
  });
  engine.onPeers = (named) => peers.link(membership.widen(named, relay));
  const beacon = new BeaconRoutes(info, directory.genesis, engine);
  engine.onRound = () => {
    beacon.announce();
    membership.review();
  };
  const routes = relayRoutes(
    health,
    (request, response) => beacon.serve(request, response),
    config.pages ? site(directory, config, relay) : undefined,
  );
  const server = await serve(config.host, config.httpPort, routes, tls);
  const { height, recovering } = engine.status();
  log('info', 'started', { network: info.id, relay, height, release: RELEASE });
  if (recovering) log('warn', 'restored; abstaining until the others have decided some blocks');
  engine.tick();
  watchFile(join(folder, CONFIG_FILE), { interval: CONFIG_MILLIS, persistent: false }, () =>
    rereadAdmissions(folder, machine, config),
  );

  const failure = await Promise.race([aborted(signal), engine.failed]);
  unwatchFile(join(folder, CONFIG_FILE));
  peers.link([]);
  await Promise.all([engine.stop(), stopServing(server), node.stop()]);
  database.close();
  if (failure) throw failureOf(path, failure);
  log('info', 'stopped');
}

function site(directory: Directory, config: RelayConfig, relay: number): Routes {
  const [pages, mailer] = [servePages(), forwardToMailer(() => config.mailer?.url)];
  return (request, response) => {
    const path = pathOf(request.url);
    if (path.startsWith(MAILER_PATH)) return mailer(request, response);
    if (path !== `/${NETWORK_FILE}`) return pages(request, response);
    return reply(response, 200, withMailer(directory, config.mailer && { ...config.mailer, relay }));
  };
}

function admit(machine: RelayMachine, { organisers, revoked = [], mailer }: RelayConfig): void {
  machine.sponsor(organisers, revoked);
  machine.admitMailer(mailer?.key);
}

/** Every other setting takes a restart. */
function rereadAdmissions(folder: string, machine: RelayMachine, running: RelayConfig): void {
  try {
    const config = readConfig(folder);
    const { organisers, revoked = [], mailer } = config;
    admit(machine, config);
    Object.assign(running, { mailer });
    log('info', 'organisers read', {
      admitted: organisers.length,
      revoked: revoked.length,
      mailers: mailer ? 1 : 0,
    });
  } catch (error) {
    log('warn', 'organisers not read', { cause: messageOf(error) });
  }
}

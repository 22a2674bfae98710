import { load, NetworkView, RelayMachine } from 'ostraka/core';
import { fromHex } from 'ostraka/transport';
import { BeaconRoutes } from './beacon-routes.ts';
import { Circuits } from './circuits.ts';
import { Clients } from './clients.ts';
import { readHome } from './config.ts';
import { Database } from './database.ts';
import { Engine } from './engine.ts';
import { relayRoutes, serve, stopServing } from './http.ts';
import { log } from './log.ts';
import { createNode } from './node.ts';
import { Peers } from './peers.ts';

/** Runs the relay in this folder until `stop` resolves. Rejects if it cannot start or go on. */
export async function runRelay(folder: string, stop: Promise<unknown>): Promise<void> {
  const { config, keys, directory, database: path } = readHome(folder);
  await load();
  const view = new NetworkView(fromHex(directory.genesis));
  const info = view.info();
  const circuits = new Circuits((room, key) => machine.isSeated(room, key));
  const node = await createNode(config, keys, circuits);

  const database = new Database(path, `${info.id}/${node.peerId}`);
  const machine = new RelayMachine(view, keys.signing, keys.dealing, config.organisers, database, Date.now());
  const relay = machine.id();
  const peers = new Peers(node, info, relay);
  const engine = new Engine(machine, database, peers);
  const clients = new Clients(info, engine);

  await peers.listen((from, message) => engine.receive(from, message));
  await clients.listen(node, peers, circuits);
  await node.start();
  await peers.connect(directory);
  const counts = () => ({
    peers: peers.connected,
    clients: clients.connected,
    seats: circuits.seats,
    blamed: engine.blamed,
  });
  const beacon = new BeaconRoutes(info, directory.genesis, engine);
  engine.onRound = () => beacon.announce();
  const routes = relayRoutes(
    () => ({ network: info.id, relay, ...engine.status(), ...counts() }),
    (request, response) => beacon.serve(request, response),
  );
  const server = await serve(config.host, config.httpPort, routes);
  log('info', 'started', { network: info.id, relay, height: engine.status().height });
  engine.tick();

  const failure = await Promise.race([stop.then(() => undefined), engine.failed]);
  peers.close();
  await Promise.all([engine.stop(), stopServing(server), node.stop()]);
  database.close();
  if (failure) throw failure;
  log('info', 'stopped');
}

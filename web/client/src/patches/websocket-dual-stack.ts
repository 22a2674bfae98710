/** On `::` the listener of `@libp2p/websockets` refuses IPv4, which a relay's HTTP port takes. */
import type { ListenOptions, Server } from 'node:net';
import type { Servers } from './listener.ts';

export function takeBothFamilies({ server }: Servers): void {
  const listen = server.listen.bind(server);
  server.listen = ((where: ListenOptions) => listen({ ...where, ipv6Only: false })) as Server['listen'];
}

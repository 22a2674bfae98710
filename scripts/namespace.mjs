/** Network namespaces, so that nothing leaves the machine and no two runs share a port. */
import { probe } from './shell.mjs';

/** The dead-end interface makes browsers believe that they are online. */
const NETWORK = `ip link set lo up && ip link add here type veth peer name nowhere && ip link set nowhere up &&
  ip addr add 192.0.2.2/24 dev here && ip link set here up && ip route add default dev here`;

export function canIsolate() {
  return probe('unshare', '--net', 'sh', '-c', NETWORK) !== undefined;
}

/** The command in a namespace of its own, where that is allowed.
 * @param {string[]} command @returns {string[]} */
export function isolated(...command) {
  return canIsolate()
    ? ['unshare', '--net', 'sh', '-c', `${NETWORK} && exec "$@"`, 'sh', ...command]
    : command;
}

/** Shows one transport other parts of a node. libp2p's components are a proxy, which cannot be spread. */
export function replacing<T extends object>(components: T, parts: object): T {
  return Object.create(components, Object.getOwnPropertyDescriptors(parts));
}

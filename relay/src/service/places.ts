/**
 * A fixed number of places, which refuses nobody. When all are taken, the largest group gives up its oldest,
 * so whoever takes too many loses only their own.
 */
export class Places<Holder> {
  readonly #capacity: number;
  readonly #evict: (holder: Holder) => void;
  readonly #groupOf = new Map<Holder, string>();
  /** Each in order of arrival. */
  readonly #groups = new Map<string, Set<Holder>>();

  constructor(capacity: number, evict: (holder: Holder) => void) {
    this.#capacity = capacity;
    this.#evict = evict;
  }

  /** A holder that has a place already moves to the end of this group. */
  take(holder: Holder, group: string): void {
    this.leave(holder);
    if (this.#groupOf.size >= this.#capacity) this.#makeRoom();
    this.#groupOf.set(holder, group);
    this.#groups.set(group, (this.#groups.get(group) ?? new Set<Holder>()).add(holder));
  }

  leave(holder: Holder): void {
    const group = this.#groupOf.get(holder);
    if (group === undefined) return;
    this.#groupOf.delete(holder);
    const members = this.#groups.get(group);
    if (members?.delete(holder) && members.size === 0) this.#groups.delete(group);
  }

  #makeRoom(): void {
    const [oldest] = this.#groups.values().reduce((most, next) => (next.size > most.size ? next : most));
    if (oldest === undefined) return;
    this.leave(oldest);
    this.#evict(oldest);
  }
}

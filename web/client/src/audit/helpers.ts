import { startThread } from '#audit-thread';
import type { Question, Refusal, Reply, Thread } from './share.ts';

/** One that is still loading by then is done without. */
const START_MILLIS = 10_000;

/** The other threads of an audit. */
export class Helpers {
  readonly #all: Helper[];

  /** Up to so many: where one cannot start, as on a page that has gone offline, the rest do its work. */
  static async start(count: number, network: string | undefined): Promise<Helpers> {
    const started = await Promise.allSettled(Array.from({ length: count }, () => Helper.start()));
    const ready = started.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
    for (const [index, helper] of ready.entries())
      helper.tell({ network, thread: index + 1, threads: ready.length + 1 });
    return new Helpers(ready);
  }

  private constructor(all: Helper[]) {
    this.#all = all;
  }

  get count(): number {
    return this.#all.length;
  }

  /** Their refusals of the record up to the end of this slice. Rejects if one of them has died. */
  async offer(slice: Uint8Array): Promise<Refusal[]> {
    // A view would be sent with its whole buffer.
    const replies = await Promise.all(this.#all.map((helper) => helper.ask(new Uint8Array(slice))));
    return replies.filter((reply) => reply !== null);
  }

  stop(cause: unknown): void {
    for (const helper of this.#all) helper.stop(cause);
  }
}

class Helper {
  readonly #waiting: PromiseWithResolvers<Reply>[] = [];
  readonly #thread: Thread = startThread({
    onReply: (reply) => this.#waiting.shift()?.resolve(reply),
    onDeath: (cause) => this.stop(new Error(`a thread of the audit has stopped: ${cause}`)),
  });
  #end: { cause: unknown } | undefined;

  static async start(): Promise<Helper> {
    const helper = new Helper();
    const timer = setTimeout(() => helper.stop(new Error('too slow')), START_MILLIS);
    await helper.#nextReply().finally(() => clearTimeout(timer));
    return helper;
  }

  tell(question: Question): void {
    this.#thread.post(question);
  }

  ask(slice: Uint8Array): Promise<Reply> {
    if (this.#end) return Promise.reject(this.#end.cause);
    this.tell(slice);
    return this.#nextReply();
  }

  stop(cause: unknown): void {
    this.#end ??= { cause };
    this.#thread.stop();
    for (const { reject } of this.#waiting.splice(0)) reject(cause);
  }

  #nextReply(): Promise<Reply> {
    const reply = Promise.withResolvers<Reply>();
    this.#waiting.push(reply);
    return reply.promise;
  }
}

import type { RelayInfo } from './core.ts';
import { OstrakaError } from './errors.ts';
import type { Channel } from './transport.ts';

/** How long after it was made a request may go unanswered. */
const ANSWER_MILLIS = 20_000;

/** An open connection to one relay, which answers requests in order. */
export class RelayLink {
  readonly relay: RelayInfo;
  /** Resolves when the connection is lost or closed. */
  readonly ended: Promise<void>;
  readonly #channel: Channel;
  readonly #waiting: PromiseWithResolvers<Uint8Array>[] = [];

  constructor(relay: RelayInfo, channel: Channel) {
    this.relay = relay;
    this.#channel = channel;
    this.ended = this.#listen();
  }

  async ask(request: Uint8Array): Promise<Uint8Array> {
    try {
      this.#channel.send(request);
    } catch {
      this.#channel.close();
      throw this.#lost();
    }
    const answer = Promise.withResolvers<Uint8Array>();
    const deadline = setTimeout(() => this.#channel.close(), ANSWER_MILLIS);
    this.#waiting.push(answer);
    return answer.promise.finally(() => clearTimeout(deadline));
  }

  close(): void {
    this.#channel.close();
  }

  async #listen(): Promise<void> {
    try {
      for (;;) {
        const response = await this.#channel.read();
        const answer = this.#waiting.shift();
        if (!answer) break;
        answer.resolve(response);
      }
    } catch {
      // The stream has ended, or broken its limits.
    }
    this.#channel.close();
    for (const answer of this.#waiting.splice(0)) answer.reject(this.#lost());
  }

  #lost(): OstrakaError {
    return new OstrakaError('unreachable', `the connection to the relay "${this.relay.name}" was lost`);
  }
}

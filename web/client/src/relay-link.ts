import type { RelayInfo } from './core.ts';
import { OstrakaError } from './errors.ts';
import type { Channel } from './transport.ts';

/** How long a relay may leave the oldest request unanswered. */
const SILENCE_MILLIS = 10_000;

/** An open connection to one relay, which answers requests in order. */
export class RelayLink {
  readonly relay: RelayInfo;
  /** Resolves when the connection is lost or closed. */
  readonly ended: Promise<void>;
  readonly #channel: Channel;
  readonly #waiting: PromiseWithResolvers<Uint8Array>[] = [];
  #silence: ReturnType<typeof setTimeout> | undefined;
  #open = true;

  constructor(relay: RelayInfo, channel: Channel) {
    this.relay = relay;
    this.#channel = channel;
    this.ended = this.#listen();
  }

  async ask(request: Uint8Array): Promise<Uint8Array> {
    try {
      if (!this.#open) throw new Error('the link has ended');
      this.#channel.send(request);
    } catch {
      this.close();
      throw this.#lost();
    }
    const answer = Promise.withResolvers<Uint8Array>();
    if (this.#waiting.push(answer) === 1) this.#awaitAnswer();
    return answer.promise;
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
        this.#awaitAnswer();
      }
    } catch {
      // The stream has ended, or broken its limits.
    }
    this.#open = false;
    this.close();
    clearTimeout(this.#silence);
    for (const answer of this.#waiting.splice(0)) answer.reject(this.#lost());
  }

  #awaitAnswer(): void {
    clearTimeout(this.#silence);
    if (this.#waiting.length > 0) this.#silence = setTimeout(() => this.close(), SILENCE_MILLIS);
  }

  #lost(): OstrakaError {
    return new OstrakaError('unreachable', `the connection to the relay "${this.relay.name}" was lost`);
  }
}

/**
 * One request to a mailer and its answer, encrypted. The site that passes them on is often a relay, which must
 * read no name or address. A request is a fresh public key and then a message, and an answer is a message.
 */
import { publicKey, sharedKey } from './core.ts';
import { OstrakaError } from './errors.ts';
import { fromHex, randomHex, toHex } from './util.ts';

const [KEY_BYTES, NONCE_BYTES] = [32, 12];
/** Texts are filled with spaces to a multiple of this, so that the length gives no address away. */
const BLOCK_BYTES = 512;

type Way = 'request' | 'answer';
type Bytes = Uint8Array<ArrayBuffer>;

export class Envelope {
  readonly #key: Bytes;
  readonly #route: string;

  private constructor(key: Uint8Array, route: string) {
    this.#key = Uint8Array.from(key);
    this.#route = route;
  }

  /** The client's side. */
  static async address(
    network: string,
    mailer: string,
    route: string,
    text: string,
  ): Promise<{ envelope: Envelope; body: Blob }> {
    const secret = randomHex(32);
    const envelope = new Envelope(sharedKey(network, secret, mailer), route);
    const sender = Uint8Array.from(fromHex(publicKey(network, secret)));
    return { envelope, body: new Blob([sender, await envelope.#seal('request', text)]) };
  }

  /** The mailer's side. */
  static async receive(
    network: string,
    secret: string,
    route: string,
    body: Bytes,
  ): Promise<{ envelope: Envelope; text: string }> {
    const envelope = new Envelope(sharedKey(network, secret, toHex(body.subarray(0, KEY_BYTES))), route);
    return { envelope, text: await envelope.#open('request', body.subarray(KEY_BYTES)) };
  }

  sealAnswer(text: string): Promise<Bytes> {
    return this.#seal('answer', text);
  }

  openAnswer(message: Bytes): Promise<string> {
    return this.#open('answer', message);
  }

  /** The nonce is random, since a request that is replayed is answered under the same key. */
  async #seal(way: Way, text: string): Promise<Bytes> {
    const [plain, nonce] = [
      new TextEncoder().encode(text),
      crypto.getRandomValues(new Uint8Array(NONCE_BYTES)),
    ];
    const filled = new Uint8Array(Math.ceil(plain.length / BLOCK_BYTES) * BLOCK_BYTES).fill(0x20);
    filled.set(plain);
    return new Uint8Array(
      await new Blob([nonce, await this.#cipher('encrypt', way, nonce, filled)]).arrayBuffer(),
    );
  }

  async #open(way: Way, message: Bytes): Promise<string> {
    try {
      const [nonce, sealed] = [message.subarray(0, NONCE_BYTES), message.subarray(NONCE_BYTES)];
      return new TextDecoder().decode(await this.#cipher('decrypt', way, nonce, sealed)).trimEnd();
    } catch {
      throw new OstrakaError('invalid-input', `the ${way} is not encrypted for this mailer and this route`);
    }
  }

  async #cipher(use: 'encrypt' | 'decrypt', way: Way, iv: Bytes, bytes: Bytes): Promise<ArrayBuffer> {
    const key = await crypto.subtle.importKey('raw', this.#key, 'AES-GCM', false, [use]);
    const additionalData = new TextEncoder().encode(`${way} ${this.#route}`);
    return crypto.subtle[use]({ name: 'AES-GCM', iv, additionalData }, key, bytes);
  }
}

/** Merlin transcripts (merlin.cool), on the part of STROBE-128 that they use. */
import { keccakP } from '@noble/hashes/sha3.js';
import { swap32IfBE, u32 } from '@noble/hashes/utils.js';

const RATE = 166;
/** STROBE's flags for its operations. */
const [META_AD, AD, PRF] = [0x12, 0x02, 0x07];
const ascii = (text: string): number[] => [...Buffer.from(text)];

/** Every method leaves its transcript as it was. */
export class Merlin {
  #state = new Uint8Array(200);
  #at = 0;
  #begin = 0;

  static open(label: string): Merlin {
    const fresh = new Merlin();
    fresh.#state.set([1, RATE + 2, 1, 0, 1, 96, ...ascii('STROBEv1.0.2')]);
    fresh.#permute();
    fresh.#operate(META_AD, ascii('Merlin v1.0'));
    return fresh.with({ 'dom-sep': ascii(label) });
  }

  with(messages: Record<string, number[]>): Merlin {
    const next = new Merlin();
    [next.#state, next.#at, next.#begin] = [this.#state.slice(), this.#at, this.#begin];
    for (const [label, message] of Object.entries(messages)) {
      next.#announce(label, message.length);
      next.#operate(AD, message);
    }
    return next;
  }

  /** At most one block of 166 bytes. */
  challenge(label: string, length: number): Uint8Array {
    const copy = this.with({});
    copy.#announce(label, length);
    copy.#operate(PRF, []);
    if (copy.#at > 0) copy.#endBlock();
    return copy.#state.slice(0, length);
  }

  #announce(label: string, length: number): void {
    this.#operate(META_AD, [...ascii(label), ...[0, 8, 16, 24].map((shift) => (length >>> shift) & 0xff)]);
  }

  #operate(flags: number, data: number[]): void {
    const previous = this.#begin;
    this.#begin = this.#at + 1;
    for (const byte of [previous, flags, ...data]) {
      this.#state[this.#at++] ^= byte;
      if (this.#at === RATE) this.#endBlock();
    }
  }

  #endBlock(): void {
    this.#state[this.#at] ^= this.#begin;
    this.#state[this.#at + 1] ^= 0x04;
    this.#state[RATE + 1] ^= 0x80;
    this.#permute();
    [this.#at, this.#begin] = [0, 0];
  }

  #permute(): void {
    const words = swap32IfBE(u32(this.#state));
    keccakP(words);
    swap32IfBE(words);
  }
}

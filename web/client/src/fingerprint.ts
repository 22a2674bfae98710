/** A poll's fingerprint, which people compare to see that they are in the same poll. */
import { OstrakaError } from './errors.ts';

/** A fingerprint's numbers as words of the English list of BIP 39, which is loaded on demand. */
export async function fingerprintWords(numbers: ArrayLike<number>): Promise<string> {
  const { wordlist } = await import('@scure/bip39/wordlists/english.js').catch((cause: unknown) => {
    throw new OstrakaError('unreachable', "the fingerprint's list of words could not be loaded", { cause });
  });
  const words = Array.from(numbers, (number) => wordlist[number]);
  if (words.includes(undefined))
    throw new OstrakaError('invalid-input', `a fingerprint's numbers are from 0 to ${wordlist.length - 1}`);
  return words.join(' ');
}

/** Reads one byte past the limit at most, which is enough for a parser to refuse the file. */
export async function readUpTo(file: Blob, limit: number): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(0, limit + 1).arrayBuffer());
}

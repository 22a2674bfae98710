import lib from 'mcl-wasm';

/** Signatures in G1 and keys in G2. A verification decodes, checks the subgroup, hashes by RFC 9380 and pairs. */
export async function mcl() {
  await lib.init(lib.BLS12_381);
  lib.setETHserialization(true);
  lib.setMapToMode(lib.IRTF);
  lib.verifyOrderG1(true);
  const secret = new lib.Fr();
  secret.setByCSPRNG();
  const generator = lib.hashAndMapToG2('generator');
  const [key, prepared] = [lib.mul(generator, secret), new lib.PrecomputedG2(lib.neg(generator))];
  return {
    sign: (statement: Uint8Array): Uint8Array => lib.mul(lib.hashAndMapToG1(statement), secret).serialize(),
    verify(statement: Uint8Array, signature: Uint8Array): boolean {
      const point = new lib.G1();
      point.deserialize(signature);
      return lib
        .finalExp(lib.precomputedMillerLoop2mixed(lib.hashAndMapToG1(statement), key, point, prepared))
        .isOne();
    },
  };
}

/** Semaphore v4, with its proving files from a package rather than a download. */
import { fileURLToPath } from 'node:url';
import { Group } from '@semaphore-protocol/group';
import { Identity } from '@semaphore-protocol/identity';
import { generateProof, type SemaphoreProof, verifyProof } from '@semaphore-protocol/proof';

export interface Semaphore {
  prove(member: number): Promise<SemaphoreProof>;
  verify(proof: SemaphoreProof): Promise<boolean>;
}

export function semaphore(members: number, signers: number): Semaphore {
  const identities = Array.from({ length: signers }, () => new Identity());
  const others = Array.from({ length: members - signers }, (_, index) => BigInt(index + 1));
  const group = new Group([...identities.map((identity) => identity.commitment), ...others]);
  const file = (type: string): string =>
    fileURLToPath(
      new URL(`node_modules/@zk-kit/semaphore-artifacts/semaphore-${group.depth}.${type}`, import.meta.url),
    );
  const artifacts = { wasm: file('wasm'), zkey: file('zkey') };
  return {
    prove: (member) =>
      generateProof(identities[member % signers] as Identity, group, member, 1, group.depth, artifacts),
    verify: verifyProof,
  };
}

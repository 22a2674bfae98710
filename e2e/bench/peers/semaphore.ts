/** Semaphore v4, with its proving files from a package rather than a download. */
import { fileURLToPath } from 'node:url';
import { Group } from '@semaphore-protocol/group';
import { Identity } from '@semaphore-protocol/identity';
import { generateProof, type SemaphoreProof, verifyProof } from '@semaphore-protocol/proof';
import { cpuMillis } from '../measure.ts';

/** The CPU time of one proof, as the median of so many, and of one verification. */
export async function semaphoreMillis(
  members: number,
  runs: number,
): Promise<{ prove: number; verify: number }> {
  const signers = runs + 2;
  const identities = Array.from({ length: signers }, () => new Identity());
  const others = Array.from({ length: members - signers }, (_, index) => BigInt(index + 1));
  const group = new Group([...identities.map((identity) => identity.commitment), ...others]);
  const file = (type: string): string =>
    fileURLToPath(
      new URL(`node_modules/@zk-kit/semaphore-artifacts/semaphore-${group.depth}.${type}`, import.meta.url),
    );
  const artifacts = { wasm: file('wasm'), zkey: file('zkey') };
  const proofs: SemaphoreProof[] = [];
  return {
    prove: await cpuMillis('Semaphore: proving', runs, async (run) =>
      proofs.push(await generateProof(identities[run], group, run, 1, group.depth, artifacts)),
    ),
    verify: await cpuMillis('Semaphore: verifying', 61, (run) => verifyProof(proofs[run % signers])),
  };
}

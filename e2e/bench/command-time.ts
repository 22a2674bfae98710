import { spawnSync } from 'node:child_process';

/** Runs a command, which must succeed. Its CPU time includes its start, its threads and its children. */
export function timeCommand(...command: string[]): { seconds: number; stdout: string } {
  // Node gives no child's CPU time. The shell's `times` has it in its second line.
  const { status, stdout, stderr, output } = spawnSync('sh', ['-c', '"$@" && times >&3', 'sh', ...command], {
    encoding: 'utf8',
    env: { ...process.env, NODE_OPTIONS: '', LC_ALL: 'C' },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  if (status !== 0) throw new Error(`\`${command.join(' ')}\` failed: ${stderr}`);
  const [, , user, system] = Array.from(
    String(output[3]).matchAll(/(\d+)m([\d.]+)s/g),
    ([, minutes, seconds]) => 60 * Number(minutes) + Number(seconds),
  );
  return { seconds: user + system, stdout };
}

/** What the kernel says of a process. Linux only. */
import { readFileSync } from 'node:fs';

const MILLIS_PER_TICK = 10;

/** Of all its threads, since its start. */
export function cpuMillisOf(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? [];
  return MILLIS_PER_TICK * (Number(fields[11]) + Number(fields[12]));
}

/** The most that it has had resident, which no sampling can miss. */
export function peakBytesOf(pid: number): number {
  return 1_024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
}

/** A field of `smaps_rollup`, such as `Rss` or `Pss`, in units of 1,024 bytes. */
export function kilobytesOf(pid: number, field: string): number {
  const rollup = readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8');
  return Number(new RegExp(`^${field}: +(\\d+)`, 'm').exec(rollup)?.[1]);
}

/** A voter's answers until they are signed. They stay in this tab, and survive a reload. */
import type { Answer } from 'ostraka';

const VERSION = 1;

export interface Marks {
  answers: Answer[];
  /** The voter has pressed the button, so a reload goes on casting. */
  casting: boolean;
}

/** Part of the secret tells two links in one tab apart, and is far too little to vote with. */
export function marksKey({ poll, secret }: { poll: string; secret: string }): string {
  return `ostraka-marks/${poll}/${secret.slice(0, 16)}`;
}

export function loadMarks(key: string): Marks | undefined {
  try {
    const { version, answers, casting } = JSON.parse(sessionStorage.getItem(key) ?? '{}');
    return version === VERSION ? { answers, casting } : undefined;
  } catch {
    return undefined;
  }
}

export function saveMarks(key: string, marks: Marks | undefined): void {
  try {
    if (marks) sessionStorage.setItem(key, JSON.stringify({ version: VERSION, ...marks }));
    else sessionStorage.removeItem(key);
  } catch {
    // Nothing is signed yet, so the worst that a reload can do is ask the questions again.
  }
}

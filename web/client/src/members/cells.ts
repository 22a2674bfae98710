/** What the readers of a list hand on, before any check. */
import { normalised, STRAY } from '../text.ts';

export interface Entry {
  line: number;
  name: string;
  email: string;
  link?: string;
}

/** Copied text brings marks of direction with it. */
const DIRECTION = /[\u200E\u200F\u202A-\u202E\u2066-\u2069]/g;

export function tidy(cell: string): string {
  return normalised(cell.replace(STRAY, '').replace(DIRECTION, '').replace(/\s+/g, ' ').trim());
}

import { type Files, load } from '../load.ts';
import type * as english from './en.ts';

export type Messages = typeof english;

const FILES: Files<Messages> = {
  en: () => import('./en.ts'),
  de: () => import('./de.ts'),
  fr: () => import('./fr.ts'),
  es: () => import('./es.ts'),
};

/** Set before any module that shows a meeting is imported. */
export let messages: Messages | undefined;

export async function loadMeetingMessages(): Promise<void> {
  messages = await load(FILES);
}

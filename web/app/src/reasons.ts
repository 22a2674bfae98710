/** The library's reasons, and those that the pages and their worker find. `words/organiser` translates each. */
import type { Reason as LibraryReason } from 'ostraka';

export type TextField =
  | 'title'
  | 'description'
  | 'convener'
  | 'prompt'
  | 'option'
  | 'statement'
  | 'contact'
  | 'note'
  | 'name'
  | 'official';
export type NumberSetting = 'seats' | 'min' | 'max' | 'top' | 'maxBytes';

/** A `question` counts from 1. */
type EditorReason =
  | { type: 'empty-text'; field: TextField; question?: number | undefined }
  | { type: 'long-text'; field: TextField; question?: number | undefined; most: number }
  | { type: 'option-count'; question: number; least: number; most: number }
  | { type: 'option-twice'; question: number; text: string }
  | { type: 'grades'; question: number; most: number; chars: number }
  | { type: 'setting'; question: number; setting: NumberSetting }
  | { type: 'setting-range'; question: number; setting: NumberSetting; most: number }
  | { type: 'stray-statement' | 'share' | 'share-range' | 'weighted-kind'; question: number }
  | { type: 'headcount' | 'minimum' }
  | { type: 'high-minimum'; voters: number }
  | { type: 'no-time'; event: 'opens' | 'closes' }
  | { type: 'deadline'; days: number };

type WorkerReason =
  | { type: 'list-problems' | 'empty-list' | 'list-gone' | 'change-under-way' | 'changed-elsewhere' }
  | { type: 'may-be-weights'; column: number }
  | {
      type: 'decimal-mark' | 'round-weights' | 'weights-lost' | 'needs-weight' | 'heavy-newcomer';
    }
  | { type: 'weight-unit'; unit: number }
  | { type: 'no-contact' | 'no-letter' | 'one-address' }
  | { type: 'stopped-sending' | 'motion-lapsed' | 'earlier-rules' | 'plan-lapsed' }
  | { type: 'many-extensions'; most: number }
  | { type: 'extension'; days: number }
  | { type: 'diverged'; title: string };

/** An `official` is a row of the editor, from 1. */
export type OfficialsReason =
  | { type: 'official-nameless' | 'official-link'; official: number }
  | { type: 'official-code' | 'official-twice' | 'code-twice'; name: string }
  | {
      type:
        | 'not-official'
        | 'many-stances'
        | 'organiser-revoked'
        | 'no-subject'
        | 'left-out'
        | 'official-left';
    };

export type WeighingReason =
  | { type: 'weighted-minimum' | 'weighted-size' | 'whole-weight' }
  | { type: 'ambiguous-weight'; text: string; whole: string; fraction: string };

export type Reason = LibraryReason | WeighingReason | EditorReason | WorkerReason | OfficialsReason;

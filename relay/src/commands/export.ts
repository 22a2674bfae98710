/** Writing a verified result for other programs. */
import { extname } from 'node:path';
import {
  type Audited,
  type Counted,
  EXPORT_FORMATS,
  exportResult,
  type VerifiedMeeting,
  type VerifiedMinutes,
  type VerifiedZip,
} from 'ostraka';
import { type Arguments, badInput, integer, text } from './command.ts';
import { reserveOutput } from './output.ts';
import { asksForRecount } from './recount.ts';

export const EXPORT_USAGE = '[--export FILE.csv|json|blt [--item N]] [--question N]';
export const EXPORT_OPTIONS = {
  export: { type: 'string' },
  question: { type: 'string' },
  item: { type: 'string' },
} as const;

/** Throws now if the options are wrong. Gives the function that writes the file, if one is asked for. */
export function exporter(
  args: Arguments,
): (
  checked: Audited | VerifiedMinutes | VerifiedZip | VerifiedMeeting,
  recounted?: Counted,
) => Promise<void> {
  const path = text(args, 'export');
  if (path === undefined) return async () => undefined;
  const format = EXPORT_FORMATS.find((known) => extname(path).toLowerCase() === `.${known}`);
  if (!format) throw badInput('the name after --export must end in .csv, .json or .blt');
  if (format === 'blt' && asksForRecount(args))
    throw badInput('a .blt file holds the ballots as they were cast; export a recount as .csv or .json');
  if (format !== 'blt' && text(args, 'question') !== undefined && !asksForRecount(args))
    throw badInput('--question goes with a .blt file or a recount; the others hold all questions');
  const [write, item] = [reserveOutput(path), integer(args, 'item', 0, 65_535)];
  return (checked, recounted) => {
    if (recounted) return write(new Blob([exportResult(recounted, format)]));
    const counted =
      'room' in checked
        ? motionOf(checked, item)
        : 'meeting' in checked
          ? itemOf(checked, item)
          : pollOf(checked, item);
    const question = integer(args, 'question', 1, counted.form.questions.length);
    return write(new Blob([exportResult(counted, format, question && question - 1)]));
  };
}

/** A zip's items go by the numbers in its readable copy, which its files' names have too. */
function pollOf(checked: Audited | VerifiedZip, number: number | undefined): Counted {
  const isWanted = ({ file }: { file: string }): boolean =>
    number === undefined || file.endsWith(`record-${number}.ostraka`);
  const audited = 'records' in checked ? checked.records.findLast(isWanted) : checked;
  if (audited) return { form: audited.form, ...audited.result };
  throw badInput(`the zip holds no record-${number}.ostraka`);
}

function motionOf({ room: { agenda } }: VerifiedMinutes, number: number | undefined): Counted {
  const { business, result } =
    (number === undefined ? agenda.findLast((item) => item.result?.tally) : agenda[number]) ?? {};
  if (business?.type === 'motion' && result?.tally)
    return {
      form: business.form,
      tally: result.tally,
      opened: result.opened ?? '',
      totalsOnly: result.totalsOnly,
    };
  throw badInput('the minutes hold no such motion with a result');
}

/** By default the last secret vote. */
function itemOf(minutes: VerifiedMeeting, wanted: number | undefined): Counted {
  const { number, business } =
    minutes.meeting.items.findLast(({ number, business }) =>
      wanted === undefined ? business.type === 'poll' || business.type === 'room' : number === wanted,
    ) ?? {};
  const room = business?.type === 'room' && minutes.rooms.find(({ room }) => room.id === business.room);
  if (room) return motionOf(room, business.item);
  if (business?.type === 'poll') return pollOf(minutes, number);
  throw badInput('the minutes hold no such motion with a result');
}

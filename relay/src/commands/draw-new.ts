import { existsSync } from 'node:fs';
import {
  type DrawTime,
  drawLimits,
  isUnsettled,
  load,
  MAX_DRAW_FILE,
  MAX_DRAW_LINK,
  readEntrants,
} from 'ostraka';
import { messageOf } from 'ostraka/transport';
import { type Arguments, badInput, type Command, integer, note, text } from './command.ts';
import { withNetwork } from './connection.ts';
import { CAVEAT, drawAsText, drawReport } from './draw-report.ts';
import { readInput } from './input.ts';
import { ORGANISER_OPTIONS, organiserLink, organiserOn } from './organiser-link.ts';
import { reserveOutput } from './output.ts';

/** Time to publish the link. */
const DEFAULT_SECONDS = 600;

export const command: Command = {
  usage:
    'FILE --winners N|--order [--title T] [--in SECONDS|--round R] [--out OUT] [--organiser LINKFILE] [--sponsor RELAY]',
  summary:
    'Log a draw among the names in FILE, one a line. The organiser link is in LINKFILE or $OSTRAKA_ORGANISER.',
  options: {
    winners: { type: 'string' },
    order: { type: 'boolean' },
    title: { type: 'string' },
    in: { type: 'string' },
    round: { type: 'string' },
    out: { type: 'string' },
    ...ORGANISER_OPTIONS,
  },
  positionals: 1,
  async run(args) {
    await load();
    if ((args.values.winners === undefined) === (args.values.order === undefined)) {
      throw badInput('give either --winners N or --order');
    }
    const when = timeOf(args);
    const entrants = await readInput(args.positionals[0] ?? '', MAX_DRAW_FILE, readEntrants);
    const winners = integer(args, 'winners', 1, entrants.length) ?? 'all';
    const out = text(args, 'out');
    if (out && existsSync(out)) throw badInput(`${out} exists, and may hold the only copy of a draw's link`);
    const write = out === undefined ? undefined : reserveOutput(out);
    const { base, network: id, secret } = await organiserLink(args);
    note(`Read ${entrants.length} names.\n  First: ${entrants[0]}\n  Last:  ${entrants.at(-1)}`);

    await withNetwork({ from: base, network: id }, args.signal, async (network) => {
      const title = text(args, 'title')?.trim();
      const organiser = organiserOn(network, secret, args);
      const draw = await organiser.planDraw({ title, entrants, winners, when });
      const link = draw.link(base);
      const keep = async (): Promise<void> => write?.(new Blob([`${link}\n`]));
      await organiser.openDraw(draw.fragment).catch(async (error: unknown) => {
        if (!isUnsettled(error)) throw error;
        await keep();
        note(
          `The draw is not confirmed. Before you make another, give its link to \`ostraka draw verify\`, which shows whether it was logged. The link is ${out ? `in ${out}` : link}`,
        );
        throw error;
      });
      await keep();
      const state = await draw.status().catch((error: unknown) => {
        throw new Error(`the draw is logged, but: ${messageOf(error)}. Its link is ${link}`);
      });
      const isLong = link.length > MAX_DRAW_LINK;
      const where = [...(out ? [`The link is in ${out}`] : []), ...(out && isLong ? [] : [link])];
      args.print(
        { ...drawReport(draw.info, state), link, file: out },
        [drawAsText(draw.info, state), ...where].join('\n\n'),
      );
      if (isLong)
        note(`\nThe link has ${link.length} characters, too many for mail or chat. Send it as a file.`);
      note(`\nPublish it now. ${CAVEAT}`);
    });
  },
};

function timeOf(args: Arguments): DrawTime {
  const seconds = integer(args, 'in', 0, drawLimits().days * 86_400);
  const round = integer(args, 'round', 1, Number.MAX_SAFE_INTEGER);
  if (round === undefined) return { delay: 1_000 * (seconds ?? DEFAULT_SECONDS) };
  if (seconds !== undefined) throw badInput('give --in or --round, not both');
  return { round };
}

import {
  type Draw,
  type DrawInfo,
  type DrawState,
  load,
  MAX_DRAW_FILE,
  OstrakaError,
  readDraw,
  splitDrawLink,
} from 'ostraka';
import { messageOf } from 'ostraka/transport';
import { badInput, type Command, digest, note } from './command.ts';
import { withNetwork } from './connection.ts';
import { CAVEAT, drawAsText, drawReport } from './draw-report.ts';
import { readInput } from './input.ts';
import { timestamp } from './terminal.ts';

export const command: Command = {
  usage: 'LINK|FILE [--wait] [--network ID]',
  summary: 'Check that a draw is on the log, and work out its result. --wait waits for its round.',
  options: { wait: { type: 'boolean' }, network: { type: 'string' } },
  positionals: 1,
  async run(args) {
    await load();
    const [source = ''] = args.positionals;
    const expected = digest(args, 'network')?.toLowerCase();
    const { base, fragment } = /^\s*https?:|#draw\//i.test(source)
      ? splitDrawLink(source)
      : await readInput(source, MAX_DRAW_FILE, splitDrawLink);
    const info = infoOf(fragment);
    if (expected !== undefined && expected !== info.network) {
      throw new OstrakaError('wrong-network', `the draw is from another network, ${info.network}`);
    }

    await withNetwork({ from: base, network: info.network }, args.signal, async (network) => {
      const state = await stateOf(network.draw(fragment), args.values.wait === true);
      args.print(
        { ...drawReport(info, state), networkChecked: expected !== undefined },
        drawAsText(info, state),
      );
      note(`\n${CAVEAT}`);
      if (expected === undefined) note('Anyone can found a network. Compare its id, or pass --network.');
    });
  },
};

function infoOf(fragment: string): DrawInfo {
  try {
    return readDraw(fragment);
  } catch (error) {
    throw badInput(`the link is damaged: ${messageOf(error)}`);
  }
}

async function stateOf(draw: Draw, wait: boolean): Promise<DrawState> {
  const state = await draw.status().catch((error: unknown) => {
    if (!(error instanceof OstrakaError && error.code === 'no-draw')) throw error;
    throw new OstrakaError('no-draw', 'the log holds no such draw: the link was altered, or never logged');
  });
  if (state.result) return state;
  const due = `round ${draw.info.round}, which is due at ${timestamp(state.expectedAt)}`;
  if (!wait) throw new OstrakaError('no-round', `the draw is on the log, and waits for ${due}; use --wait`);
  note(`Waiting for ${due}`);
  let trouble: string | undefined;
  const result = await draw.result({
    onLook(_, error) {
      if (error && error.code !== trouble) note(`Still trying: ${error.message}`);
      trouble = error?.code;
    },
  });
  return { ...state, expectedAt: result.round.time, remaining: 0, result };
}

/** A draw as the command line shows it. A name always ends its line, so it cannot reorder our own words. */
import type { DrawInfo, DrawState } from 'ostraka';
import { oneLine, timestamp } from './terminal.ts';

export const CAVEAT =
  'A draw convinces only those who had its link before its round: an organiser can make several, and show one.';

export function drawReport(info: DrawInfo, state: DrawState): object {
  const { result } = state;
  return {
    draw: info.id,
    network: info.network,
    organiser: info.organiser,
    title: info.title,
    entrants: info.entrants.length,
    places: info.winners,
    round: info.round,
    loggedIn: state.loggedIn,
    loggedAt: timestamp(state.loggedAt),
    drawn: result !== undefined,
    ...(result
      ? {
          drawnAt: timestamp(result.round.time),
          randomness: result.round.randomness,
          winners: result.winners,
          order: result.order,
        }
      : { expectedAt: timestamp(state.expectedAt) }),
  };
}

export function drawAsText(info: DrawInfo, { loggedIn, loggedAt, expectedAt, result }: DrawState): string {
  const count = info.entrants.length;
  const isOrdering = info.winners === count;
  const lines = [
    ...(info.title ? [`Title:     ${oneLine(info.title)}`] : []),
    `Network:   ${info.network}`,
    `Draw:      ${info.id}`,
    `Organiser: ${info.organiser}`,
    `Entrants:  ${count}, ${isOrdering ? 'all put in order' : `of whom ${info.winners} ${info.winners === 1 ? 'wins' : 'win'}`}`,
    `Logged:    ${timestamp(loggedAt)} (round ${loggedIn})`,
    `${result ? 'Drawn:    ' : 'Due:      '} ${timestamp(expectedAt)}${result ? '' : ' or later'} (round ${info.round})`,
  ];
  if (!result) return lines.join('\n');
  const places = result.order.map(
    (name, at) => `  ${String(at + 1).padStart(String(count).length)}. ${oneLine(name)}`,
  );
  return [
    ...lines,
    `Value:     ${result.round.randomness}`,
    '',
    isOrdering ? 'Order:' : info.winners === 1 ? 'Winner:' : 'Winners:',
    ...places.slice(0, info.winners),
    ...(isOrdering ? [] : ['', 'The rest, in order:', ...places.slice(info.winners)]),
  ].join('\n');
}

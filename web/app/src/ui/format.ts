import { locale } from '../words/language.ts';

export function figure(value: number, decimals = 0): string {
  return value.toLocaleString(locale, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

/** With as many decimals as it has. */
export function decimal(value: number, useGrouping = true): string {
  return value.toLocaleString(locale, { maximumSignificantDigits: 12, useGrouping });
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${figure(count)} ${new Intl.PluralRules(locale).select(count) === 'one' ? one : many}`;
}

export function percent(part: number, whole: number): string {
  return (whole && part / whole).toLocaleString(locale, { style: 'percent', maximumFractionDigits: 1 });
}

export function listOf(items: string[]): string {
  return new Intl.ListFormat(locale).format(items);
}

/** In the device's time zone, which it names. */
export function moment(time: number): string {
  return new Date(time).toLocaleString(locale, {
    day: 'numeric',
    month: 'long',
    year: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    timeZoneName: 'short',
  });
}

/** The time of day alone. */
export function clockTime(time: number): string {
  return new Date(time).toLocaleTimeString(locale, { timeStyle: 'short' });
}

/** The library's messages are often clauses. */
export function sentence(message: string): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}${/[.?]$/.test(message) ? '' : '.'}`;
}

/** Like {@link moment}, to the second. */
export function instant(time: number): string {
  return new Date(time).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'long' });
}

const UNITS: [name: Intl.RelativeTimeFormatUnit, millis: number][] = [
  ['year', 31_557_600_000],
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
];

export function roughly(millis: number): [count: number, unit: Intl.RelativeTimeFormatUnit] {
  const [unit, size] = UNITS.find(([, size]) => millis >= 2 * size) ?? ['second', 1_000];
  return [Math.max(1, Math.round(millis / size)), unit];
}

/** A length of time, roughly and in English. */
export function span(millis: number): string {
  return `about ${plural(...roughly(millis))}`;
}

/** The first use of each format loads its data, which on a phone would hold up the first screen. */
export function warmFormats(): void {
  const uses = [
    () => plural(1, ''),
    () => new Date().toLocaleDateString(locale),
    () => moment(0),
    () => listOf(['', '']),
  ];
  for (const [turn, use] of uses.entries()) setTimeout(use, 100 * turn);
}

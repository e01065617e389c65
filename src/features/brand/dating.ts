import { publisherOf } from '../../evidence/links';
import type { Sentence } from '../../evidence/numbered';
import type { Source } from '../../evidence/source';
import { isoDay } from '../../text/calendar';
import { findDates } from '../../text/dates';
import type { Period } from '../../text/past-periods';

export interface Dating {
  /** By the dates that the cited sentence states or, without any, by the sources' own. */
  readonly timing: 'inside' | 'outside' | 'unknown';
  /** When the sources were published, or that this is unknown. */
  readonly label: string;
  readonly flag?: string;
}

const DAY_IN_ADDRESS = /[/-](20\d\d)[/-](\d\d)[/-](\d\d)(?=[/.-]|$)/;

/** Most providers give no date, but news sites often put it in the address. */
function publishedOn({ published, url }: Source): string | null {
  const [, year, month, day] = DAY_IN_ADDRESS.exec(url.split('?')[0] ?? '') ?? [];
  return published ?? (year ? isoDay(Number(year), Number(month), Number(day)) : null);
}

export function datingOf(
  { sources, text }: Pick<Sentence, 'sources' | 'text'>,
  period: Period,
): Dating {
  const overlaps = (from: string, to: string): boolean => from <= period.to && to >= period.from;
  const dated = sources.flatMap((source) => {
    const day = publishedOn(source);
    return day ? { day, publisher: publisherOf(source) } : [];
  });
  const days = [...new Set(dated.map(({ day }) => day))].join(', ');
  const someUnknown = dated.length < sources.length ? '; another date unknown' : '';
  const label = days ? `Published ${days}${someUnknown}` : 'Source date unknown';

  const flagged = (why: string): string => `Outside the period (${period.label}): ${why}.`;

  // A quarter's figures are published after it, so the sentence knows better than the page.
  const stated = findDates(text);
  if (stated.some(({ from, to }) => overlaps(from, to))) return { timing: 'inside', label };
  const [first] = stated;
  if (first) {
    const flag = flagged(`it speaks of ${text.slice(first.start, first.end)}`);
    return { timing: 'outside', label, flag };
  }

  const outside = dated.filter(({ day }) => !overlaps(day, day));
  if (outside.length === 0) return { timing: dated.length > 0 ? 'inside' : 'unknown', label };
  const list = outside.map(({ day, publisher }) => `${publisher} is dated ${day}`).join(', ');
  const timing = outside.length === dated.length ? 'outside' : 'inside';
  return { timing, label, flag: flagged(list) };
}

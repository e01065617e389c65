// A vendor's quote or email as a source. It has no address on the web: its text is kept with the plan.

import { hashOf } from '../common/text';
import { shortDay } from '../text/calendar';
import type { Source } from './source';

export const QUOTE_SCHEME = 'quote:';

/** The text of a quote. Its id is the `url` of the source that stands for it. */
export interface QuoteDocument {
  readonly id: string;
  readonly text: string;
}

export const isQuote = ({ url }: Pick<Source, 'url'>): boolean => url.startsWith(QUOTE_SCHEME);

/** A quote still holds on its last day. */
export const isExpired = ({ validUntil }: Pick<Source, 'validUntil'>, today: string): boolean =>
  validUntil !== undefined && validUntil < today;

/** "valid until 11 Jan 2027", "expired 30 Nov 2026", or that it has no last day. */
export function validityOf(
  source: Source,
  today: string,
  writeDay: (day: string) => string = shortDay,
): string {
  if (!source.validUntil) return 'no last day known';
  return `${isExpired(source, today) ? 'expired' : 'valid until'} ${writeDay(source.validUntil)}`;
}

/** A quote that comes back from a table or from Markdown has no text to be known by. */
export const idOfNamedQuote = ({
  title,
  validUntil = '',
}: Pick<Source, 'title' | 'validUntil'>): string => QUOTE_SCHEME + hashOf(title + validUntil);

export function isSameQuote(a: Source, b: Source): boolean {
  if (a.url === b.url) return true;
  const name = idOfNamedQuote(a);
  return name === idOfNamedQuote(b) && (a.url === name || b.url === name);
}

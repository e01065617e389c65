// How far a cited figure can be relied on: it may be the model's guess, at odds with its page, or a floor.
import { clip, oneLine } from '../../common/text';
import { ABOUT_DELIVERY } from '../../evidence/clauses';
import { hedgeAt } from '../../evidence/hedges';
import { locateDurations } from '../../evidence/locate-figures';
import type { Excerpt } from '../../evidence/source';
import { isMoney } from '../../fields/money';
import { findAmounts } from '../../text/amounts';
import { durationInDays } from '../../text/durations';
import { foldSigns } from '../../text/patterns';
import { findPrices } from '../../text/price';
import type { Stated } from './further-figures';

const LONGEST_SHOWN = 200;

/** Quotes are short, so one without such figures says nothing. One with only others does. */
export function pageDoubt(
  { value, field }: Stated,
  excerpts: readonly Excerpt[],
): string | undefined {
  const texts = excerpts.map(({ text }) => text);
  const rival = isMoney(value)
    ? withOtherPrice(texts, [value.amount, value.low])
    : field.key === 'leadTime' && withOtherTime(texts, String(value));
  if (!rival) return undefined;
  return `The page’s own words give another figure: “${clip(oneLine(rival), LONGEST_SHOWN)}”`;
}

function withOtherPrice(
  texts: readonly string[],
  ends: readonly (number | undefined)[],
): string | undefined {
  const amounts = texts.flatMap((text) => findAmounts(foldSigns(text)));
  if (amounts.some(({ value }) => ends.includes(value))) return undefined;
  return texts.find((text) => findPrices(text).length > 0);
}

function withOtherTime(texts: readonly string[], time: string): string | undefined {
  const daysIn = (text: string): (number | null)[] =>
    locateDurations(text).map(({ start, end }) => durationInDays(text.slice(start, end)));
  if (texts.flatMap(daysIn).includes(durationInDays(time))) return undefined;
  return texts.find((text) => ABOUT_DELIVERY.test(text) && daysIn(text).length > 0);
}

/** Such figures are common and often the best there is, so they are remarked on and stay ticked. */
export function firmnessRemark({ sentence, marked, value, field }: Stated): string | undefined {
  if (!isMoney(value) && field.key !== 'leadTime') return undefined;
  const { text } = sentence;
  const figure = text.slice(marked.start, marked.end);
  const hedge = hedgeAt(text, marked, value);
  if (hedge === 'lowest')
    return `“${figure}” is the ${isMoney(value) ? 'lowest price' : 'shortest time'}. Yours may be more.`;
  return hedge ? `The sentence calls “${figure}” an estimate.` : undefined;
}

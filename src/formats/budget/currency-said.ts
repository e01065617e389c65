// The currency that a sheet names for all of its amounts, away from their column.
import { currencyIn } from '../table/column-reader';
import { isFilled, textOf } from '../table/sheet';
import type { Attempt } from './attempts';
import { addsUp } from './reading';
import { hintsIn } from './words';

export interface CurrencySaid {
  readonly currency: string;
  readonly text: string;
  readonly isFootnote: boolean;
}

const MOST_FOOTNOTES = 20;
const MOST_FOOTNOTE_WORDS = 8;

/** An amount or a rate of exchange may be in any currency. */
const isOfOneAmount = (text: string): boolean =>
  /\d{3}|=|rate|kurs|taux|cambio|курс/i.test(text.replace(/\b20\d\d\b|000/g, ''));

/** "All prices in AUD", and not "The band is paid in EUR". */
function isOfAllAmounts(text: string): boolean {
  const hints = hintsIn(text);
  const namesAmounts =
    hints.has('price') || hints.has('amount') || /\b(?:all|figures|currency)\b/i.test(text);
  return namesAmounts && !/\d/.test(text) && text.split(/\s+/).length <= MOST_FOOTNOTE_WORDS;
}

function footnotesOf({ facts, amounts }: Attempt): string[] {
  const first = (amounts.rows.at(-1) ?? Infinity) + 1;
  return facts.table.sheet.rows
    .slice(first, first + MOST_FOOTNOTES)
    .map((cells) => cells.filter(isFilled).map(textOf).join(' '))
    .filter(isOfAllAmounts);
}

/** In the letterhead, a title that heads the names, the total's label or a footnote. */
export function currencySaid(
  attempt: Attempt,
  letterhead: readonly string[],
  market: string,
): CurrencySaid | undefined {
  const { table, labels } = attempt.facts;
  const [first = 0] = table.columns;
  const top = Math.max(0, table.header);
  const isTitle = !table.figures.columns.has(first) && !attempt.amounts.origins[top];
  const title = isTitle ? textOf(table.sheet.rows[top]?.[first]) : '';
  const total = addsUp(attempt) ? (labels[attempt.stated?.row ?? -1] ?? '') : '';
  const footnotes = footnotesOf(attempt);
  const found = [...letterhead, title, total, ...footnotes].flatMap((text) => {
    // In a title in capitals, ALL and TOP are words.
    const words = /\p{Ll}|^\S+$/u.test(text) ? text : text.toLowerCase();
    const currency = !isOfOneAmount(text) && currencyIn(words.replace(/\.$/, ''), market);
    return currency ? { currency, text, isFootnote: footnotes.includes(text) } : [];
  });
  return found[0];
}

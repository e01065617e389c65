// The currency that a sheet names for all of its amounts, away from their column.
import { currenciesOfSign } from '../../text/currencies';
import { currencyName } from '../../text/currency-names';
import { currencyIn } from '../table/column-reader';
import { isFilled, textOf } from '../table/sheet';
import type { Attempt } from './attempts';
import { addsUp } from './reading';

export interface CurrencySaid {
  readonly currency: string;
  readonly text: string;
  readonly isFootnote: boolean;
}

const MOST_FOOTNOTES = 20;

/** An amount or a rate of exchange may be in any currency. */
const isOfOneAmount = (text: string): boolean =>
  /\d{3}|=|rate|kurs|taux|cambio|курс/i.test(text.replace(/\b20\d\d\b|000/g, ''));

/** "All prices in AUD", and not "Flight prices are in EUR" or "Prices converted from EUR". */
const OF_ALL_AMOUNTS =
  /^\W*(?:(?:note|nb): )?(?:(?:all |alle |tous les |todos los )?(?:prices|amounts|figures|costs|values|preise|beträge|prix|montants|precios|importes)(?: are)?(?: shown| quoted| stated)?(?: [ie]n)?|currency:?) ([^\s.,;()]+)/i;
/** "Fit-out (NZD)" and "Total EUR", and not "CAD tasks" or "Total (ALL)". */
const CLOSES_LABEL =
  /(?:[(（]| )(\p{Lu}{3}|\p{Sc}|[Ee]uros?|(?<=[(（])[^\s()]+?)(?:,? (?:in|ex)c?l?\.? \p{L}+)?[)）]?[.:]?$/u;
const WORDS = /^(?:ALL|TOP|CUP|PEN|TRY|MAD|BOB|GEL|SOS|MOP)$/;

function markIn(text: string, form: RegExp): string {
  const mark = form.exec(text)?.slice(1).find(Boolean) ?? '';
  return WORDS.test(mark) ? '' : `(${mark})`;
}

const SHARED_NAME =
  /\b(?:dollars?|dólar(?:es)?|pesos?|pounds?|rupees?|francs?|dirhams?|kroner)(?!\p{L})/iu;
/** Before a currency's name, in a title: "Wedding budget in", and not "Flight prices in". */
const OPENS_NAME =
  /(?:\(|\b(?:budget|presupuesto) [ie]n |^\W*(?:all )?(?:prices|amounts|figures|costs|values|cifras|precios|importes|montos)(?: are)?(?: shown| quoted| stated)? [ie]n |\([ie]n |^(?:currency|moneda):? )$/i;

/** The code of "Budget in Canadian dollars" or "(pesos mexicanos)", where that is all it says. */
function spelledOutIn(text: string, isTitle: boolean): string {
  const family = currenciesOfSign(SHARED_NAME.exec(text)?.[0] ?? '');
  const codes = family.filter((code) => {
    const [before = '', after] = text.split(currencyName(code));
    const isOfAll = OPENS_NAME.test(before) && (isTitle || !before.includes('('));
    return isOfAll && after !== undefined && /^(?:$|[).,;]| (?:and|ex|inc|unless))/.test(after);
  });
  return codes.length === 1 ? `(${codes[0]})` : '';
}

function footnotesOf({ facts, amounts }: Attempt): string[] {
  const first = (amounts.rows.at(-1) ?? Infinity) + 1;
  return facts.table.sheet.rows
    .slice(first, first + MOST_FOOTNOTES)
    .map((cells) => cells.filter(isFilled).map(textOf).join(' '));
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
  const candidates = [
    ...[...letterhead, title, total].map((text) => ({ text, words: spelledOutIn(text, true) })),
    // In a title in capitals, ALL and TOP are words.
    ...letterhead.map((text) => ({
      text,
      words: /\p{Ll}|^\S+$/u.test(text) ? text : text.toLowerCase(),
    })),
    ...[title, total].map((text) => ({ text, words: markIn(text, CLOSES_LABEL) })),
    ...footnotes.map((text) => ({ text, words: markIn(text, OF_ALL_AMOUNTS) })),
    ...footnotes.map((text) => ({ text, words: spelledOutIn(text, false) })),
  ];
  const found = candidates.flatMap(({ text, words }) => {
    const currency = !isOfOneAmount(text) && currencyIn(words, market);
    return currency ? { currency, text, isFootnote: footnotes.includes(text) } : [];
  });
  return found[0];
}

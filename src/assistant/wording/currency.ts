// Currencies and exchange rates, as they are said.

import { currenciesOfSign } from '../../text/currencies';
import { parseNumber } from '../../text/numbers';

const SIDE = /^(\D*?) ?(\d[\d.,]*)? ?(\D*)$/;

/** "euros", "€" or "EUR". "Dollars" are the project's own, where it has some. */
export function currencyNamed(words: string, own: string): string | undefined {
  const family = currenciesOfSign(words.trim().replace(/^(?:the|an?|one) /i, ''));
  return family.includes(own) ? own : family[0];
}

/** One side of a rate: "1 EUR", "$1.08", "the euro", or a bare figure in the project's currency. */
function sideOf(words: string, own: string): { count: number; currency: string } | undefined {
  const [whole, before = '', figure = '1', after = ''] = SIDE.exec(words) ?? [];
  // 1.085 is no thousand here.
  const count = /^\d+\.\d+$/.test(figure) ? Number(figure) : parseNumber(figure);
  const currency = before + after === '' ? own : currencyNamed(before + after, own);
  return whole && count !== null && currency ? { count, currency } : undefined;
}

/** What one unit of `code` costs `in` another currency, which is the project's if either is. */
export function readRate(
  left: string,
  right: string,
  own: string,
): { code: string; price: number; in: string } | undefined {
  const [a, b] = [sideOf(left, own), sideOf(right, own)];
  if (!a || !b || a.currency === b.currency || !/[^\d.,]/.test(left)) return undefined;
  const [foreign, home] = a.currency === own ? [b, a] : [a, b];
  return { code: foreign.currency, price: home.count / foreign.count, in: home.currency };
}

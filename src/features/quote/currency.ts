// Which currency a quote is in. "CAD" and "PHP" are also words of a trade.
import { groupBy } from '../../common/records';
import type { QuotedValue } from '../../research/steps/quote-value';
import { currenciesOfSign, isCurrencyCode } from '../../text/currencies';

/** `loose` may be either a currency or a word. */
type Role = 'currency' | 'name' | 'loose';

export interface Currencies {
  /** Those that it writes as currencies. */
  readonly codes: readonly string[];
  readonly looseCodes: readonly string[];
  /** The one that it names most, if any. */
  readonly currency: string | undefined;
}

const CODE = /\b[A-Z]{3}\b/g;
/** In capitals, these are words far more often than currencies. */
const WORDS = /^(?:ALL|TOP|CUP|PEN|TRY|MAD|BOB|GEL|SOS|MOP|AMD|RON)$/;
const SIGN = /[€£₹$¥]|(?<=\d ?)(?:kr|zł|Kč)(?!\p{L})|\bRs(?=\.? ?\d)/gu;
const SIGNS: Readonly<Record<string, string>> = { '€': 'EUR', '£': 'GBP', '₹': 'INR' };
/** A quote that charges the tax of the project's country, which the US has not, is in its dollars. */
const HOME_TAXES: Readonly<Record<string, RegExp>> = {
  CAD: /\b[GHQ]ST\b/,
  AUD: /\bGST\b/,
  NZD: /\bGST\b/,
  SGD: /\bGST\b/,
};
const OF_PRICES =
  'currency|pric|cost|total|amount|rate|figure|quoted|payable|billed|währung|preis|betr[aä]g|gesamt|devise|prix|montant|moneda|precio|importe';
const ANNOUNCED = new RegExp(
  String.raw`(?:${OF_PRICES})(?:\p{L}*[ \t:|(\[]+|[^\n\d]{0,30}(?:\b(?:in|en) |[(\[]))$`,
  'iu',
);
const NOUN = new RegExp(
  String.raw`^[ -](?!${OF_PRICES}|dollar|(?:per|each|for|plus|and|or|in|inc\w*|ex|exc\w*|net\w*|an?|to|unless|only|pro|je|zzgl|inkl|vat|ht|ttc)\b)\p{L}{2}`,
  'iu',
);
const AMOUNT_BEFORE = /(?:\p{Sc} ?[\d.,]+|\d[.,]\d{2,3}|\d{3}) ?$/u;
const AMOUNT_AFTER = /^ ?(?:\p{Sc} ?\d|\d{3}|\d+[.,]\d\d)/u;
const AROUND = 48;

function roleAt(text: string, at: number): Role {
  const before = text.slice(Math.max(0, at - AROUND), at);
  const after = text.slice(at + 3, at + AROUND);
  if (AMOUNT_BEFORE.test(before) || AMOUNT_AFTER.test(after)) return 'currency';
  const number = /^ ?\d[\d.,]*/.exec(after)?.[0] ?? '';
  const opensName = NOUN.test(after.slice(number.length));
  // "2 CAD drawings" and "PHP 8 upgrade", beside "50 EUR" and "EUR 50".
  if (number || /\d ?$/.test(before)) return opensName ? 'loose' : 'currency';
  const followsIn = /\b(?:in|en) $/i.test(before);
  if (opensName && !followsIn) return 'name';
  return ANNOUNCED.test(before) ? 'currency' : 'loose';
}

function commonest(items: readonly string[]): string | undefined {
  const groups = [...groupBy(items, (item) => item).values()];
  return groups.sort((a, b) => b.length - a.length)[0]?.[0];
}

export function currenciesIn(text: string, projectCurrency: string): Currencies {
  const written: Record<Role, string[]> = { currency: [], name: [], loose: [] };
  for (const { 0: code, index } of text.matchAll(CODE)) {
    if (isCurrencyCode(code) && !WORDS.test(code)) written[roleAt(text, index)].push(code);
  }
  const isDollar = (code: string): boolean => currenciesOfSign('$').includes(code);
  const isAtHome = HOME_TAXES[projectCurrency]?.test(text) && !written.currency.some(isDollar);
  const codes = [...new Set(written.currency)];
  const signed = (text.match(SIGN) ?? []).flatMap((sign) => {
    const family = currenciesOfSign(sign);
    const named = [...codes, projectCurrency].find((code) => family.includes(code));
    return SIGNS[sign] ?? named ?? family[0] ?? [];
  });
  return {
    codes: isAtHome ? [...codes, projectCurrency] : codes,
    looseCodes: codes.length > 0 ? [] : [...new Set(written.loose)],
    currency: commonest([...written.currency, ...signed]),
  };
}

/** Of the same length, with nothing in a name that a reader of prices could take for a currency. */
export const withoutCodesInNames = (text: string): string =>
  text.replace(CODE, (code, at: number) =>
    isCurrencyCode(code) && roleAt(text, at) === 'name' ? 'Xxx' : code,
  );

/** `written` is the price as it stands, and `taken` the currency that it was read in. */
export function currencyDoubt(
  { looseCodes, currency }: Currencies,
  written: string,
  taken: string,
): string | undefined {
  const sign = /\p{Sc}/u.exec(written)?.[0];
  const couldBe = (code: string): boolean =>
    sign ? currenciesOfSign(sign).includes(code) : !currency;
  const rival = looseCodes.find((code) => code !== taken && couldBe(code));
  return rival && `The quote also writes “${rival}”. This was taken as ${taken}.`;
}

/** A sign means one thing throughout a quote, so a doubt about it in one price is one in all. */
export function signDoubtAmong(
  values: readonly QuotedValue[],
): (found: QuotedValue) => string | undefined {
  const { sign, doubt } = values.find(({ unsureSign }) => unsureSign)?.unsureSign ?? {};
  return ({ quotation: { quote, marked } }) => {
    const written = quote.slice(marked?.start, marked?.end);
    const isBare = sign && written.includes(sign) && !/[A-Z]\$|[A-Z]{3}/.test(written);
    return isBare ? doubt : undefined;
  };
}

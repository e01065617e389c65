import type { Sentence } from '../../evidence/numbered';
import { currenciesOfSign, currencyOfMarket } from '../../text/currencies';
import { currencyName, inCountryOf } from '../../text/currency-names';
import { type NumberedAnswer, withTitles } from './numbered-answer';
import type { PlanContext } from './plan-context';

type Market = Pick<PlanContext, 'marketCurrency'>;

/** Country endings that anyone uses. */
const ANYBODYS = new Set(['co', 'tv', 'ws', 'cc', 'io', 'ai', 'me', 'fm']);
/** Without a sign to the contrary, these mean the US dollar and the British pound. */
const HAS_USUAL_MEANING = /^(?:[$£]|dollars?|pounds?)$/i;

const NAMES_MONEY = /\b(?:dollar|dólar|peso|pound|kron|yen|yuan|rupee)/i;

function currencyOfSite(domain: string): string[] {
  const ending = /\.([a-z]{2})$/.exec(domain)?.[1];
  const currency = ending && !ANYBODYS.has(ending) && currencyOfMarket(ending.replace('uk', 'gb'));
  return currency ? [currency] : [];
}

/** "shop.com/au/…" and "shop.com/en-au/…" are that country's pages. */
function currencyOfPath(url: string): string | undefined {
  const country = /^https?:\/\/[^/]+\/(?:[a-z]{2}[-_])?([a-z]{2})\//i.exec(url)?.[1];
  return (country && currencyOfMarket(country.toLowerCase())) || undefined;
}

/** A town in the sentence is no sign: a model may only repeat it from the question. */
const isOfMarket = ({ sources }: Sentence, { marketCurrency }: Market): boolean =>
  sources.some(({ url }) => currencyOfPath(url) === marketCurrency);

/** What a bare "$" or "kr" in a sentence stands for, and why that is in doubt if it is. */
export function currencyOfSign(
  sign: string,
  sentence: Sentence,
  numbered: NumberedAnswer,
  market: Market,
): { currency: string; doubt?: string } {
  const { marketCurrency } = market;
  const family = currenciesOfSign(sign);
  const [usual = marketCurrency] = family;
  const codesIn = (text: string): string[] => [
    ...(text.match(/\b[A-Z]{3}\b/g) ?? []).filter((code) => family.includes(code)),
    ...(NAMES_MONEY.test(text) ? family.filter((code) => currencyName(code).test(text)) : []),
  ];
  const countries = /\b[IiEe]n \p{Lu}/u.test(sentence.text)
    ? family.filter((code) => inCountryOf(code).test(sentence.text))
    : [];
  // A code beside another amount may be a conversion, as in "$5,000 (3,600 USD)".
  const declaredIn = (text: string): Set<string> =>
    new Set(codesIn(text.replace(/\d ?[A-Z]{3}|[A-Z]{3} ?\W?\d/g, '')));
  const declared = declaredIn(withTitles(sentence));
  if (declared.size === 1) return { currency: [...declared][0] ?? usual };

  const hints = [
    ...(/\d pesos?\b/.test(sentence.text) && countries.length === 0 ? ['MXN'] : countries),
    ...declaredIn(numbered.answer.text),
    marketCurrency,
    ...(isOfMarket(sentence, market) ? [marketCurrency] : []),
    ...new Set(sentence.sources.flatMap(({ domain }) => currencyOfSite(domain))),
    ...new Set(codesIn(numbered.answer.text)),
  ].filter((currency) => family.includes(currency));
  const [likeliest = usual, ...rivals] = new Set(hints);
  const isUsual = likeliest === usual && (hints.length > 0 || HAS_USUAL_MEANING.test(sign));
  if (rivals.length === 0 && (isUsual || hints.length > 1)) return { currency: likeliest };
  const candidates = [...new Set([likeliest, ...rivals, ...family])].slice(0, 2);
  const doubt = `“${sign}” could be ${candidates.join(' or ')} here. It was read as ${likeliest}.`;
  return { currency: likeliest, doubt };
}

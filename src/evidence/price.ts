import { type Amount, findAmounts, type PriceOptions } from './amounts';
import { withNumberWordsAsDigits } from './number-words';
import { anyOf, foldSigns, isLetter, matchAt, words } from './text';
import { MEASURES, TIME_UNITS } from './units';

export { currencyOfMarket } from './currencies';
export type { PriceOptions };

export interface Price {
  readonly amount: number;
  /** ISO 4217, or null for a bare number. */
  readonly currency: string | null;
  /** The unit of a rate, such as "user/mo" or "day". */
  readonly per?: string;
}

export interface FoundPrice extends Price {
  readonly currency: string;
  /** Set when the currency is a guess from a sign that several share, such as a bare "$". */
  readonly sign?: string;
  readonly start: number;
  readonly end: number;
}

const label = (list: string): RegExp =>
  new RegExp(`${anyOf(words(list))}(?: (?:price|of|at|up to|de|von))?[\\s:.*(~-]{0,4}$`, 'i');
const trailer = (list: string): RegExp => new RegExp(`^[\\s(]{0,2}${anyOf(words(list))}`, 'i');

const CURRENT = label(`now sale deal only today current our_price you_pay
  marked_down_to reduced_to jetzt nur maintenant ahora
  agora por ora nu teraz 特価 セール 现价 税込`);
const FORMER = label(`was were rrp msrp srp mrp m.r.p list reg regular regularly original originally
  normally usually previously old before typical compare instead down_from reduced_from up_from
  rose_from increased_from dropped_from fell_from formerly previously_cost previously_priced
  used_to_be used_to_cost statt uvp
  vorher war avant au_lieu antes era pvp prima invece_di anziché ~~ 通常価格 定価 参考価格 原价`);
const EXTRA = label(`save saving savings discount coupon rebate shipping delivery postage deposit
  orders_over spare sparen ersparnis rabatt versand économisez ahorra ahorras economize risparmi 送料`);
const FORMER_AFTER = trailer('rrp msrp list_price uvp');
const EXTRA_AFTER = trailer(`off discount coupon rebate savings cashback shipping delivery postage
  deposit rabatt versand versandkosten de_descuento de_réduction de_envío 引き`);
const PRICE_LABEL = label(`price prices priced cost costs total budget from about around approx
  approximately roughly ca est estimated only now was preis ab prix precio desde preço prezzo prijs
  pris cena цена от 価格 价格 가격`);
const UNIT_AFTER = new RegExp(
  `[ -]?(?:"|${anyOf([...MEASURES.keys(), ...TIME_UNITS.keys(), ...words('stars out_of x')])})`,
  'iy',
);
const FREE_WORDS = anyOf(
  words(`free free_of_charge no_charge no_cost gratis grátis gratuit gratuito kostenlos бесплатно
    無料 免费 무료`),
);
const FREE = new RegExp(`^(?:price: ?)?${FREE_WORDS}(?:[.!]| forever| plan| \\(.*\\))?$`, 'i');
const SALE_GAP = /^(?:[\s|/→>*()-]*| to )$/;
const DISCOUNT = /(?:save )?\d{1,2} ?%(?: off)?/i;
const SMALL_COINS = /^(\d{1,2}(?:\.\d+)?) ?(p|pence|¢|cents?)(?![a-z])/i;
const SPACED_CENTS = /^(\d+) ([€$£]) (\d\d)$/;
const LABEL_REACH = 32;
const UNLABELLED = 2;

function isNegative(text: string, { start, end, numeral }: Amount): boolean {
  if (start < numeral.start && text[numeral.start - 1] === '-') return true;
  if (text[start - 1] === '-') return /^[\s(:]?$/.test(text[start - 2] ?? '');
  return start === 1 && end === text.length - 1 && text[0] === '(' && text[end] === ')';
}

function priceOf(text: string, amount: Amount): Price {
  const { value, mark, per } = amount;
  return {
    amount: value && isNegative(text, amount) ? -value : value,
    currency: mark?.currency ?? null,
    ...(per && { per }),
  };
}

/** "R 1,299.00" is money; "AMD 7800" and "10 ft" are only if the market or the bare text says so. */
function isMoney(text: string, amount: Amount, options: PriceOptions): boolean {
  if (!amount.mark?.doubtful) return amount.mark !== null;
  if (amount.mark.currency === options.defaultCurrency) return true;
  if (/\dft|\sft/.test(text.slice(amount.start, amount.end))) return false;
  return /\D/.test(amount.numeral.digits) || amount.end - amount.start === text.length;
}

function isBarePrice(text: string, { start, end, numeral, mark }: Amount, high?: Amount): boolean {
  const last = high?.end ?? end;
  if (mark || isLetter(text[start - 1]) || isLetter(text[last])) return false;
  if (matchAt(UNIT_AFTER, text, last) || /^[-/:]\d/.test(text.slice(last, last + 2))) return false;
  const before = text.slice(Math.max(0, start - LABEL_REACH), start);
  if (PRICE_LABEL.test(before) || /[.,]\d\d$/.test(numeral.digits)) return true;
  const alone = start < LABEL_REACH && text.length - last < LABEL_REACH;
  return alone && !/[\p{L}\d#]/u.test(before + text.slice(last));
}

/** How surely an amount is what the buyer pays: 3 said so, 2 unlabelled, 1 former, 0 an extra. */
function standing(text: string, amount: Amount, previous?: Amount, next?: Amount): number {
  const from = Math.max(previous?.end ?? 0, amount.start - LABEL_REACH);
  const before = text.slice(from, amount.start);
  const after = text.slice(amount.end, Math.min(next?.start ?? text.length, amount.end + 40));
  // A word between two amounts labels one of them: "$5 off $30", but "$30 shipping: $5".
  const labelsNext = next !== undefined && (EXTRA.test(after) || FORMER.test(after));
  const labelsThis = !labelsNext || /\+\s?$/.test(before);
  const freeExtra = /free (?:shipping|delivery)\W*$/i.test(before);
  if ((EXTRA.test(before) && !freeExtra) || (labelsThis && EXTRA_AFTER.test(after))) return 0;
  const closesStrike = previous !== undefined && before.startsWith('~~');
  if (FORMER.test(closesStrike ? before.slice(2) : before)) return 1;
  if (labelsThis && FORMER_AFTER.test(after)) return 1;
  return CURRENT.test(before) ? 3 : UNLABELLED;
}

/** Two prices with nothing but signs between them are a sale price and an old one. */
function isSalePair(text: string, first: Amount, second: Amount): boolean {
  const alike = first.mark?.currency === second.mark?.currency && first.per === second.per;
  const gap = text.slice(first.end, second.start);
  return alike && !isNegative(text, second) && SALE_GAP.test(gap.replace(DISCOUNT, ''));
}

function choose(text: string, candidates: readonly Amount[]): Amount | undefined {
  const standings = candidates.map((amount, index) =>
    standing(text, amount, candidates[index - 1], candidates[index + 1]),
  );
  const best = standings.reduce((a, b) => Math.max(a, b), 1);
  const [first, second] = candidates.filter((_, index) => standings[index] === best);
  if (!first || !second || !isSalePair(text, first, second)) return first;
  return second.value < first.value ? second : first;
}

/** Rewrites what only a whole price tag can mean: "50p", "99¢", "19 € 99". */
function inMainUnit(tag: string): string {
  return tag
    .replace(SPACED_CENTS, '$1.$3 $2')
    .replace(SMALL_COINS, (_, count: string, coin: string) => {
      const sign = coin.toLowerCase().startsWith('p') ? '£' : '$';
      return `${sign}${(Number(count) / 100).toFixed(4)}`;
    });
}

/** As `parsePrice`, and tells whether the price is only the low end of a range. */
export function readPrice(
  text: string,
  options: PriceOptions = {},
): { price: Price; isRange: boolean } | null {
  const folded = inMainUnit(foldSigns(text).trim());
  if (FREE.test(folded)) return { price: { amount: 0, currency: null }, isRange: false };
  const amounts = findAmounts(folded, options);
  const money = amounts.filter((amount) => isMoney(folded, amount, options));
  const isBare = (amount: Amount, index: number): boolean =>
    isBarePrice(folded, amount, amount.opensRange ? amounts[index + 1] : undefined);
  const chosen = choose(folded, money.length > 0 ? money : amounts.filter(isBare));
  return chosen ? { price: priceOf(folded, chosen), isRange: chosen.opensRange } : null;
}

/** The price that a buyer would pay: the sale price beside an old one, the low end of a range. */
export function parsePrice(text: string, options: PriceOptions = {}): Price | null {
  const inDigits = readPrice(text, options);
  if (inDigits) return inDigits.price;
  const inWords = readPrice(withNumberWordsAsDigits(text), options);
  return inWords?.price.currency ? inWords.price : null;
}

function moneyIn(folded: string, options: PriceOptions): Amount[] {
  return findAmounts(folded, options).filter((amount) => isMoney(folded, amount, options));
}

function located(folded: string, amount: Amount): FoundPrice {
  const { start, end, mark } = amount;
  const guess = mark?.shared ? { sign: folded.slice(mark.start, mark.end) } : {};
  return { ...priceOf(folded, amount), currency: mark?.currency ?? '', ...guess, start, end };
}

/** Every amount that carries a currency, with its offsets. Both ends of a range count. */
export function findPrices(text: string, options: PriceOptions = {}): FoundPrice[] {
  const folded = foldSigns(text);
  return moneyIn(folded, options).map((amount) => located(folded, amount));
}

/** As `findPrices`, without old prices, savings and delivery charges, unless there is no other. */
export function pricesToPay(
  text: string,
  options: PriceOptions = {},
): (FoundPrice & Pick<Amount, 'opensRange'>)[] {
  const folded = foldSigns(text);
  const all = moneyIn(folded, options);
  const current = all.filter((amount, index) => {
    const [previous, next] = [all[index - 1], all[index + 1]];
    const isStruckOut =
      next !== undefined && next.value < amount.value && isSalePair(folded, amount, next);
    return !isStruckOut && standing(folded, amount, previous, next) >= UNLABELLED;
  });
  return (current.length > 0 ? current : all).map((amount) => ({
    ...located(folded, amount),
    opensRange: amount.opensRange,
  }));
}

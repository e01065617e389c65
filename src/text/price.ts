import { oneLine } from '../common/text';
import { type Amount, findAmounts, type PriceOptions } from './amounts';
import { isBarePrice, isPriceOfTag, LABEL_REACH } from './bare-prices';
import { withCurrencyCodes } from './local-signs';
import { withNumberWordsAsDigits } from './number-words';
import { foldSigns, matchAt } from './patterns';
import {
  BEFORE_TAX,
  CURRENT,
  EXTRA,
  EXTRA_AFTER,
  FORMER,
  FORMER_AFTER,
  FREE_WORDS,
  NAMES_PRICE,
  PRICE_NOTE,
} from './price-labels';
import { mendedTag } from './tags';

export interface Price {
  readonly amount: number;
  /** ISO 4217, or null for a bare number. */
  readonly currency: string | null;
  /** The unit of a rate, such as "user/mo" or "day". */
  readonly per?: string;
}

interface FoundPrice extends Price {
  readonly currency: string;
  /** Set when the currency is a guess from a sign that several share, such as a bare "$". */
  readonly sign?: string;
  readonly start: number;
  readonly end: number;
}

const FREE = new RegExp(`^(?:price: ?)?${FREE_WORDS}(?:[.!]| forever| plan| \\(.*\\))?$`, 'i');
const SALE_GAP = /^(?:[\s|/→>*()-]*(?<!\()| to )$/;
const DISCOUNT = /(?:save )?\d{1,2} ?%(?: off)?/i;
const PENCE =
  /(?<=^|(?:[Oo]nly|[Nn]ow|[Jj]ust|[Ff]rom|:) )(\d{1,2}(?:\.\d+)?)(?:p| p$| ?(c|[Cc]ent))(?![a-zA-Z])/;
const INSTALMENTS = /\d ?x (?:de |sem juros de )?$/i;
/** As ledgers write it. Without cents, a dash is a flourish ("¥1,980-") or opens a range. */
const TRAILING_MINUS =
  /(?<=[.,]\d\d(?: ?\p{Sc}| [A-Z]{3})?)-(?=$|[.,;)]| (?!to |and |or )\p{Ll})/uy;
const MINUS_BEFORE_SIGN = /(?<=[.,]\d\d)- /y;
const UNLABELLED = 2;
/** A longer text is prose, in which "84. 50" may be two numbers. */
const LONGEST_TAG = 160;

interface PriceReading {
  readonly price: Price;
  /** Whether the price is only one end of a range. */
  readonly isRange: boolean;
}

function isNegative(text: string, { start, end, numeral }: Amount): boolean {
  if (start < numeral.start && text[numeral.start - 1] === '-') return true;
  if (text[start - 1] === '-') return /^[\s(:]?$/.test(text[start - 2] ?? '');
  if (matchAt(TRAILING_MINUS, text, end)) return true;
  if (end > numeral.end && matchAt(MINUS_BEFORE_SIGN, text, numeral.end)) return true;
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
  if (/\D/.test(amount.numeral.digits) || amount.end - amount.start === text.length) return true;
  const isRand = amount.mark.currency === 'ZAR' && text.length <= LABEL_REACH;
  return isRand && (NAMES_PRICE.test(text) || PRICE_NOTE.test(text));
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
  const isNet = BEFORE_TAX.test(text.slice(second.end, second.end + LABEL_REACH));
  return alike && !isNet && !isNegative(text, second) && SALE_GAP.test(gap.replace(DISCOUNT, ''));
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

/** Leaves out a price by weight in brackets and an instalment, if the tag has another price. */
function withoutAsides(tag: string, amounts: readonly Amount[]): readonly Amount[] {
  const main = amounts.filter(({ start, per }) => {
    const before = tag.slice(Math.max(0, start - LABEL_REACH), start);
    return !(per && before.endsWith('(')) && !INSTALMENTS.test(before);
  });
  return main.length > 0 ? main : amounts;
}

function readFolded(
  folded: string,
  options: PriceOptions,
  isBare: typeof isBarePrice = isBarePrice,
): PriceReading | null {
  // Only in a whole tag is "50p" sure to be money.
  const tag = folded.replace(PENCE, (_, count, cent) => `${count} ${cent ? 'cents' : 'pence'}`);
  if (FREE.test(tag)) return { price: { amount: 0, currency: null }, isRange: false };
  const amounts = findAmounts(tag, options);
  const money = amounts.filter((amount) => isMoney(tag, amount, options));
  const isPrice = (low: Amount, index: number): boolean =>
    isBare(tag, low, (low.opensRange && amounts[index + 1]) || low);
  const candidates = money.length > 0 ? withoutAsides(tag, money) : amounts.filter(isPrice);
  const chosen = choose(tag, candidates);
  if (!chosen) return null;
  const closesRange = amounts[amounts.indexOf(chosen) - 1]?.opensRange ?? false;
  return { price: priceOf(tag, chosen), isRange: chosen.opensRange || closesRange };
}

/** Reads a typed or imported amount. Unlike `parsePrice`, it guesses at no unknown word. */
export function readPrice(text: string, options: PriceOptions = {}): PriceReading | null {
  const folded = foldSigns(text).trim();
  const tag = text.length <= LONGEST_TAG ? mendedTag(text) : folded;
  const mended = tag === folded ? null : readFolded(tag, options);
  if (mended?.price.currency) return mended;
  return readFolded(folded.replace(/^([\d.,]{0,30}\d)-$/, '-$1'), options);
}

function readTag(text: string, options: PriceOptions): PriceReading | null {
  const tag = mendedTag(text);
  const coded = oneLine(withCurrencyCodes(tag));
  return readFolded(coded, options) ?? readFolded(tag, options, isPriceOfTag);
}

/** The price that a buyer would pay: the sale price beside an old one, the low end of a range. */
export function parsePrice(text: string, options: PriceOptions = {}): Price | null {
  const line = oneLine(text);
  const inDigits = line.length <= LONGEST_TAG ? readTag(line, options) : readPrice(text, options);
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
      next !== undefined &&
      !amount.opensRange &&
      next.value < amount.value &&
      isSalePair(folded, amount, next);
    return !isStruckOut && standing(folded, amount, previous, next) >= UNLABELLED;
  });
  return (current.length > 0 ? current : all).map((amount) => ({
    ...located(folded, amount),
    opensRange: amount.opensRange,
  }));
}

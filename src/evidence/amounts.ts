import { type CurrencyMark, markAfter, markBefore, THREE_DECIMALS } from './currencies';
import { type Decimal, findNumerals, type Numeral, numeralValue } from './numbers';
import { anyOf, isLetter, matchAt, words } from './text';
import { rateOf } from './units';

export interface PriceOptions {
  /** Settles signs that currencies share, such as $, kr and ¥. */
  readonly defaultCurrency?: string;
  /** Settles "1.250" and "1,250". */
  readonly decimal?: Decimal;
}

/** A number in running text, with the currency and rate that are written beside it. */
export interface Amount {
  readonly start: number;
  readonly end: number;
  readonly numeral: Numeral;
  /** Never negative: a sign is left to the reader of the context. */
  readonly value: number;
  readonly mark: CurrencyMark | null;
  readonly per?: string;
  /** Whether this is the low end of a range that the next amount closes. */
  readonly opensRange: boolean;
}

type Marked = Omit<Amount, 'value' | 'opensRange'> & { readonly cents: number };

const NO_CENTS = /[.,](?:--?|[–—])(?!\d)|\/-/y;
const CENTS = /\d\d(?![\d.,]?\d| ?%)/y;
const CONNECTOR = /\s?(?:de |di |d'|of )/y;
const WORD_AHEAD = /\s?[\p{L}%]/uy;
const RANGE_WORDS = anyOf(words('- – — ~ 〜 to bis à a al até tot till до から 至 到'));
const RANGE_JOIN = new RegExp(`^\\s?${RANGE_WORDS}\\s?$`, 'i');
const BETWEEN = /(?<=\b(?:between|zwischen|entre|tra) )/iy;

const hasSeparator = ({ digits }: Numeral): boolean => /\D/.test(digits);

/** In "RTX 4060 $899" the sign stands between two numbers and belongs to the second. */
function belongsToNext(text: string, own: Numeral, mark: CurrencyMark, next?: Numeral): boolean {
  if (!next || markBefore(text, next.start, own.end)?.end !== mark.end) return false;
  if (mark.start === own.end) return false;
  if (markAfter(text, next.end) && mark.end < next.start) return false;
  if (mark.end === next.start) return !(hasSeparator(own) && markAfter(text, next.end));
  return !hasSeparator(own) && (hasSeparator(next) || !matchAt(WORD_AHEAD, text, next.end));
}

function prefixOf(text: string, at: number, floor: number, market?: string): CurrencyMark | null {
  const mark = markBefore(text, text[at - 1] === '-' ? at - 1 : at, floor, market);
  if (!mark?.shared) return mark && text[at - 1] === '-' && mark.end === at - 1 ? null : mark;
  const code = markBefore(text, mark.start, floor, market);
  return code && !code.shared && !code.doubtful ? { ...code, end: mark.end } : mark;
}

function suffixOf(
  text: string,
  numeral: Numeral,
  at: number,
  market?: string,
): CurrencyMark | null {
  const connector = numeral.scale > 1 ? (matchAt(CONNECTOR, text, at)?.[0].length ?? 0) : 0;
  const mark = markAfter(text, at + connector, market);
  const code = mark?.shared ? markAfter(text, mark.end, market) : null;
  return mark && code && !code.shared && !code.doubtful ? { ...code, start: mark.start } : mark;
}

function marked(
  text: string,
  numeral: Numeral,
  next: Numeral | undefined,
  floor: number,
  market?: string,
): Marked {
  let mark = prefixOf(text, numeral.start, floor, market);
  const start = mark?.start ?? numeral.start;
  let end = numeral.end + (matchAt(NO_CENTS, text, numeral.end)?.[0].length ?? 0);
  let cents = 0;
  const suffix = suffixOf(text, numeral, end, market);
  if (suffix && !belongsToNext(text, numeral, suffix, next)) {
    const refines =
      mark?.shared && !suffix.shared && !suffix.doubtful && isLetter(text[suffix.start]);
    const startsNext = mark && !refines && suffix.end === next?.start;
    if (!mark || refines || mark.doubtful) mark = suffix;
    if (mark.currency === suffix.currency && !startsNext) end = suffix.end;
    if (mark === suffix && suffix.start === numeral.end && /^[€$£]$/.test(text[end - 1] ?? '')) {
      const digits = /[.,]\d\d$/.test(numeral.digits) ? '' : (matchAt(CENTS, text, end)?.[0] ?? '');
      cents = Number(digits);
      end += digits.length;
    }
  }
  return { start, numeral, mark, cents, ...rateOf(text, start, end) };
}

/** Shops seldom give three decimals, so "1.250" is a thousand and more unless context says not. */
function likelyDecimal({ numeral, mark, per }: Marked): Decimal {
  const currency = mark?.currency ?? '';
  if (THREE_DECIMALS.has(currency)) return currency === 'TND' ? ',' : '.';
  if (numeral.scale > 1 || (per && (currency === 'USD' || currency === 'GBP'))) return '.';
  return numeral.digits.includes('.') ? ',' : '.';
}

function isRange(text: string, low: Amount, high: Amount): boolean {
  if (low.mark && high.mark && !high.mark.shared && !low.mark.shared) {
    if (low.mark.currency !== high.mark.currency) return false;
  }
  const gap = text.slice(low.end, high.start);
  if (/^ (?:and|und|et|y|e) $/.test(gap)) return matchAt(BETWEEN, text, low.start) !== null;
  // "RTX 4060 - $899": a sign in front of the second number only does not make a range.
  if (!low.mark && high.start < high.numeral.start) return false;
  return RANGE_JOIN.test(gap) && !isLetter(text[low.start - 1]);
}

/** The ends of "$2–3 million a year" share their currency, magnitude and rate. */
function joinRange(low: Amount, high: Amount): [Amount, Amount] {
  const scaled = Number((low.value * high.numeral.scale).toPrecision(15));
  const value = low.numeral.scale === 1 && scaled <= high.value ? scaled : low.value;
  if (value > high.value) return [low, high];
  const mark = low.mark && !low.mark.shared ? low.mark : (high.mark ?? low.mark);
  const per = high.per ?? low.per;
  return [
    { ...low, value, mark, per, opensRange: true },
    { ...high, mark, per },
  ];
}

/** Every well-formed number in a text that has been through `foldSigns`, in order. */
export function findAmounts(text: string, options: PriceOptions = {}): Amount[] {
  const amounts: Amount[] = [];
  const numerals = findNumerals(text);
  let floor = 0;
  for (const [index, numeral] of numerals.entries()) {
    if (numeral.start < floor) continue;
    const found = marked(text, numeral, numerals[index + 1], floor, options.defaultCurrency);
    const value = numeralValue(numeral, options.decimal ?? likelyDecimal(found));
    floor = found.end;
    if (value === null) continue;
    const { cents, ...place } = found;
    const withCents = cents ? Math.round(value * 100 + cents) / 100 : value;
    const amount = { ...place, value: withCents, opensRange: false };
    const previous = amounts.at(-1);
    if (previous && isRange(text, previous, amount)) {
      amounts.splice(-1, 1, ...joinRange(previous, amount));
    } else amounts.push(amount);
  }
  return amounts;
}

import { type CurrencyMark, markAfter, markBefore, THREE_DECIMALS } from './currencies';
import { type Decimal, findNumerals, type Numeral, numeralValue } from './numbers';
import { anyOf, isLetter, matchAt, words } from './patterns';
import { isMeasured, rateOf } from './units';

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
  /** Whether this is the first end of a range that the next amount closes. */
  readonly opensRange: boolean;
}

type Marked = Omit<Amount, 'value' | 'opensRange'> & { readonly cents: number };

/** Also the minus of "400.00- EUR", which a currency that follows must reach across. */
const NO_CENTS = /[.,](?:--?|[–—])(?!\d)|\/[-=]|(?<=[.,]\d\d)-(?= (?:\p{Sc}|[A-Z]{3}\b)(?! ?\d))/uy;
const CENTS = /\d\d(?![\d.,]?\d| ?%)/y;
const CONNECTOR = /\s?(?:de |di |d'|of )/y;
/** Also lines of a screen, degrees, carats and a singer. */
const UNSURE_COIN = /^(?:[pPcC]|[cC][tT]|Cent)$/;
const EACH = / (?:each|apiece)\b/y;
const COINS_AFTER =
  /(?: and)? (\d\d?) ?(?:cents?|pence|paise|коп\.?|к\.|gr|groszy|bani|øre|öre|kuruş)(?!\p{L})/uy;
const WORD_AHEAD = /\s?[\p{L}%]/uy;
const RANGE_WORDS = anyOf(
  words('- – — ~ 〜 to bis à a al até tot till up_to through до から 至 到'),
);
const ABOUT = `(?:${anyOf(words('about around roughly approximately approx. ca. etwa rund environ'))} )?`;
const RANGE_JOIN = new RegExp(`^\\s?${RANGE_WORDS}\\s?${ABOUT}$`, 'i');
const AND = new RegExp(`^ (?:and|und|et|y|e|en|&) ${ABOUT}$`);
const BETWEEN = new RegExp(`(?<=\\b((?:between|zwischen|entre|tra|tussen) ${ABOUT}))`, 'iy');

/** Where the "between" stands that leads to a number, or else the number itself. */
export function startWithBetween(text: string, start: number): number {
  return start - (matchAt(BETWEEN, text, start)?.[1]?.length ?? 0);
}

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

function isCoin(text: string, numeral: Numeral, { start, end }: CurrencyMark): boolean {
  if (numeral.scale > 1 || isLetter(text[numeral.start - 1])) return false;
  const sign = text.slice(start, end);
  if (!UNSURE_COIN.test(sign)) return true;
  const { per } = rateOf(text, start, end);
  if (sign === 'p' && numeral.digits.length <= 2 && matchAt(EACH, text, end)) return true;
  if (per === undefined || sign === 'C') return false;
  // "c/IVA" is "with VAT", "12 ct/box" a count, and "1080p/24fps" a picture.
  const isSpelledOut =
    /^(?:p|Cent)$/.test(sign) && text[end] === ' ' && !/^\d{3}/.test(numeral.digits);
  return isSpelledOut || isMeasured(per);
}

function suffixOf(
  text: string,
  numeral: Numeral,
  at: number,
  market?: string,
): CurrencyMark | null {
  const connector = numeral.scale > 1 ? (matchAt(CONNECTOR, text, at)?.[0].length ?? 0) : 0;
  const mark = markAfter(text, at + connector, market);
  if (mark && mark.scale < 1) return isCoin(text, numeral, mark) ? mark : null;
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
  if (suffix && suffix.scale < 1 && mark && !mark.doubtful) {
    // After its sign an amount is in no coin: "£4.50p" says it twice, and "£45 p/day" says "per".
    if (text[suffix.end] !== '/') end = suffix.end;
  } else if (suffix && !belongsToNext(text, numeral, suffix, next)) {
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
  const coins = mark && !/[.,]\d\d?$/.test(numeral.digits) ? matchAt(COINS_AFTER, text, end) : null;
  if (coins && mark?.scale === 1) [cents, end] = [Number(coins[1]), end + coins[0].length];
  const scaled = { ...numeral, scale: numeral.scale * (mark?.scale ?? 1) };
  return { start, numeral: scaled, mark, cents, ...rateOf(text, start, end) };
}

/** Shops seldom give three decimals, so "1.250" is a thousand and more unless context says not. */
function likelyDecimal({ numeral, mark, per }: Marked): Decimal {
  const currency = mark?.currency ?? '';
  if (THREE_DECIMALS.has(currency)) return currency === 'TND' ? ',' : '.';
  if (numeral.decimal) return numeral.decimal;
  if (numeral.scale < 1 || (per && (currency === 'USD' || currency === 'GBP'))) return '.';
  return numeral.digits.includes('.') ? ',' : '.';
}

function isRange(text: string, low: Amount, high: Amount): boolean {
  if (low.mark && high.mark && !high.mark.shared && !low.mark.shared) {
    if (low.mark.currency !== high.mark.currency) return false;
  }
  const gap = text.slice(low.end, high.start);
  if (AND.test(gap)) return matchAt(BETWEEN, text, low.start) !== null;
  // "RTX 4060 - $899": a sign in front of the second number only does not make a range.
  if (!low.mark && high.start < high.numeral.start) return false;
  return RANGE_JOIN.test(gap) && !isLetter(text[low.start - 1]);
}

/** "8-6 lakh" falls, but "500–2k" rises from 500, and "Model 3 - 2.5 lakh" is no range. */
function sharesScale(text: string, low: Amount, high: Amount): boolean {
  const { scale } = high.numeral;
  if (low.numeral.scale !== 1 || scale === 1 || (scale < 1 && low.mark)) return false;
  const ratio = (low.value * scale) / high.value;
  if (ratio <= 1) return true;
  const isTight = /^(?:[-–—~]| to )$/.test(text.slice(low.end, high.start));
  return ratio < 10 && isTight && !low.per;
}

/** The ends of "$2–3 million a year" share their currency, magnitude and rate. */
function joinRange(text: string, low: Amount, high: Amount): [Amount, Amount] {
  const isScaled = sharesScale(text, low, high);
  const value = isScaled ? Number((low.value * high.numeral.scale).toPrecision(15)) : low.value;
  const falls = value > high.value;
  const isFarBelow = !low.mark && high.numeral.scale > 1 && value * 1000 < high.value;
  if (!isScaled && (falls || isFarBelow)) return [low, high];
  const mark = low.mark && !low.mark.shared ? low.mark : (high.mark ?? low.mark);
  const per = high.per ?? low.per;
  // "From $8 to $6 million" is a change of price.
  const opensRange = !falls || high.start === low.end + 1;
  return [
    { ...low, value, mark, per, opensRange },
    { ...high, mark, per },
  ];
}

function amountsIn(text: string, options: PriceOptions): Amount[] {
  const amounts: Amount[] = [];
  const numerals = findNumerals(text);
  let floor = 0;
  for (const [index, numeral] of numerals.entries()) {
    if (numeral.start < floor) continue;
    const found = marked(text, numeral, numerals[index + 1], floor, options.defaultCurrency);
    const value = numeralValue(found.numeral, options.decimal ?? likelyDecimal(found));
    floor = found.end;
    if (value === null) continue;
    const { cents, ...place } = found;
    const withCents = cents ? Math.round(value * 100 + cents) / 100 : value;
    const amount = { ...place, value: withCents, opensRange: false };
    const previous = amounts.at(-1);
    if (previous && isRange(text, previous, amount)) {
      amounts.splice(-1, 1, ...joinRange(text, previous, amount));
    } else amounts.push(amount);
  }
  return amounts;
}

/** Each check of a value reads its sentence again, which is slow where that is a long list. */
const longTexts = new Map<string, readonly Amount[]>();
const KEPT = { from: 1000, to: 50_000, most: 8 };

/** Every well-formed number in a text that has been through `foldSigns`, in order. */
export function findAmounts(text: string, options: PriceOptions = {}): Amount[] {
  if (text.length < KEPT.from || text.length > KEPT.to) return amountsIn(text, options);
  const key = `${options.defaultCurrency} ${options.decimal} ${text}`;
  const amounts = longTexts.get(key) ?? amountsIn(text, options);
  if (longTexts.size >= KEPT.most && !longTexts.has(key)) longTexts.clear();
  longTexts.set(key, amounts);
  return [...amounts];
}

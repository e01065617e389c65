import { type CurrencyMark, markAfter } from '../text/currencies';
import { findNumerals } from '../text/numbers';
import { anyOf, foldSigns, isLetter, words } from '../text/patterns';
import { TIME_UNITS } from '../text/unit-names';
import { periodsMentioned, rateOf, splitRate } from '../text/units';

/** What a table's headings state about the figures under them. */
export interface HeadingUnits {
  readonly mark?: CurrencyMark;
  /** The currency as the heading writes it. */
  readonly sign?: string;
  readonly scale?: { readonly value: number; readonly word: string };
  readonly rate?: { readonly per: string; readonly words: string };
  readonly time?: string;
}

const MONEY_WORD = new RegExp(
  anyOf(
    words(`price prices pricing cost costs fee fees rate rates rent salary wage pay budget total
      amount capex opex revenue spend charge subscription preis kosten prix coût precio costo coste
      preço prezzo prijs pris cena fiyat harga ár цена стоимость 価格 价格 가격`),
  ),
  'i',
);
const PART_BREAK = /[()[\];:]|,(?!\d)| [-–—] |(?:^| )(?:in|en|em|в) /i;
const RATE_START = /\/|(?<!\p{L})(?:per|pro|je|par|por|a) /giu;
const BILLING = /\b(?:billed|paid|charged|invoiced) \w+|\w+ (?:billing|contract|commitment)/gi;
const ZEROS = /^'?(000(?:[,']000)?)'?s?$/;
const SCALE_WORDS = new Map([
  [1e3, 'thousand'],
  [1e6, 'million'],
  [1e9, 'billion'],
]);
/** In a heading these are far more often a maker or a word than a currency. */
const NEVER_CURRENCY = /^(?:amd|all)$/i;

const LONGEST_HEADING = 200;

function scaleOf(written: string, besideCurrency: boolean): HeadingUnits['scale'] {
  const word = written.replace(/^(?:x ?|× ?|1,?(?=000))+| (?:of|de)$/g, '');
  const zeros = ZEROS.exec(word)?.[1];
  // Alone, "m" is metres and "K" a model.
  if (!zeros && !besideCurrency && /^(?:[a-z]|m[mi])$/i.test(word)) return undefined;
  const named = zeros ? (zeros.length > 3 ? 'million' : 'thousand') : word;
  const spelled = /^t$/i.test(named) ? 'Tsd.' : named.replace(/(?<=thousand)s$/i, '');
  const probe = `₹1 ${spelled}`;
  const [numeral] = findNumerals(probe);
  if (!numeral || numeral.scale === 1 || !/^\.?$/.test(probe.slice(numeral.end))) return undefined;
  const isShort = /^(?:[a-z]{1,2}|[a-z]+s)$/i.test(spelled);
  const plain = isShort ? SCALE_WORDS.get(numeral.scale) : undefined;
  return { value: numeral.scale, word: plain ?? probe.slice(3, numeral.end) };
}

/** Reads words that are a currency, a scale or both, and nothing else: "₹ lakh", "TEUR", "£'000". */
function moneyUnits(phrase: string, isOfMoney: boolean): HeadingUnits | null {
  for (let start = 0; start < phrase.length; start++) {
    for (const end of [phrase.length, start + 3]) {
      const mark = markAfter(phrase.slice(start, end), 0);
      if (!mark) continue;
      const sign = phrase.slice(start + mark.start, start + mark.end);
      if (mark.doubtful && (!isOfMoney || NEVER_CURRENCY.test(sign))) continue;
      const rest = `${phrase.slice(0, start)} ${phrase.slice(start + mark.end)}`.trim();
      if (mark.scale > 1 || /^[pc]$/i.test(sign)) continue;
      const scale = scaleOf(rest, true);
      const isInWord = isLetter(phrase[start - 1]) || isLetter(phrase[start + mark.end]);
      if (isInWord && isLetter(sign[0]) && sign !== mark.currency) continue;
      if (rest === '' || scale) return { mark, sign, ...(scale && { scale }) };
    }
  }
  const scale = scaleOf(phrase, false);
  return scale ? { scale } : null;
}

/** The units that a part of a heading ends with. After a name, only a symbol counts as one. */
function closingUnits(part: string, isOfMoney: boolean): HeadingUnits | null {
  const partWords = part.split(' ').slice(-5);
  for (const index of partWords.keys()) {
    const phrase = partWords.slice(index).join(' ');
    const units = moneyUnits(phrase, isOfMoney);
    if (units && (index === 0 || isOfMoney || /\p{Sc}/u.test(phrase))) return units;
  }
  return null;
}

function rateIn(
  heading: string,
): { rate: HeadingUnits['rate']; start: number; end: number } | null {
  // A space in front of every link, as after an amount; offsets move by one.
  const padded = ` ${heading.replaceAll('(', ' ')}`;
  for (const { 0: link, index } of heading.matchAll(RATE_START)) {
    const from = link === '/' ? index + 1 : index;
    const { per, end } = rateOf(padded, from, from);
    const written = padded.slice(from, end).trim();
    const subject = heading.slice(0, index);
    const isPriced = MONEY_WORD.test(subject) || /\p{Sc}|[A-Z]{3} ?$/u.test(subject);
    // "Vendor/Model" and "Cost/Price" are two names.
    const isRate = link !== '/' || (isPriced && !MONEY_WORD.test(written));
    if (!isRate || end === from) continue;
    const rate = per ? { per, words: written.replace(/^\/ ?/, 'per ') } : undefined;
    return { rate, start: index, end: end - 1 };
  }
  return null;
}

/** Adds the period of "Monthly price" to the rate that the heading spells out, if it has none. */
function withPeriod(heading: string, rate: HeadingUnits['rate']): HeadingUnits['rate'] {
  const [period] = periodsMentioned(heading);
  const speaksOfMoney = MONEY_WORD.test(heading) || /^\S+(?: \(.*\))?$/.test(heading);
  if (!period || !speaksOfMoney || splitRate(rate?.per ?? '').period) return rate;
  if (!rate) return { per: period, words: `per ${period}` };
  return { per: `${rate.per}/${period}`, words: `${rate.words}/${period}` };
}

function unitsOfHeading(written: string): HeadingUnits {
  const heading = foldSigns(written).replace(BILLING, '').replace(/[*_`]/g, '').trim();
  const found = rateIn(heading);
  const rest = found ? `${heading.slice(0, found.start)};${heading.slice(found.end)}` : heading;
  const isOfMoney = MONEY_WORD.test(heading);
  const rate = withPeriod(heading, found?.rate);
  let units: HeadingUnits = rate ? { rate } : {};
  for (const part of rest.split(PART_BREAK).map((each) => each.trim())) {
    const unit = part.toLowerCase().replace(/^(?:business|working|calendar) /, '');
    const isTime = unit.length > 1 && TIME_UNITS.has(unit) && !/^(?:min|year|an)$/.test(unit);
    const stated = isTime ? { time: part.toLowerCase() } : closingUnits(part, isOfMoney);
    units = { ...stated, ...units };
  }
  return units;
}

/** Where headings disagree, one that speaks of money wins over one that may be a name ("PHP"). */
export function unitsOfHeadings(headings: readonly string[]): HeadingUnits {
  const weight = (heading: string): number => Number(MONEY_WORD.test(heading));
  const short = headings.filter((heading) => heading.length <= LONGEST_HEADING);
  const weakestFirst = short.toSorted((a, b) => weight(a) - weight(b));
  return Object.assign({}, ...weakestFirst.map(unitsOfHeading));
}

// Hire by the week and charges by the month: a price for one period, which needs a term.
import { isTime, periodIn } from '../../estimate/units';
import { locateDurations } from '../../evidence/locate-figures';
import type { Range } from '../../evidence/markdown';
import { isMoney } from '../../fields/money';
import { quantityOf } from '../../fields/quantity';
import { WITH_THE_PRICE } from '../../merge/proposal';
import type { QuotedValue } from '../../research/steps/quote-value';
import { findAmounts } from '../../text/amounts';
import { periodsMentioned, rateOf, splitRate } from '../../text/units';
import { TERM, UNIT_PRICE } from '../../tree/patterns';
import { type Figure, figuresIn } from './figures';
import type { Line, Subject } from './line';
import { doubting, withValue } from './line-doubts';
import { CELL_GAP, type Passage } from './passages';
import { MONEY, type QuoteText } from './quote-text';
import type { ValueReader } from './value-reader';

/** Some words of the quote, and the period that they name. */
interface Said {
  readonly period: string;
  readonly words: string;
}

const ONE_OFF = /\b(?:one[- ](?:time|off)|once|up-?front|non-?recurring|einmalig\w*)\b/i;
const OF_CHARGES =
  /\b(?:charge|cost|price|fee|rate|hire|rental|subscription|recurring|service|item)s?\b|kosten|preise|^\S+$/i;
const CLOSES_SECTION = /^(?:\p{L}+ )?(?:sub-?)?total\b|^(?:summe|gesamt)\b/iu;
const OF_TERM =
  /\b(?:(?:hire|rental|contract|minimum|lease) (?:period|length|duration)|period of hire|term|commitment|contract|laufzeit|mietdauer)\b/i;
const SPAN = /(?<![\d.,–-]|\bto )\b(\d{1,3})[ -](day|week|month|year)s?\b/i;
const SHORT_RATE = /(?:\/ ?|\ban? )(wk|week|mo|month|yr|year)\b/i;
/** In a name, "annual" and "daily" more often say what the thing is. */
const BILLED_BY = new Set(['wk', 'mo', 'qtr']);
const CLAUSE_END = /[,;] | and | plus /;
const LONGEST_HEADING = 80;

function saidIn(words: string): Said | undefined {
  const period = periodsMentioned(words)[0] ?? periodIn(SHORT_RATE.exec(words)?.[1] ?? '');
  return period && !ONE_OFF.test(words) ? { period, words } : undefined;
}

/** A rate that stands apart from its price: "per user per month", "weekly hire", "(par mois)". */
function ratesIn(text: string): Said[] {
  if (ONE_OFF.test(text)) return [];
  const spaced = ` ${text.replace(/[(|]/g, ' ')}`;
  const named = [...spaced.matchAll(/(?= (?!an? )\S|\/)/g)].flatMap(({ index }) => {
    const { per = '', end } = rateOf(spaced, index, index);
    const { period } = splitRate(per);
    const words = spaced.slice(index, end).trim();
    return period && (BILLED_BY.has(period) || /[ /]/.test(words)) ? { period, words } : [];
  });
  const dayRate = /\bday rate\b/i.exec(text)?.[0];
  return dayRate ? [...named, { period: 'day', words: dayRate }] : named;
}

/** The words of a line that are about this item: in prose, those since the amount before it. */
function wordsOf({ place, total }: Line): string {
  const { text, isTabular } = place.passage;
  if (isTabular) return text;
  const before = text.slice(0, place.start);
  const clauses = before.split(CLAUSE_END);
  const own = clauses.slice(
    clauses.findLastIndex((one, at) => at < clauses.length - 1 && MONEY.test(one)) + 1,
  );
  return `${own.join(' ')} ${text.slice(place.start, (total ?? place).end)}`;
}

/** For each priced line, the period in its section's heading or in the total that closes it. */
function sectionPeriods({ passages }: QuoteText): Map<Passage, Said> {
  const periods = new Map<Passage, Said>();
  let heading: Said | undefined;
  let lines: Passage[] = [];
  for (const passage of passages) {
    const { text, isTabular } = passage;
    if (!MONEY.test(text)) {
      const isShort = text.length <= LONGEST_HEADING && !isTabular;
      if (!isShort || !(OF_CHARGES.test(text) || ONE_OFF.test(text) || text.endsWith(':')))
        continue;
      const isSentence = text.endsWith('.') && !/^(?:all |the )?(?:price|rate|charge)s/i.test(text);
      if (isSentence || (OF_TERM.test(text) && !saidIn(text))) continue;
      heading = saidIn(text);
      lines = [];
    } else if (CLOSES_SECTION.test(text)) {
      const closing = saidIn(text);
      // Where some lines name their period, the others have none.
      if (closing && !lines.some((line) => saidIn(line.text)))
        for (const line of lines) periods.set(line, periods.get(line) ?? closing);
      heading = undefined;
      lines = [];
    } else {
      if (heading) periods.set(passage, heading);
      lines.push(passage);
    }
  }
  return periods;
}

export class PeriodReader {
  readonly #quote: QuoteText;
  readonly #values: ValueReader;
  readonly #sections: Map<Passage, Said>;
  readonly #terms: readonly Passage[];

  constructor(quote: QuoteText, values: ValueReader) {
    this.#quote = quote;
    this.#values = values;
    this.#sections = sectionPeriods(quote);
    this.#terms = quote.passages.filter(
      (one) => OF_TERM.test(one.text) && SPAN.test(one.text) && !quote.isEarlier(one),
    );
  }

  /** The line with its period on its price, and with the quote's term if the row has none. */
  withPeriod(line: Line, subject: Subject): Line {
    const price = line.values.at(-1);
    if (!price || !isMoney(price.value)) return line;
    const others = line.values.slice(0, -1);
    const quantity = quantityOf(others[0]?.value) ?? subject.quantity;
    if (periodIn(quantity?.unit ?? '') || this.#countsTime(line)) return line;
    const { per } = price.value;
    const own = periodIn(per ?? '');
    const term = this.#term();
    const [named] = ratesIn(wordsOf(line));
    const isBilled = named && !own && (term || (quantity?.count ?? 1) === 1);
    const said = this.#ofAmount(line) ?? (isBilled ? named : undefined);
    const due = periodIn(subject.dueEvery ?? '');
    const period = own ?? said?.period ?? due;
    if (!period || (!said && !term && !due)) {
      // A bare count beside a period may be of things, or of periods.
      const open = line.amount && !subject.hasTerm && (line.counts?.length ?? 0) < 2 && named;
      const doubt =
        open && `The line says “${open.words}”. Check that its count covers every period.`;
      return { ...line, values: [...others, doubting(price, doubt)] };
    }

    if (own && subject.hasTerm) return line;
    const ground = said ? `“${said.words}”` : 'the model’s reading';
    const reason = own ? 'This' : `Going by ${ground}, this`;
    const once = `${reason} is the price for one period only.`;
    // The plan would multiply a rate by the row's quantity, and this is the price of all of it.
    if (!own && price.field !== UNIT_PRICE && (quantity?.count ?? 1) !== 1)
      return { ...line, values: [...others, doubting(price, `${once} It would count once.`)] };

    // Beside a bare rate, the plan takes a bare count for so many periods.
    const thing = splitRate(per ?? '').counted || ((said || due) && quantity && 'unit');
    const unit = [thing, period].filter(Boolean).join('/');
    const rate = withValue(price, { ...price.value, per: unit });
    const next = subject.hasTerm
      ? 'The row’s term will multiply it.'
      : term
        ? `Tick it to take it for the quote’s ${term.value}.`
        : 'The row needs a term.';
    const offered = term && !subject.hasTerm ? [term] : [];
    const doubt = `${once} ${next}`;
    return { ...line, values: [...others, ...offered, doubting(rate, doubt)] };
  }

  /** Whether the line's total is worked out from a length of time. */
  #countsTime({ place: { passage }, total, counts = [] }: Line): boolean {
    if (!total) return false;
    const leadUp = passage.text.slice(0, total.start);
    const isFactor = ({ start, end }: Range): boolean =>
      findAmounts(leadUp.slice(start, end)).some(({ value }) => counts.includes(value));
    const isHeadedTime = (figure: Figure): boolean =>
      !figure.hasCurrency &&
      counts.includes(figure.value) &&
      isTime(this.#quote.headingOver(passage, figure.start));
    return (
      locateDurations(leadUp).some(isFactor) || figuresIn(this.#quote, passage).some(isHeadedTime)
    );
  }

  /** The period that the line's whole amount is for. */
  #ofAmount({ place, total }: Line): Said | undefined {
    const { passage } = place;
    if (ONE_OFF.test(passage.text)) return undefined;
    const amount: Range = total ?? place;
    const [cell = ''] = passage.text.slice(amount.start).split(CELL_GAP);
    const [clause = ''] = cell.split(/[,;] | \(| and | plus /);
    // A hire table has a rate under each of "Day", "Week" and "Month".
    const overPrice = this.#quote.headingOver(passage, place.start);
    const period = isTime(overPrice) ? periodIn(overPrice) : undefined;
    const own =
      (total && saidIn(clause)) ||
      saidIn(this.#quote.headingOver(passage, amount.start)) ||
      (period ? { period, words: overPrice } : undefined);
    const hasRateColumn = this.#quote.headingsOver(passage).some(saidIn);
    const section = this.#sections.get(passage);
    // Beside a column of rates, only a total by the period says that the amounts are rates too.
    return (
      own ?? (hasRateColumn && !CLOSES_SECTION.test(section?.words ?? '') ? undefined : section)
    );
  }

  /** Only where the quote states one length. */
  #term(): QuotedValue | undefined {
    const [passage, another] = this.#terms;
    const found = passage && !another && SPAN.exec(passage.text);
    if (!found) return undefined;
    const { 0: words, 1: count, 2: unit = '', index } = found;
    const marked = { start: index, end: index + words.length };
    const value = `${count} ${unit.toLowerCase()}${count === '1' ? '' : 's'}`;
    return this.#values.cited({ field: TERM, value, doubt: WITH_THE_PRICE }, passage, marked);
  }
}

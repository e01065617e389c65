import { runAtOnce, type Steps } from '../../common/steps';
import { type Decimal, guessDecimal } from '../../text/numbers';
import { currenciesIn } from './currency';
import { CELL_GAP, type Passage, passagesOf } from './passages';

export const MONEY = /\p{Sc} ?\d|\d ?\p{Sc}|\d[.,]\d\d(?![.\d])|\b[A-Z]{3} ?\d|\d ?[A-Z]{3}\b/u;
export const QUANTITY_HEADING =
  /^(?:qty|quantit|qté|units|hours|hrs|days|weeks|menge|anzahl|stunden|cantidad)/i;
export const UNIT_HEADING =
  /\b(?:unit|each|rate|per|einzel\w*|e-preis|ep|p\.?u|unitaire|unitario)\b|\//i;
const PRICE_HEADING =
  /\b(?:qty|gross|brutto)\b|price|cost|total|amount|rate|preis|betrag|gesamt|prix|montant|precio|importe/i;
const FIGURES_SAMPLED = 400;

/** A document as numbered passages, with the habits that hold throughout it. */
export class QuoteText {
  readonly text: string;
  readonly passages: readonly Passage[];
  /** The currency codes that it writes as such. */
  readonly codes: readonly string[];
  /** Those that may be words. */
  readonly looseCodes: readonly string[];
  /** The one that it names most, if any. */
  readonly currency: string | undefined;
  readonly decimal: Decimal;
  /** A forwarded quote lies deeper than the note that forwards it. */
  readonly #currentDepth: number;
  readonly #headers: readonly Passage[];

  constructor(text: string, projectCurrency: string, passages: readonly Passage[]) {
    this.text = text;
    this.passages = passages;
    const { codes, looseCodes, currency } = currenciesIn(text, projectCurrency);
    this.codes = codes;
    this.looseCodes = looseCodes;
    this.currency = currency;
    this.#headers = this.passages.filter(
      ({ isTabular, text }) => isTabular && !/\d{2}/.test(text) && PRICE_HEADING.test(text),
    );
    const figures = text.match(/(?<![\d.,])\d[\d.,]{0,20}\d(?![.,]?\d)/g) ?? [];
    const withCents = figures.filter((figure) => /[.,]\d\d$/.test(figure));
    this.decimal = guessDecimal(withCents.slice(0, FIGURES_SAMPLED)) ?? '.';
    this.#currentDepth = this.passages.find((one) => MONEY.test(one.text))?.depth ?? 0;
  }

  /** Whether it belongs to a message that a later one with prices replies to. */
  isEarlier({ depth }: Passage): boolean {
    return depth > this.#currentDepth;
  }

  /** Whether no blank line parts them. */
  areTogether(first: Passage, second: Passage): boolean {
    return !/\n\s*\n/.test(this.text.slice(first.end, second.start));
  }

  isHeader(passage: Passage): boolean {
    return passage.text.includes(CELL_GAP) && this.#headers.includes(passage);
  }

  headingsOver({ isTabular, number }: Passage): string[] {
    const header = isTabular ? this.#headers.findLast((one) => one.number < number) : undefined;
    return header?.text.split(CELL_GAP) ?? [];
  }

  /** The heading over the cell at an offset. Columns are counted from the right, where none is left empty. */
  headingOver(passage: Passage, offset: number): string {
    const fromRight = passage.text.slice(offset).split(CELL_GAP).length;
    return this.headingsOver(passage).at(-fromRight) ?? '';
  }
}

/** The pane, the start of a run and the run itself all ask for the same text. */
let latest: { readonly quote: QuoteText; readonly projectCurrency: string } | undefined;

export function* readQuoteText(text: string, projectCurrency: string): Steps<QuoteText> {
  if (latest?.quote.text !== text || latest.projectCurrency !== projectCurrency) {
    const passages = yield* passagesOf(text);
    latest = { quote: new QuoteText(text, projectCurrency, passages), projectCurrency };
  }
  return latest.quote;
}

export const quoteTextOf = (text: string, projectCurrency: string): QuoteText =>
  runAtOnce(readQuoteText(text, projectCurrency));

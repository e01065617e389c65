// One cited value, from where it stands in a quote.

import { locatePrices } from '../../evidence/locate-figures';
import { overlaps, type Range } from '../../evidence/markdown';
import type { Sentence } from '../../evidence/numbered';
import { EMPTY_ANSWER } from '../../evidence/source';
import { isMoney } from '../../fields/money';
import { formatQuantity } from '../../fields/quantity';
import { NumberedAnswer } from '../../research/steps/numbered-answer';
import {
  isQuoted,
  type QuotedValue,
  quoteValue,
  type Unquoted,
} from '../../research/steps/quote-value';
import type { FieldDefinition } from '../../tree/pattern';
import { LEAD_TIME, QUANTITY } from '../../tree/patterns';
import { currencyDoubt, withoutCodesInNames } from './currency';
import { figuresIn, isDeducted, withUnit } from './figures';
import type { Place, Setting, Subject } from './line';
import { doubting } from './line-doubts';
import { CELL_GAP, type Passage } from './passages';
import type { QuoteText } from './quote-text';
import { withSign } from './signs';
import { basisOver, onBasis } from './tax';

const wordsAt = ({ passage, start, end }: Place): string => passage.text.slice(start, end);
const digitsOf = (text: string): string => text.replace(/[.,]00\b|\D/g, '');

function cellAround({ passage: { text }, start, end }: Place): Range {
  const before = text.lastIndexOf(CELL_GAP, start);
  const after = text.indexOf(CELL_GAP, end);
  return { start: before < 0 ? 0 : before + CELL_GAP.length, end: after < 0 ? text.length : after };
}

export class ValueReader {
  readonly #quote: QuoteText;
  readonly #setting: Setting;

  constructor(quote: QuoteText, setting: Setting) {
    this.#quote = quote;
    this.#setting = setting;
  }

  leadTime(place: Place, subject: Subject): QuotedValue | Unquoted {
    return this.read(place, LEAD_TIME, subject);
  }

  quantity(place: Place): QuotedValue | Unquoted {
    const { passage } = place;
    const figure = figuresIn(this.#quote, passage).find((one) => overlaps(one, place));
    if (!figure || figure.hasCurrency || !(figure.value > 0))
      return { problem: 'That is no quantity.' };
    const { marked, unit } = withUnit(passage, figure);
    const value = unit ? formatQuantity({ count: figure.value, unit }) : figure.value;
    const doubt = isDeducted(passage, figure) ? 'The quantity has a minus sign.' : undefined;
    return this.cited({ field: QUANTITY, value, doubt }, passage, marked);
  }

  /** In a table only the cell is read: to the readers of prose, two prices side by side are a sale. */
  read(
    place: Place,
    field: FieldDefinition,
    subject: Subject,
    stretch?: Range,
  ): QuotedValue | Unquoted {
    const { passage } = place;
    const { source, today } = this.#setting;
    const { currency, codes } = this.#quote;
    const whole = { start: 0, end: passage.text.length };
    const within = stretch ?? (passage.isTabular ? cellAround(place) : whole);
    const plain = { ...passage, text: withoutCodesInNames(passage.text) };
    const text = plain.text.slice(within.start, within.end);
    const column = this.#quote.headingOver(passage, place.start);
    const row = currency && field !== LEAD_TIME ? `Price (${currency})` : '';
    // Where a whole quote is in one currency, a line need not name it again.
    const isBare = row !== '' && /[.,]\d\d$/.test(text) && locatePrices(text).length === 0;
    const isCell = within !== whole || isBare;
    const sentence: Sentence = {
      number: 1,
      text,
      sources: [source],
      cited: [{ start: 0, end: text.length, sources: [source] }],
      heading: null,
      lead: null,
      leads: [],
      block: 0,
      depth: 0,
      ...(isCell && { cell: { text, row, column, corner: '', group: '', table: 0 } }),
    };
    const found = quoteValue(
      new NumberedAnswer({ ...EMPTY_ANSWER, text: codes.join(' ') }, [sentence]),
      { sentence: 1, words: wordsAt({ ...place, passage: plain }) },
      { name: subject.name, field, question: '' },
      { marketCurrency: currency ?? this.#setting.currency, today },
    );
    if (!isQuoted(found)) return found;
    const { start, end } = found.quotation.marked ?? whole;
    const isLonger =
      /\d \d/.test(text.slice(start, end)) &&
      digitsOf(text.slice(start, end)) !== digitsOf(wordsAt(place));
    const doubt = isLonger
      ? 'These may be two figures side by side.'
      : isMoney(found.value) &&
        currencyDoubt(this.#quote, text.slice(start, end), found.value.currency);
    const checked = onBasis(doubting(found, doubt), basisOver(this.#quote, place));
    const marked = { start: within.start + start, end: within.start + end };
    const signed = withSign(checked, isDeducted(passage, marked), subject, passage);
    return this.cited(signed, passage, marked);
  }

  /** Reads a figure whose part arithmetic has settled, apart from the other prices of its line. */
  readAlone(at: Place, field: FieldDefinition, subject: Subject): QuotedValue | Unquoted {
    const { passage } = at;
    if (passage.isTabular) return this.read(at, field, subject);
    const next = figuresIn(this.#quote, passage).find(({ start }) => start >= at.end);
    return this.read(at, field, subject, {
      start: at.start,
      end: next?.start ?? passage.text.length,
    });
  }

  cited(
    found: Pick<QuotedValue, 'field' | 'value' | 'doubt'>,
    passage: Passage,
    { start, end }: Range,
  ): QuotedValue {
    const { source, today } = this.#setting;
    const quotation = { quote: passage.text, marked: { start, end }, source };
    const evidence = { value: found.value, question: '', ...quotation, researched: today };
    return { ...found, quotation, evidence };
  }
}

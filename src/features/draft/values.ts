// A row's quantity and duration. A model that keeps to the schema leaves nothing to guess.
import { clip, oneLine } from '../../common/text';
import type { Reading } from '../../fields/kind';
import { formatQuantity, quantityOf } from '../../fields/quantity';
import { type FieldValue, kindOf } from '../../fields/values';
import { lengthOf, lengthText, unitsOf } from '../../schedule/lengths';
import { withNumberWordsAsDigits } from '../../text/number-words';
import { foldSigns } from '../../text/patterns';
import { readTypedPrice } from '../../text/typed-price';
import type { FieldDefinition } from '../../tree/pattern';
import { DURATION, QUANTITY } from '../../tree/patterns';
import type { ReplyRow } from './reply';
import { INVENTED, isUnsourced, withoutReferences } from './unsourced';

export interface RowValue {
  readonly value?: FieldValue;
  readonly remark?: string;
}

export const NOTHING = /^(?:|-|–|—|n\/?a|none|null)$/i;
const LONGEST = 120;
/** A thousand and more in one country, and little more than one in the next. */
const EITHER_WAY = /(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![.,]?\d)/g;
const PLAIN_DURATION =
  /^(?:\d+(?:\.\d\d?)?(?: ?[-–] ?| to )?){1,2} (?:working |calendar )?(?:hour|day|week|wk|month)s?$/i;

function wordsOf(given: unknown): string {
  const text = typeof given === 'object' ? Object.values(given ?? {}).join(' ') : given;
  const words = clip(oneLine(foldSigns(String(text ?? ''))), LONGEST);
  return NOTHING.test(words) ? '' : words;
}

/** A figure that has brought its own unit takes no second one. */
const withUnit = (figure: string, unit: string): string =>
  /\d.*\p{L}/u.test(withNumberWordsAsDigits(figure)) ? figure : `${figure} ${unit}`.trim();

const parse = (field: FieldDefinition, words: string): Reading =>
  kindOf(field).parse(words, { ...field, min: 0 }, { currency: '' });

function toldAs({ label }: FieldDefinition, reading: Reading): RowValue {
  if ('problem' in reading) return { remark: `${label} left out: ${reading.problem}` };
  return { value: reading.value, remark: reading.guess && `${label}: ${reading.guess}` };
}

/** "20 Euro" is a price, and "20 Euro pallets" is none. */
function countsThings(words: string): boolean {
  const price = readTypedPrice(words, {});
  const hasMoreWords = price !== null && 'unread' in price && price.unread !== undefined;
  return hasMoreWords && withoutReferences(words) === words && 'value' in parse(QUANTITY, words);
}

/** The sentence's "1.200", where a model has copied it into JSON and so made it 1.2. */
const copiedFrom = (sentence: string, count: unknown): string | undefined =>
  foldSigns(sentence)
    .match(EITHER_WAY)
    ?.find((numeral) => !Number.isInteger(count) && Number(numeral) === count);

export function quantityFrom(row: ReplyRow, sentence: string): RowValue {
  const figure = copiedFrom(sentence, row.quantity) ?? wordsOf(row.quantity);
  if (!figure) return {};
  const unit = wordsOf(row.unit);
  // The brackets keep a unit such as "100 m" from running into the figure.
  const words = withUnit(figure, /^\d/.test(unit) ? `(${unit})` : unit);
  if (!isUnsourced(words) && !countsThings(words)) return { remark: INVENTED };
  const isNumber = typeof row.quantity === 'number' && figure === String(row.quantity);
  const settled = words.replace(EITHER_WAY, (numeral) => numeral.replace(/[.,]/, ''));
  const read = toldAs(QUANTITY, parse(QUANTITY, isNumber ? words : settled));
  const quantity = quantityOf(read.value);
  if (isNumber || settled === words || !quantity) return read;
  const remark = `Quantity: “${words}” can be read two ways. It is taken as ${formatQuantity(quantity)}.`;
  return { ...read, remark };
}

export function durationFrom(row: ReplyRow): RowValue {
  const figure = wordsOf(row.duration);
  if (!figure) return {};
  const unit = wordsOf(row.timeUnit).replace(/^working /, '');
  const words = withUnit(figure, figure === '1' ? unit.replace(/s$/, '') : unit);
  if (!isUnsourced(words)) return { remark: INVENTED };
  const read = toldAs(DURATION, parse(DURATION, words));
  const length = lengthOf(words, unitsOf());
  if (read.remark || !length || length.minutes === 0) return read;
  if (PLAIN_DURATION.test(withNumberWordsAsDigits(words))) return read;
  const days = lengthText(length.minutes, unitsOf(), length);
  const clock = length.isElapsed ? '' : ' of work, which leaves out weekends';
  return { ...read, remark: `Duration: “${words}” is taken as ${days}${clock}.` };
}

import { counted } from '../common/text';
import { type Reading, type ReadingOptions, refusal } from '../fields/kind';
import { formatMoney, isMoney, type Money } from '../fields/money';
import type { FieldValue } from '../fields/values';
import { kindOf, readValue } from '../fields/values';
import { withoutExponents } from '../text/numbers';
import { readPrice } from '../text/price';
import type { FieldDefinition } from '../tree/pattern';
import { DONE_STATUS, isLineField, PERCENT } from '../tree/patterns';

export const TO_DO_STATUS = 'To Do';

const STATUS_WORDS: readonly (readonly [string, RegExp])[] = [
  [DONE_STATUS, /^(done|completed?|finished)$/i],
  [TO_DO_STATUS, /^(to[ -]?do|not started)$/i],
  ['In Progress', /^(in[ -]progress|started|doing)$/i],
  ['Blocked', /^blocked$/i],
];

/** Our word for a status that other tools spell otherwise. Any other text stays as it is. */
export function readStatus(text: string): string {
  return STATUS_WORDS.find(([, words]) => words.test(text.trim()))?.[0] ?? text;
}

/** "3 x $1,250" and "=10/12" can only be sums. "10/12", "2 x 4" and "$100/200" need not be. */
const SURELY_A_SUM = /^=|^[^/÷]*(?:\p{Sc}|\p{Lu}{3})[^/÷]*$/u;

function counting(text: string, value: Money): Reading {
  const amount = formatMoney({ amount: value.amount, currency: value.currency });
  return { value, guess: `"${text}" counts as ${amount}.` };
}

/** Whatever is more than one price, such as a sum or a range, never counts in silence. */
function checkedAmount(
  text: string,
  reading: Reading,
  { currency, decimal }: ReadingOptions,
  wasText: boolean,
): Reading {
  const found = readPrice(withoutExponents(text), { defaultCurrency: currency, decimal });
  const price = found && !found.isRange ? found.price : undefined;
  if ('value' in reading && isMoney(reading.value)) {
    if (price && !reading.guess && reading.value.low === undefined) return reading;
    const isClear = !reading.guess || SURELY_A_SUM.test(text);
    if (isClear && !wasText) return counting(text, reading.value);
    if (reading.value.low !== undefined) return refusal(text, 'is a range.');
  }
  // Text that holds one price, such as "500*", gives that.
  if (price) return counting(text, { ...price, currency: price.currency ?? currency });
  return 'problem' in reading ? reading : refusal(text, 'is not one amount.');
}

/**
 * As `readValue`, for text that nobody is there to explain. `wasText` says that an export of ours
 * held it as text, which no total counted.
 */
export function readFileValue(
  text: string,
  { key, type }: FieldDefinition,
  options: ReadingOptions,
  wasText = false,
): Reading {
  const reading = readValue(key === PERCENT.key ? text.replace(/%$/, '') : text, { type }, options);
  const isPlain = 'value' in reading && !reading.guess && !/[\p{L}\p{Pd}]/u.test(text);
  if (isPlain || kindOf({ type }).inProse !== 'price') return reading;
  return checkedAmount(text, reading, options, wasText);
}

/** Collects what is said about the amounts of a file that has no columns. */
export class AmountNotes {
  readonly #notes: string[] = [];

  add(note: string): void {
    this.#notes.push(note);
  }

  get warnings(): string[] {
    const [first] = this.#notes;
    return first ? [`Check ${counted(this.#notes.length, 'amount')}: ${first}`] : [];
  }
}

/** Text that does not fit the field's type stays text. */
export function readValueText(
  text: string,
  field: FieldDefinition,
  currency: string,
  notes: AmountNotes,
  wasText = false,
): FieldValue {
  if (field.key === 'pmStatus') return readStatus(text);
  const { stored, inProse, fromExactText, fromPlain } = kindOf(field);
  // Reading a time would drop its seconds and its zone.
  if (stored === 'as-written' || inProse === 'time') return text;
  const exact =
    fromExactText?.(text) ?? (isLineField(field) ? fromPlain?.(text, currency) : undefined);
  if (exact !== undefined) return exact;
  const reading = readFileValue(text, field, { currency }, wasText);
  const note = 'value' in reading ? reading.guess : `${reading.problem} It is kept as text.`;
  if (note && (inProse === 'price' || isLineField(field))) notes.add(note);
  return 'value' in reading ? reading.value : text;
}

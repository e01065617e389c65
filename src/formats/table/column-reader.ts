import { isCountable } from '../../common/numbers';
import { counted } from '../../common/text';
import type { FieldType, FieldValue } from '../../fields/values';
import { kindOf, plainValue, readValue, valueText } from '../../fields/values';
import { guessDayFirst, parseDate } from '../../text/dates';
import { fold } from '../../text/fold';
import { type Decimal, guessDecimal, parseClearNumber, parseNumber } from '../../text/numbers';
import { parsePrice } from '../../text/price';
import type { FieldDefinition } from '../../tree/pattern';
import { DONE_STATUS } from '../../tree/patterns';
import { readFileValue, readStatus, TO_DO_STATUS } from '../value-text';
import { type Cell, isFigure, isFilled, type Row, sampleOf, textOf } from './sheet';

const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?(?:e[+-]\d+)?$/;
const UNAMBIGUOUS_NUMBER = /^(?:\d{1,15}|-?\d(?:\.\d+)?e[+-]?\d\d?)$/i;
/** A spreadsheet's count of days, from 1982 to 2064. */
const SERIAL_DATE = /^[345]\d{4}(?:[.,]\d+)?$/;
const EARLY_SERIAL = /^(?:1899|190[0-5])-\d\d-\d\d/;
const EITHER_WAY = /^\D*[1-9]\d{0,2}([.,])\d{3}\D*$/;
const CURRENCY_WORD =
  /\p{Sc}|^(?:f?cfa|kr|zł|kč|euros?|руб|рублей|грн|\p{sc=Han}?[円元]|[천만]?원)\.?$/iu;
const YES = /^(yes|true|x|✓|✔)$/i;
const NO = /^(no|false)$/i;
const NOTHING = /^\p{Sc}?\s*[-–—]\s*\p{Sc}?$/u;
const BARE_LENGTH = /^\d+(?:[.,]\d+)?(?: ?[-–] ?\d+(?:[.,]\d+)?)?$/;
const ABOUT_LENGTH = /\b(?:est\w*|plan\w*|time|length|needed|required|number|no|of|in)\b/g;
const SAMPLE_SIZE = 2_000;

export interface TableStyle {
  readonly currency: string;
  readonly isOurs: boolean;
  /** Where it is settled for the whole sheet. */
  readonly decimal?: Decimal;
  readonly dayFirst?: boolean;
  readonly usualDecimal: Decimal;
}

/** From "EUR", "€", or a header such as "Cost (EUR)". */
export function currencyIn(text: string, market: string): string | undefined {
  const plain = text.slice(0, 200).normalize('NFKC');
  const words = plain
    .replace(/['’]?000s?/g, ' ')
    .split(/[\s_()[\],/:]+/)
    .reverse();
  const bracketed = /\((\S{1,4})\)/.exec(plain)?.[1];
  for (const word of bracketed?.includes('/') ? [bracketed, ...words] : words) {
    const isCode = /^[A-Z]{3}$/.test(word) || /^(usd|eur|gbp|chf|jpy|cad|aud)$/i.test(word);
    const isScaled = /^[TkKM][A-Z]{3}$/.test(word);
    const isBracketed = word.length > 1 && /[A-Z]/.test(word) && plain.includes(`${word})`);
    if (!isCode && !isScaled && !isBracketed && !CURRENCY_WORD.test(word)) continue;
    const sign = isCode
      ? word.toUpperCase()
      : word.replace(/^[kmM](?=\p{Sc})|^.(?=[円元원]$)|(?<=\p{Sc})(?:k|mn?|bn)$/iu, '');
    const currency = parsePrice(`1.50 ${sign}`, { defaultCurrency: market })?.currency;
    if (currency) return currency;
  }
  return undefined;
}

const TIME_UNITS = {
  minutes: /\bmin(?:ute)?s?\b/,
  hours: /\b(?:h|hrs?|hours?|std|stunden|heures|horas)\b/,
  weeks: /\b(?:w|wks?|weeks?|wochen|semaines|semanas)\b/,
  months: /\b(?:months?|monate|mois|meses)\b/,
  'calendar days': /\bcalendar days\b/,
  'working days': /\b(?:work(?:ing)?|business) ?days\b/,
  days: /\b(?:d|days?|tage|jours|dias)\b/,
};

/** From a header such as "Duration (weeks)". */
function timeUnitIn(header: string): { unit: string; isAssumed: boolean } {
  const words = fold(header).replaceAll('_', ' ');
  const unit = Object.entries(TIME_UNITS).find(([, pattern]) => pattern.test(words))?.[0];
  return { unit: unit ?? 'days', isAssumed: !unit };
}

/** "Days" or "Est. weeks", but not "Days late" or "Lag (days)". */
export function namesOnlyTime(header: string): boolean {
  const words = fold(header);
  const rest = Object.values(TIME_UNITS).reduce((text, unit) => text.replace(unit, ''), words);
  return rest !== words && !/\p{L}/u.test(rest.replace(ABOUT_LENGTH, ''));
}

/** Codes such as 08123 stay text, and so do more digits than a number holds. */
const isNumber = (text: string): boolean =>
  !/^[+0]\d|%|[\d ]{16}/.test(text) && isFigure(text) && parseNumber(text) !== null;

export function guessType(sample: readonly Cell[]): FieldType {
  const texts = sample.map(textOf);
  const isDate = (text: string): boolean =>
    /^\d{1,4}[-/.]\w{1,3}[-/.]\d{2,4}$/.test(text) &&
    (parseDate(text, true) ?? parseDate(text, false)) !== null;
  if (texts.every((text) => /^(yes|no|true|false)$/i.test(text))) return 'checkbox';
  if (texts.every(isDate)) return 'date';
  if (sample.every((cell) => typeof cell === 'number' || isNumber(textOf(cell)))) return 'number';
  const isPriced = (text: string): boolean => Boolean(parsePrice(text)?.currency);
  if (texts.every(isFigure) && texts.some(isPriced)) return 'money';
  return texts.some((text) => text.includes('\n')) ? 'textarea' : 'text';
}

/** Reads the cells of one column alike. A cell that does not fit the type stays as its text. */
export class ColumnReader {
  readonly field: FieldDefinition;
  readonly column: number;
  readonly #style: TableStyle;
  readonly #decimal: Decimal | undefined;
  readonly #dayFirst: boolean | 'ambiguous' | undefined;
  /** What a bare number in a column of durations counts. */
  readonly #timeUnit: { unit: string; isAssumed: boolean } | undefined;
  readonly #problems: string[] = [];
  readonly #readings: string[] = [];
  #guess: string | undefined;

  constructor(
    field: FieldDefinition,
    column: number,
    rows: readonly Row[],
    style: TableStyle,
    header = '',
  ) {
    this.field = field;
    this.column = column;
    this.#style = style;
    const texts = sampleOf(rows, column, SAMPLE_SIZE).filter((cell) => typeof cell === 'string');
    const { stored } = kindOf(field);
    this.#decimal = style.decimal ?? (stored === 'numerals' ? guessDecimal(texts) : undefined);
    const shown = stored === 'date' ? guessDayFirst(texts) : undefined;
    this.#dayFirst = shown === 'ambiguous' ? (style.dayFirst ?? shown) : shown;
    this.#timeUnit = field.type === 'duration' ? timeUnitIn(header) : undefined;
  }

  get warnings(): string[] {
    const { label } = this.field;
    const [first] = this.#problems;
    const kept = `Kept ${counted(this.#problems.length, 'cell')} of "${label}" as text: ${first}`;
    const [reading] = this.#readings;
    return [
      first && kept,
      this.#guess && `In "${label}", ${this.#guess}`,
      reading && `Check ${counted(this.#readings.length, 'cell')} of "${label}": ${reading}`,
    ].flatMap((warning) => warning || []);
  }

  read(row: Row, currency: string, wasText = false): FieldValue | undefined {
    const cell = row[this.column];
    if (cell === undefined || !isFilled(cell)) return undefined;
    if (this.field.key === 'pmStatus') return this.#readStatus(textOf(cell));
    if (this.#timeUnit && BARE_LENGTH.test(textOf(cell))) return this.#readLength(textOf(cell));
    const { stored, record, fromPlain } = kindOf(this.field);
    if (this.#style.isOurs) this.#noteDoubt(textOf(cell), currency);
    if (stored === 'as-written') return this.#style.isOurs ? valueText(cell) : textOf(cell);
    if (record?.is(cell)) return cell;
    // Numerals in a text cell are read in the column's own notation.
    const plain = typeof cell === 'number' ? cell : stored !== 'numerals' && textOf(cell);
    const value = plain === false ? undefined : fromPlain?.(plain, currency);
    if (value !== undefined) return value;
    return this.#parse(textOf(cell), currency, wasText);
  }

  /** What the app would refuse or query, were it typed there. */
  #noteDoubt(text: string, currency: string): void {
    if (kindOf(this.field).stored === 'date' && EARLY_SERIAL.test(text)) {
      this.#readings.push(`${text} is what a sheet makes of a small number typed as a date.`);
    }
    if (!this.#timeUnit) return;
    const reading = readValue(text, this.field, { currency });
    if ('problem' in reading) this.#problems.push(reading.problem);
    else if (reading.guess) this.#readings.push(reading.guess);
  }

  #readLength(text: string): string {
    const { unit = '', isAssumed } = this.#timeUnit ?? {};
    // A milestone's 0 is the same in every unit.
    if (isAssumed && /[1-9]/.test(text))
      this.#guess ??= 'numbers without a unit were read as days.';
    return `${text.replace(',', '.')} ${text === '1' ? unit.slice(0, -1) : unit}`;
  }

  #readStatus(text: string): string {
    if (YES.test(text)) return DONE_STATUS;
    return NO.test(text) ? TO_DO_STATUS : readStatus(text);
  }

  #parse(text: string, currency: string, wasText: boolean): FieldValue | undefined {
    const { stored, inProse, fromPlain } = kindOf(this.field);
    if (inProse === 'date' && SERIAL_DATE.test(text)) {
      return new Date(Date.UTC(1899, 11, 30 + Number.parseInt(text, 10)))
        .toISOString()
        .slice(0, 10);
    }
    const isNumeric = stored === 'numerals';
    if (isNumeric && NOTHING.test(text)) return undefined;
    const isExact = this.#style.isOurs && this.#style.usualDecimal === '.';
    const isPlain = isNumeric && (isExact ? PLAIN_NUMBER : UNAMBIGUOUS_NUMBER).test(text);
    if (isPlain && isCountable(Number(text))) return fromPlain?.(Number(text), currency);
    const clear = isNumeric && !wasText && !this.#style.isOurs ? parseClearNumber(text) : null;
    if (clear !== null) return fromPlain?.(clear, currency);
    const dayFirst = this.#dayFirst === 'ambiguous' ? undefined : this.#dayFirst;
    const decimal = this.#decimal ?? this.#style.usualDecimal;
    const reading = readFileValue(text, this.field, { currency, decimal, dayFirst }, wasText);
    if ('problem' in reading) {
      this.#problems.push(reading.problem);
      return text;
    }
    if ((isNumeric || this.#style.isOurs) && reading.guess) this.#readings.push(reading.guess);
    const sign = isNumeric && !this.#decimal ? EITHER_WAY.exec(text)?.[1] : undefined;
    if (sign && (sign === '.' || decimal === ',')) {
      const value = plainValue(reading.value);
      this.#guess ??= `"${text}" is ambiguous, and was read as ${value}. Check the amounts.`;
    }
    return reading.value;
  }
}

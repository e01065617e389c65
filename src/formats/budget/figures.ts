import { eachOf, type Steps } from '../../common/steps';
import { isMoney } from '../../fields/money';
import { markAfter } from '../../text/currencies';
import {
  type Decimal,
  guessDecimal,
  parseClearNumber,
  parseNumber,
  withoutExponents,
} from '../../text/numbers';
import { parsePrice } from '../../text/price';
import { checkColumnCount } from '../columns';
import { type Cell, isFilled, type Row, type Sheet } from '../table/sheet';
import { scaleIn } from './scale';

export const Form = { none: 0, plain: 1, priced: 2, percent: 3, measured: 4 } as const;

type Figure = readonly [value: number, form: number];

export interface FigureColumn {
  /** By row. NaN where there is no figure. 10% is 0.1. */
  readonly values: Float64Array;
  readonly forms: Uint8Array;
}

const SAMPLE_ROWS = 400;
const LONGEST_FIGURE = 40;
/** Keeps a sheet that is both very long and very wide within memory. */
const MOST_CELLS = 20_000_000;
/** A part number, or the "$000" of a header. */
const NO_AMOUNT = /^\p{L}+-\d|(?<![\d.,]|\d[ '’\u00a0\u202f])000/u;
const DATE_OR_CODE = /^0\d|\d[/:-]\d|\d\.\d\d?\.\d/;
const WORDS_OR_SUM = /\p{L}{5,}.*\d|\d ?[x×*+].*\d/u;
const MEASURE = /^([-\d][\d.,' \u00a0]*?)\s?(\p{L}[\p{L}²³23./ ]{0,15})$/u;
const SHOWS_DECIMAL = /\d[.,]\d\d(?!\d)|\d[.,]\d{3}[.,]\d/;
const EITHER_WAY = /^\D*[1-9]\d{0,2}[.,]\d{3}\D*$/;
const DASH_FOR_CENTS = /(?:[.,][-–]{1,2}|(?<=\d)\/[-=])(?=\D*$)/;
const ROUGHLY = /^\s*(?:approx(?:imately)?|about|around|roughly|circa|estimated)\.?\s+/iu;
const SIGN_AT_DIGITS = /\p{Sc} ?[1-9]|[1-9][\d.,]* ?\p{Sc}/u;

/** Whether a cell is an amount with a currency, whatever few words go with it. */
export function holdsPrice(cell: Cell | undefined): boolean {
  if (typeof cell !== 'string') return isMoney(cell) && cell.amount !== 0;
  if (cell.length > LONGEST_FIGURE || !SIGN_AT_DIGITS.test(cell)) return false;
  // "($1,000)" and "in $1,000" give a scale.
  return !/[(×]|\b(?:in|x) /.test(cell) || scaleIn(cell) === undefined;
}

function figureIn(cell: Cell, decimal: Decimal): Figure | undefined {
  if (typeof cell === 'number') return [cell, Form.plain];
  if (typeof cell !== 'string') return isMoney(cell) ? [cell.amount, Form.priced] : undefined;
  const clear = parseClearNumber(cell);
  if (clear !== null) return [clear, Form.plain];
  if (cell.length <= LONGEST_FIGURE && ROUGHLY.test(cell)) {
    const figure = figureIn(cell.replace(ROUGHLY, ''), decimal);
    return figure?.[1] === Form.priced ? figure : undefined;
  }
  if (cell.length > LONGEST_FIGURE || !/^\P{L}*(?:\p{L}{1,4}\P{L}*)?\p{Nd}/u.test(cell))
    return undefined;
  const text = withoutExponents(cell.trim()).replace(DASH_FOR_CENTS, '');
  if (NO_AMOUNT.test(text) || (DATE_OR_CODE.test(text) && !/\p{Sc}/u.test(text))) return undefined;
  if (/^\p{L}/u.test(text) && !/\p{Sc}/u.test(text) && !markAfter(text, 0)) return undefined;
  const [, count, unit] = MEASURE.exec(text) ?? [];
  const number = unit ? null : parseNumber(text, decimal);
  if (number !== null)
    return text.includes('%') ? [number / 100, Form.percent] : [number, Form.plain];
  const price = parsePrice(text, { decimal });
  if (price?.currency && !WORDS_OR_SUM.test(text)) return [price.amount, Form.priced];
  const measure = count ? parseNumber(count, decimal) : null;
  return measure === null ? undefined : [measure, Form.measured];
}

/** "m²" of "120 m²". */
export const unitIn = (text: string): string => MEASURE.exec(text)?.[2]?.trim() ?? '';

const textsOf = (rows: readonly Row[]): string[] =>
  rows
    .slice(0, SAMPLE_ROWS)
    .flatMap((row) => row.slice(0, 40))
    .filter((cell) => typeof cell === 'string')
    .filter((text) => text.length < LONGEST_FIGURE && !/\p{L}{4}/u.test(text))
    .filter((text) => !DATE_OR_CODE.test(text));

/** The decimal signs that a sheet may have, the likelier first. Two where "1.250" is all it shows. */
export function decimalsOf({ rows, delimiter }: Sheet): Decimal[] {
  const texts = textsOf(rows);
  const shown = guessDecimal(texts.filter((text) => SHOWS_DECIMAL.test(text)));
  if (shown) return [shown];
  const open = texts.filter(isEitherWay);
  if (open.length === 0) return [delimiter === ';' ? ',' : '.'];
  const dotted = open.filter((text) => text.includes('.'));
  // Several amounts with three decimals are rarer than several in the thousands.
  if (dotted.length > 1 || (delimiter === ';' && dotted.length > 0)) return [',', '.'];
  return delimiter === ';' && open.length === 1 ? [',', '.'] : ['.', ','];
}

export const isEitherWay = (cell: Cell | undefined): cell is string =>
  typeof cell === 'string' && EITHER_WAY.test(cell);

/** A sheet's cells as numbers. */
export class Figures {
  readonly decimal: Decimal;
  readonly columns = new Map<number, FigureColumn>();
  /** How many figures each row has. */
  readonly counts: Uint16Array;
  width = 0;
  /** Whether columns were passed over for the sheet's size. */
  isCut = false;

  private constructor(rowCount: number, decimal: Decimal) {
    this.decimal = decimal;
    this.counts = new Uint16Array(rowCount);
  }

  static *of(rows: readonly Row[], decimal: Decimal): Steps<Figures> {
    const figures = new Figures(rows.length, decimal);
    yield* eachOf(rows, (row) => {
      figures.width = Math.max(figures.width, row.findLastIndex(isFilled) + 1);
    });
    checkColumnCount(figures.width);
    for (const [index, row] of rows.entries()) {
      figures.#add(row, index);
      if (index % 16 === 0) yield;
    }
    return figures;
  }

  at(row: number, column: number): number {
    return this.columns.get(column)?.values[row] ?? Number.NaN;
  }

  formAt(row: number, column: number): number {
    return this.columns.get(column)?.forms[row] ?? Form.none;
  }

  /** Whether the cell could be an amount: neither a percentage nor a measure. */
  isAmount(row: number, column: number): boolean {
    const form = this.formAt(row, column);
    return form === Form.plain || form === Form.priced;
  }

  #add(row: Row, index: number): void {
    for (let column = 0; column < row.length; column++) {
      const cell = row[column];
      const figure = cell === undefined || cell === '' ? undefined : figureIn(cell, this.decimal);
      const held = figure && this.#column(column);
      if (!held) continue;
      [held.values[index], held.forms[index]] = figure;
      this.counts[index] = (this.counts[index] ?? 0) + 1;
    }
  }

  #column(column: number): FigureColumn | undefined {
    const known = this.columns.get(column);
    if (known) return known;
    const { length } = this.counts;
    this.isCut ||= this.columns.size * length > MOST_CELLS;
    if (this.isCut) return undefined;
    const made = {
      values: new Float64Array(length).fill(Number.NaN),
      forms: new Uint8Array(length),
    };
    this.columns.set(column, made);
    return made;
  }
}

/** The last place that a figure shows: 1 for 1,250, and 0.01 for 12.50. 0 for more than cents. */
export function stepOf(value: number): number {
  if (Number.isInteger(value)) return 1;
  return Math.abs(value * 100 - Math.round(value * 100)) < 1e-6 ? 0.01 : 0;
}

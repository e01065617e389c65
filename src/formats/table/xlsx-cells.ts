import { isCountable } from '../../common/numbers';
import { grouped } from '../../common/text';
import { FileError, LIMITS } from '../plan-file';
import type { Attributes, XmlListener } from '../xml/parse-xml';
import { type Cell, isFilled, type Remark } from './sheet';
import { type Address, columnLetters, parseAddress } from './xlsx-addresses';
import { isoCellText } from './xlsx-dates';
import { formulaAsShown, movedFormula } from './xlsx-formulas';
import { damagedWorkbook, isOn, relationId } from './xlsx-package';
import { type CellStyle, PLAIN_STYLE } from './xlsx-styles';
import { type StyledText, TextRuns, unescapeText } from './xlsx-texts';

/** What the sheets of a workbook share. */
export interface Workbook {
  readonly texts: readonly StyledText[];
  readonly styles: readonly CellStyle[];
  /** Whether it asks to be calculated when it is opened. */
  readonly awaitsCalculation: boolean;
  /** Of all the sheets read so far, with the empty cells to the left of a filled one. */
  cellCount: number;
}

export interface GridRow {
  readonly number: number;
  readonly cells: Cell[];
  readonly isHidden: boolean;
  /** Its grouping level, else the indent of its first indented cell. */
  depth: number;
  /** Of its first text. */
  isBold?: boolean;
  isStruck?: boolean;
  formulas?: Map<number, string>;
  /** By column. */
  remarks?: Map<number, Remark>;
}

export interface LinkedRange {
  readonly range: string | undefined;
  readonly relation: string | undefined;
  readonly fragment: string | undefined;
}

export const UNCALCULATED = 'uncalculated';

const NO_ATTRIBUTES: Attributes = new Map();

export function addRemark(row: GridRow, remark: Remark): void {
  row.remarks ??= new Map();
  row.remarks.set(remark.column, { ...row.remarks.get(remark.column), ...remark });
}

/** Listens to a worksheet's XML. Cells and rows that hold only formatting cost no memory. */
export class CellReader implements XmlListener {
  /** By number. */
  readonly rows = new Map<number, GridRow>();
  readonly mergedRanges: (string | undefined)[] = [];
  readonly links: LinkedRange[] = [];
  /** Whether any formula has a result other than 0. */
  hasResults = false;

  readonly #workbook: Workbook;
  readonly #runs = new TextRuns();
  readonly #sharedFormulas = new Map<string | undefined, { text: string; origin: Address }>();
  #rowAttributes = NO_ATTRIBUTES;
  #cellAttributes = NO_ATTRIBUTES;
  #formulaAttributes: Attributes | undefined;
  #address: Address = { column: -1, row: 0 };
  #element = '';
  #value: string | undefined;
  #formula = '';

  constructor(workbook: Workbook) {
    this.#workbook = workbook;
  }

  open(name: string, getAttributes: () => Attributes): void {
    this.#element = name;
    if (name === 'c') this.#startCell(getAttributes());
    else if (name === 'v') this.#value = '';
    else if (name === 'f') this.#formulaAttributes = getAttributes();
    else if (name === 'row') this.#startRow(getAttributes());
    else if (name === 'mergecell') this.mergedRanges.push(getAttributes().get('ref'));
    else if (name === 'hyperlink') this.#addLink(getAttributes());
    else this.#runs.open(name, getAttributes);
  }

  text(text: string): void {
    if (this.#element === 'v') this.#value += text;
    else if (this.#element === 'f') this.#formula += text;
    else this.#runs.text(text);
  }

  close(name: string): void {
    this.#element = '';
    if (name === 'c') this.#endCell();
    else this.#runs.close(name);
  }

  #addLink(attributes: Attributes): void {
    this.links.push({
      range: attributes.get('ref'),
      relation: relationId(attributes),
      fragment: attributes.get('location'),
    });
  }

  #startRow(attributes: Attributes): void {
    this.#rowAttributes = attributes;
    this.#address = { column: -1, row: Number(attributes.get('r')) || this.#address.row + 1 };
  }

  #startCell(attributes: Attributes): void {
    const { column, row } = this.#address;
    this.#address = parseAddress(attributes.get('r')) ?? { column: column + 1, row };
    this.#cellAttributes = attributes;
    this.#formulaAttributes = undefined;
    this.#value = undefined;
    this.#formula = '';
  }

  #endCell(): void {
    const type = this.#cellAttributes.get('t');
    if (this.#value === undefined && !this.#formulaAttributes && type !== 'inlineStr') return;
    const style = this.#workbook.styles[Number(this.#cellAttributes.get('s') ?? 0)] ?? PLAIN_STYLE;
    const styled = this.#styledText(type);
    const cell = styled?.text ?? this.#plainCell(type, style);
    const fault = styled ? undefined : this.#fault(type);
    const formula = this.#expandedFormula();
    if (formula && Number(this.#value ?? 0) !== 0) this.hasResults = true;
    if (!fault && !formula && cell === '') return;

    const { column } = this.#address;
    const row = this.#rowWithRoom();
    row.cells[column] = cell;
    row.depth ||= style.indent;
    const isText = (styled !== undefined || type === 'str') && isFilled(cell);
    if (isText) row.isBold ??= styled?.isBold ?? style.isBold;
    if (isText) row.isStruck ??= style.isStruck;
    if (fault) addRemark(row, { column, fault });
    if (formula) row.formulas = (row.formulas ?? new Map()).set(column, formula);
  }

  #styledText(type: string | undefined): StyledText | undefined {
    if (type === 'inlineStr' && !this.#value) return this.#runs.take();
    if (type !== 's' || !this.#value) return undefined;
    const shared = this.#workbook.texts[Number(this.#value)];
    if (shared) return shared;
    const { column, row } = this.#address;
    throw damagedWorkbook(`the text of cell ${columnLetters(column)}${row} is missing`);
  }

  #plainCell(type: string | undefined, style: CellStyle): Cell {
    const value = this.#value ?? '';
    if (type === 'str' || type === 'inlineStr') return unescapeText(value);
    if (type === 'e' || value.trim() === '') return '';
    if (type === 'b') return isOn(value.trim().toLowerCase());
    if (type === 'd') return isoCellText(value.trim());
    const number = Number(value);
    return isCountable(number) ? style.show(number) : value;
  }

  #fault(type: string | undefined): string | undefined {
    if (type === 'e') return this.#value?.trim() || '#N/A';
    // An empty text is a result, as of IF(A1="", "", A1).
    const hasResult = type === 'str' ? this.#value !== undefined : Boolean(this.#value?.trim());
    return this.#formulaAttributes && !hasResult ? UNCALCULATED : undefined;
  }

  /** A formula that was filled down is written once, in its first cell. */
  #expandedFormula(): string {
    if (!this.#formulaAttributes) return '';
    const text = formulaAsShown(this.#formula);
    if (this.#formulaAttributes.get('t') !== 'shared') return text;
    const group = this.#formulaAttributes.get('si');
    const shared = this.#sharedFormulas.get(group);
    if (text === '') return shared ? movedFormula(shared.text, shared.origin, this.#address) : '';
    this.#sharedFormulas.set(group, { text, origin: this.#address });
    return text;
  }

  #rowWithRoom(): GridRow {
    const { column, row: number } = this.#address;
    let row = this.rows.get(number);
    if (!row) {
      const attributes = this.#rowAttributes;
      const isHidden = isOn(attributes.get('hidden'));
      row = { number, cells: [], isHidden, depth: Number(attributes.get('outlineLevel')) || 0 };
      this.rows.set(number, row);
    }
    this.#workbook.cellCount += Math.max(0, column + 1 - row.cells.length);
    if (this.#workbook.cellCount > LIMITS.cells) {
      throw new FileError(
        `The workbook is too large: its rows times its columns may be at most ${grouped(LIMITS.cells)}. Delete any stray cells far from the table.`,
      );
    }
    while (row.cells.length < column) row.cells.push('');
    return row;
  }
}

import { counted } from '../../common/text';
import { costKeyOf } from '../../estimate/totals';
import { isMoney, type Money } from '../../fields/money';
import { quantityValue } from '../../fields/quantity';
import type { FieldType, FieldValue } from '../../fields/values';
import { valueText } from '../../fields/values';
import { guessDayFirst } from '../../text/dates';
import { lettersOf } from '../../text/fold';
import { nameOf, type ProjectInfo } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import {
  DURATION,
  fieldsOf,
  isLineField,
  LIKELIHOOD,
  LINE_FIELDS,
  UNIT_PRICE,
} from '../../tree/patterns';
import { append, blankContent, type Content } from '../build-tree';
import { readEvidence } from '../citations';
import { findField, NewColumns } from '../columns';
import { LIMITS, OWN_LIMITS } from '../plan-file';
import { ColumnReader, currencyIn, guessType, type TableStyle } from './column-reader';
import { COMPANIONS, type Companion, meaningOf, RANGE_COMPANIONS, type Role } from './header';
import type { Layout } from './layout';
import { COST_RATE } from './lines';
import { type Cell, isFilled, type Row, sampleOf, textOf } from './sheet';
import { readSourceLine } from './source-cells';

const FIELD_ROLES: readonly Role[] = [
  'vendor',
  'leadTime',
  'pmStatus',
  'pmAssignee',
  'pmStartDate',
  'pmDueDate',
];

const DATE_ROLES = ['pmStartDate', 'pmDueDate', 'finish', 'actualStart', 'actualFinish'] as const;

const PARTS = [
  'description',
  'notes',
  'sources',
  'dependencies',
  'timing',
  'alternatives',
  'percentOf',
] as const;
const DATES_SAMPLED = 2_000;
const TAX_BASES = ['included', 'excluded'] as const;

const isBareZero = (cell: Cell | undefined): boolean => /^0([.,]0+)?$/.test(textOf(cell));

const lineFieldAt = (header: string): FieldDefinition | undefined =>
  [...LINE_FIELDS, COST_RATE].find(({ label }) => lettersOf(label) === lettersOf(header));

export interface RowOptions extends Pick<TableStyle, 'usualDecimal' | 'decimal' | 'dayFirst'> {
  /** The user's choice, which comes before what a header says. */
  readonly currency?: string;
  /** Of the columns whose type is known. */
  readonly types?: ReadonlyMap<number, FieldType>;
}

interface FieldColumn extends Partial<Record<Companion, number>> {
  readonly reader: ColumnReader;
  /** Of a range's low and high. */
  readonly ends: readonly (ColumnReader | undefined)[];
  readonly headerCurrency: string | undefined;
  /** In an export of version 1, a bare 0 beside a currency is a cost that nobody filled. */
  readonly hasUnfilledZeros: boolean;
}

/** Reads what a row holds, apart from its place in the tree. */
export class RowReader {
  /** The field that a sheet's main amounts go to. */
  readonly costKey: string;
  readonly #layout: Layout;
  readonly #base: ProjectInfo;
  readonly #style: TableStyle;
  /** The columns that time the rows, which share one order of day and month. */
  readonly #dateColumns: readonly number[];
  readonly #dateStyle: TableStyle;
  readonly #newColumns: NewColumns;
  readonly #fields: FieldColumn[] = [];
  readonly #currencies = new Map<string, string | undefined>();
  readonly #keys = new Map<number, string>();
  readonly #usedKeys = new Set<string>();
  readonly #currency: string | undefined;
  readonly #outOfRange: string[] = [];
  #unfilled = 0;

  constructor(layout: Layout, project: ProjectInfo, options: RowOptions) {
    this.#layout = layout;
    this.#base = project;
    this.#newColumns = new NewColumns(project, (layout.isOurs ? OWN_LIMITS : LIMITS).columns);
    this.#currency = options.currency;
    this.costKey = costKeyOf(project);
    const { cost, unitPrice } = layout.columns;
    this.#style = { ...options, currency: project.currency, isOurs: layout.isOurs };
    this.#dateColumns = DATE_ROLES.flatMap((role) => layout.columns[role] ?? []);
    const dates = this.#dateColumns.flatMap((column) =>
      sampleOf(layout.rows, column, DATES_SAMPLED),
    );
    const order = guessDayFirst(dates.map(textOf));
    this.#dateStyle = {
      ...this.#style,
      dayFirst: order === 'ambiguous' ? options.dayFirst : order,
    };
    const byKey = (key: string): FieldDefinition | undefined =>
      fieldsOf(project).find((field) => field.key === key);
    this.#add(cost, byKey(this.costKey));
    this.#add(unitPrice, UNIT_PRICE);
    for (const role of FIELD_ROLES) this.#add(layout.columns[role], byKey(role));
    // In some patterns a duration is the length of a shot or a lesson.
    this.#add(layout.columns.duration, findField(project, DURATION.label) ?? DURATION);
    // A field takes its companions, even those that were moved in front of it.
    const late = new Set([...layout.others].filter((column) => layout.mayLead(column)));
    for (const column of [...[...layout.others].filter((one) => !late.has(one)), ...late]) {
      if (!layout.others.has(column)) continue;
      const header = layout.headers[column] ?? '';
      const ofLine = layout.hasLines ? lineFieldAt(header) : undefined;
      const isLikelihood = layout.hasRisks && lettersOf(header) === lettersOf(LIKELIHOOD.label);
      const known = isLikelihood ? LIKELIHOOD : (ofLine ?? findField(project, header));
      // Only the column that was taken as the costs may count.
      const isUsable = layout.isOurs || known?.key !== this.costKey;
      this.#add(column, (isUsable && known) || options.types?.get(column));
    }
  }

  /** The fields and other parts of a row that the table has a column for. */
  get columns(): Set<string> {
    const parts = PARTS.filter((role) => this.#layout.columns[role] !== undefined);
    const { progress, actualStart, actualFinish } = this.#layout.columns;
    const isTimed = (progress ?? actualStart ?? actualFinish) !== undefined;
    return new Set([...parts, ...this.#keys.values(), ...(isTimed ? ['timing'] : [])]);
  }

  keyOf(column: number): string | undefined {
    return this.#keys.get(column);
  }

  /** For a column of dates that fills no field. */
  dateReader(column: number | undefined): ColumnReader | undefined {
    if (column === undefined) return undefined;
    const { headers, rows } = this.#layout;
    const field = { key: '', label: headers[column] ?? '', type: 'date' } as const;
    return new ColumnReader(field, column, rows, this.#dateStyle);
  }

  /** The labels of the columns of dates that time nothing. */
  get otherDates(): string[] {
    return this.#fields
      .filter(
        ({ reader }) => reader.field.type === 'date' && this.#layout.others.has(reader.column),
      )
      .map(({ reader }) => reader.field.label);
  }

  /** A field that no column holds. */
  addField(label: string, type: FieldType): FieldDefinition {
    return findField(this.project, label) ?? this.#newColumns.add(label, type);
  }

  get project(): ProjectInfo {
    return this.#newColumns.addTo(this.#base);
  }

  get warnings(): string[] {
    const readers = this.#fields.flatMap(({ reader, ends }) => [reader, ...ends]);
    const warnings = readers.flatMap((reader) => reader?.warnings ?? []);
    const [first] = this.#outOfRange;
    if (first) {
      warnings.push(
        `Left out the range of ${counted(this.#outOfRange.length, 'amount')} outside it, as in "${first}".`,
      );
    }
    if (this.#unfilled === 0) return warnings;
    return [
      ...warnings,
      `Read ${counted(this.#unfilled, 'amount')} of 0 as not filled in, as earlier exports meant it. Write "free" for what costs nothing.`,
    ];
  }

  read(row: Row): Content {
    const layout = this.#layout;
    const text = (role: Role): string =>
      (layout.isOurs ? valueText : textOf)(layout.cell(row, role));
    const content = {
      ...blankContent(text('name')),
      description: text('description'),
      notes: text('notes'),
    };
    for (const line of text('sources').split('\n')) {
      const sources = line === '' ? [] : readSourceLine(line);
      if (sources.length > 0) content.sources = [...content.sources, ...sources];
      else if (line.trim() !== '') append(content, 'notes', `Source: ${line}`);
    }
    const fields: Record<string, FieldValue> = {};
    for (const column of this.#fields) this.#readField(content, fields, row, column);
    content.fields = fields;
    return content;
  }

  /** A column without a field of the project's becomes a new one. */
  #add(column: number | undefined, known: FieldDefinition | FieldType | undefined): void {
    if (column === undefined) return;
    const { rows, headers } = this.#layout;
    const header = headers[column] ?? '';
    const companions = this.#takeCompanions(column, typeof known === 'object' ? known.type : known);
    const sample = sampleOf(rows, column);
    const isFree = typeof known === 'object' && !this.#usedKeys.has(known.key);
    if (isFree) this.#keys.set(column, known.key);
    if (sample.length === 0) return;
    const named = currencyIn(header, this.#base.currency);
    const headerCurrency = named && (this.#currency ?? named);
    const hasCurrency = companions.currency !== undefined || headerCurrency !== undefined;
    // The code 1.10 is not 1.1.
    const guessed = meaningOf(header)?.role === 'wbs' ? 'text' : guessType(sample);
    const type = hasCurrency && guessed === 'number' ? 'money' : guessed;
    const label = header || `Column ${column + 1}`;
    const field = isFree
      ? known
      : this.#newColumns.add(label, typeof known === 'string' ? known : type);
    this.#keys.set(column, field.key);
    this.#usedKeys.add(field.key);
    const style = this.#dateColumns.includes(column) ? this.#dateStyle : this.#style;
    const reader = new ColumnReader(field, column, rows, style, header);
    const [top = []] = rows;
    const namesCurrency = isFilled(top[companions.currency ?? -1]) && !isFilled(top[column]);
    const isExport = this.#layout.isOurs && isBareZero(this.#layout.cell(top, 'level'));
    this.#fields.push({
      hasUnfilledZeros: isExport && !namesCurrency,
      currency: this.#layout.columns.currency,
      ...companions,
      reader,
      ends: [companions.low, companions.high].map((end) => this.#endReader(end)),
      headerCurrency,
    });
  }

  #takeCompanions(column: number, type: FieldType | undefined): Partial<Record<Companion, number>> {
    const layout = this.#layout;
    const usual = layout.takeCompanions(column, COMPANIONS);
    // Anywhere else, "Cost low" or "Quantity unit" is a column of its own.
    if (!layout.isEstimate) return usual;
    if (type === 'quantity') return { ...usual, ...layout.takeCompanions(column, ['unit']) };
    const holdsMoney = type === 'money' || type === 'price' || usual.currency !== undefined;
    return holdsMoney ? { ...usual, ...layout.takeCompanions(column, RANGE_COMPANIONS) } : usual;
  }

  #endReader(column: number | undefined): ColumnReader | undefined {
    if (column === undefined) return undefined;
    const { headers, rows } = this.#layout;
    const field = { key: '', label: headers[column] ?? '', type: 'money' } as const;
    return new ColumnReader(field, column, rows, this.#style);
  }

  #withRange(price: Money, content: Content, row: Row, { ends }: FieldColumn): Money {
    const { amount, currency } = price;
    const [low, high] = ends.map((end) => [end?.read(row, currency)].find(isMoney)?.amount);
    if (price.low !== undefined || (low ?? high) === undefined) return price;
    if ((low ?? amount) <= amount && amount <= (high ?? amount)) {
      return { ...price, low: low ?? amount, ...(high !== undefined && { high }) };
    }
    this.#outOfRange.push(nameOf(content));
    return price;
  }

  #currencyOf(text: string): string | undefined {
    if (/^[A-Z]{3}$/.test(text)) return text;
    if (!this.#currencies.has(text))
      this.#currencies.set(text, currencyIn(text, this.#base.currency));
    return this.#currencies.get(text);
  }

  #readField(
    content: Content,
    fields: Record<string, FieldValue>,
    row: Row,
    column: FieldColumn,
  ): void {
    const beside = (companion: Companion): string => {
      const at = column[companion];
      return at === undefined ? '' : textOf(row[at]);
    };
    if (column.hasUnfilledZeros && beside('currency') && isBareZero(row[column.reader.column])) {
      this.#unfilled++;
      return;
    }
    const currency = this.#currencyOf(beside('currency')) ?? column.headerCurrency;
    // An export puts a currency beside every amount.
    const wasText = this.#layout.isOurs && !currency && !isLineField(column.reader.field);
    let value = column.reader.read(row, currency ?? this.#base.currency, wasText);
    if (value === undefined) return;
    if (typeof value === 'number') value = quantityValue({ count: value, unit: beside('unit') });
    if (isMoney(value)) {
      const tax = TAX_BASES.find((basis) =>
        beside('tax').toLowerCase().startsWith(basis.slice(0, 2)),
      );
      const terms = {
        ...(beside('per') && { per: beside('per') }),
        ...(tax && !value.tax && { tax }),
      };
      value = this.#withRange({ ...value, ...terms }, content, row, column);
    }
    const { key } = column.reader.field;
    fields[key] = value;
    if (beside('source') === '') return;
    const [first = '', ...lines] = beside('source').split('\n');
    const [source] = readSourceLine(first);
    const evidence = source && readEvidence(source, lines, value);
    if (evidence) content.evidence = { ...content.evidence, [key]: evidence };
  }
}

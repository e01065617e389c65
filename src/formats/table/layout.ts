import { lettersOf } from '../../text/fold';
import { parsePrice } from '../../text/price';
import { checkColumnCount } from '../columns';
import { FileError } from '../plan-file';
import {
  type Companion,
  findHeader,
  HEADERS,
  isNumberedLevel,
  LINES_SETTING,
  meaningOf,
  type Role,
} from './header';
import { type Cell, isFigure, isFilled, type Row, sampleOf, textOf } from './sheet';

const WBS_CODE = /^(?:[A-Z]|\d+)(?:[.,-]\d+)*\.?$/;
export const LEVEL_WORDS = ['project', 'phase', 'item', 'task', 'subtask'];

const isLevel = (text: string): boolean =>
  /^(?:l|level ?)?\d{1,6}(?:[.,]0+)?$/i.test(text) || LEVEL_WORDS.includes(lettersOf(text));
const isDotted = (texts: readonly string[]): boolean =>
  texts.every((text) => WBS_CODE.test(text)) &&
  texts.some((text) => text.includes('.') && texts.includes(text.replace(/\.\d+\.?$/, '')));

/** A second header line, such as "€" below "Cost". */
function isUnitsRow(row: Row | undefined): boolean {
  const texts = row?.filter(isFilled).map(textOf) ?? [];
  const isUnit = (text: string): boolean =>
    /^(?:\p{Sc}|%|USD|EUR|GBP|[([]\D{1,10}[)\]])$/u.test(text);
  return texts.length > 0 && !isFilled(row?.[0]) && texts.every(isUnit);
}

/** A header has its meaning only if the cells below it agree. */
const FITS: Partial<Record<Role, (texts: string[]) => boolean>> = {
  level: (texts) => texts.filter(isLevel).length > texts.length / 2,
  sources: (texts) => texts.some((text) => /https?:\/\//.test(text)),
  alternatives: () => false,
  pattern: () => false,
};

/** Says which column of a table is what. */
export class Layout {
  readonly titleRows: readonly Row[];
  readonly headers: readonly string[];
  readonly rows: readonly Row[];
  /** Our own export, whose amounts and spaces are exact. */
  readonly isOurs: boolean;
  readonly hasHeader: boolean;
  /** The lines of our export's "Project settings". */
  readonly settings: readonly string[];
  /** Our export of a plan with quantities or percentages. In no other sheet do they compute. */
  readonly hasLines: boolean;
  readonly columns: Partial<Record<Role, number>> = {};
  /** Columns that name a row's ancestors, from the top down. */
  readonly groups: number[] = [];
  readonly #taken = new Set<number>();

  constructor(all: readonly Row[], isPasted: boolean) {
    const at = findHeader(all, isPasted);
    const header = (all[at] ?? []).map(textOf);
    const width = all.reduce((widest, row) => Math.max(widest, row.findLastIndex(isFilled) + 1), 0);
    checkColumnCount(width);
    this.hasHeader = at >= 0;
    this.titleRows = all.slice(0, Math.max(at, 0));
    const units = at >= 0 ? [all[at + 1]].find(isUnitsRow) : undefined;
    this.headers = Array.from({ length: width }, (_, column) => {
      const unit = textOf(units?.[column]).replace(/^[([]|[)\]]$/g, '');
      return (header[column] ?? '') + (unit && ` (${unit})`);
    });
    this.isOurs = header.some((text) => meaningOf(text)?.role === 'branchTotal');
    const repeatsHeader = (row: Row): boolean =>
      !this.isOurs &&
      header.length > 1 &&
      header.every((text, column) => textOf(row[column]) === text);
    this.rows = all.slice(at + (units ? 2 : 1)).filter((row) => !repeatsHeader(row));
    if (this.rows.length === 0) {
      throw new FileError(`The table has no rows${this.hasHeader ? ' below its header' : ''}.`);
    }
    if (this.isOurs) this.#readOwnHeaders();
    else this.#guessRoles();
    this.settings = this.#texts(this.columns.settings).flatMap((text) => text.split(/\s*\n\s*/));
    this.hasLines = this.columns.working !== undefined || this.settings.includes(LINES_SETTING);
    // In an earlier export, a column of that name is the plan's own.
    if (!this.hasLines) this.#release('percentOf');
  }

  /** Our export of a plan that holds more than plain amounts. */
  get isEstimate(): boolean {
    return this.hasLines || this.columns.settings !== undefined;
  }

  /** The columns without a role, which become fields. */
  get others(): number[] {
    return [...this.headers.keys()].filter((column) => !this.#taken.has(column));
  }

  cell(row: Row, role: Role): Cell {
    return row[this.columns[role] ?? -1] ?? '';
  }

  /** Takes the columns that go with a field's. */
  takeCompanions(
    column: number,
    companions: readonly Companion[],
  ): Partial<Record<Companion, number>> {
    const found = companions.flatMap((companion) => {
      const wanted = lettersOf(`${this.headers[column]} ${companion}`);
      const at = this.others.find(
        (other) =>
          (other > column || this.isEstimate) && lettersOf(this.headers[other] ?? '') === wanted,
      );
      if (at === undefined || (companion === 'source' && !this.isOurs)) return [];
      this.#taken.add(at);
      return [[companion, at] as const];
    });
    return Object.fromEntries(found);
  }

  #take(role: Role, column: number | undefined): void {
    if (column === undefined || this.columns[role] !== undefined) return;
    this.columns[role] = column;
    this.#taken.add(column);
  }

  /** Frees a column for another use. */
  #release(role: Role): number | undefined {
    const column = this.columns[role];
    delete this.columns[role];
    this.#taken.delete(column ?? -1);
    return column;
  }

  #texts(column: number | undefined): string[] {
    return sampleOf(this.rows, column ?? -1).map(textOf);
  }

  #readOwnHeaders(): void {
    for (const [role, label] of Object.entries(HEADERS)) {
      const column = this.headers.findIndex((header) => lettersOf(header) === lettersOf(label));
      if (column >= 0) this.#take(role as Role, column);
    }
    this.#chooseName();
  }

  #guessRoles(): void {
    const meanings = this.headers.flatMap((header, column) => {
      const meaning = meaningOf(header);
      return meaning ? { ...meaning, column, texts: this.#texts(column) } : [];
    });
    for (const { role, column, texts } of meanings.toSorted((a, b) => a.rank - b.rank)) {
      const isNumbering = ['name', 'level', 'id'].includes(role) && isDotted(texts);
      if (isNumbering) this.#take('wbs', column);
      else if (role !== 'group' && texts.length > 0 && (FITS[role]?.(texts) ?? true)) {
        this.#take(role, column);
      }
    }
    const [first] = this.others;
    if (first === 0 && !this.headers[0] && isDotted(this.#texts(0))) this.#take('wbs', 0);
    const { level, wbs, parent, path } = this.columns;
    if ((level ?? wbs ?? parent ?? path) === undefined) this.#takeGroups(meanings);
    this.#chooseName();
    this.#chooseCost();
    this.#release('subtask');
    if ((parent ?? this.columns.dependencies) === undefined) this.#release('id');
  }

  #takeGroups(meanings: readonly { role: Role; column: number; texts: string[] }[]): void {
    for (const { role, column, texts } of meanings) {
      if (role === 'group' && texts.length > 0) this.groups.push(column);
    }
    const { name, subtask } = this.columns;
    if (name !== undefined && subtask !== undefined) {
      this.groups.push(name, subtask);
      this.#release('name');
      delete this.columns.subtask;
    }
    for (const column of this.groups) this.#taken.add(column);
  }

  #chooseName(): void {
    const isNumbers = (column: number | undefined): boolean => this.#texts(column).every(isFigure);
    const { name, description, path } = this.columns;
    if (this.isOurs && name !== undefined) return;
    if (name !== undefined && description !== undefined && isNumbers(name)) {
      this.#take('id', this.#release('name'));
    }
    if (this.columns.name !== undefined || path !== undefined) return;
    const namesLevels = this.groups.some((column) => {
      const header = this.headers[column] ?? '';
      return isNumberedLevel(header) || meaningOf(header)?.role === 'subtask';
    });
    if (namesLevels) return;
    const firstText = this.others.find((column) => !isNumbers(column));
    const isUnknownFirst = firstText !== undefined && firstText < (description ?? Infinity);
    this.#take('name', isUnknownFirst ? firstText : this.#release('description'));
    if (this.groups.length > 0 || this.columns.name !== undefined) return;
    const role = (Object.keys(this.columns) as Role[]).find((key) => !isNumbers(this.columns[key]));
    const filled = this.others.find((column) => this.#texts(column).length > 0);
    this.#take('name', role ? this.#release(role) : (filled ?? 0));
  }

  #chooseCost(): void {
    const has = (role: Role): boolean => this.columns[role] !== undefined;
    if (has('quantity')) {
      if (!has('unitPrice')) this.#take('unitPrice', this.#release('price'));
      if (has('total') && !has('unitPrice')) this.#take('unitPrice', this.#release('cost'));
      if (has('total')) this.#release('cost');
    }
    this.#take('cost', this.#release('total'));
    this.#take('cost', this.#release('price'));
    if (!has('quantity')) this.#take('cost', this.#release('unitPrice'));
    if (has('cost') || has('unitPrice')) return;
    const figures = this.others.filter((column) => {
      const texts = this.#texts(column);
      return texts.length > 0 && texts.every((text) => isFigure(text) && parsePrice(text));
    });
    const priced = figures.filter((column) =>
      this.#texts(column).some((text) => parsePrice(text)?.currency),
    );
    const candidates = this.hasHeader || priced.length > 0 ? priced : figures;
    if (candidates.length === 1) this.#take('cost', candidates[0]);
    else if (!has('cost')) this.#release('currency');
  }
}

// The roles of a table's columns, apart from those that its amounts come from.
import { lettersOf } from '../../text/fold';
import { isNumberedLevel, LEVEL_WORDS, meaningOf } from '../table/header';
import { isFigure, textOf } from '../table/sheet';
import { COLUMN_ROLES, type ColumnRole, SHARED_ROLES } from './reading';
import { namesMoney, type Table } from './table';
import { takeTaskRoles } from './task-roles';
import { hintsIn, sideOf, totalnessOf } from './words';

const SAMPLE_ROWS = 300;
const WBS_CODE = /^(?:[A-Z]|[IVX]+|\d+)(?:[.,-]\d+)*\.?$/;
const AMOUNT_ROLES = new Set(['cost', 'quantity', 'unitPrice']);
const FIGURE_HINTS = ['amount', 'price', 'each', 'quantity', 'total'] as const;
const ROW_TYPES = /^(?:section|task|note|meta)$/i;

const most = (texts: readonly string[], test: (text: string) => boolean): boolean =>
  texts.filter(test).length > texts.length / 2;

const isLevel = (text: string): boolean =>
  /^(?:l|level ?)?\d{1,6}(?:[.,]0+)?$/i.test(text) || LEVEL_WORDS.includes(lettersOf(text));

/** Codes of which some continue others, as 1.1 does 1. */
function isDotted(texts: readonly string[]): boolean {
  const codes = new Set(texts.map((text) => text.replace(/(?:\.0+)?\.?$/, '')));
  const dotted = [...codes].filter((code) => /\.\d+$/.test(code));
  return (
    texts.filter((text) => WBS_CODE.test(text)).length >= texts.length * 0.7 &&
    most(dotted, (code) => codes.has(code.replace(/\.\d+$/, '')))
  );
}

/** "1.2 Field officer" looks like a measure, but measures repeat their unit. */
function areNumberedNames(texts: readonly string[]): boolean {
  const names = texts.flatMap((text) => /^\d+\.[\d.]* (\p{Lu}.*)/u.exec(text)?.[1] ?? []);
  return new Set(names).size > Math.max(1, texts.length / 2);
}

const isWording = (text: string): boolean =>
  /\p{L}{2}|\p{sc=Han}|^\p{L}$/u.test(text) && !isFigure(text) && !/^(?:https?:|www\.)/.test(text);

/** A header has its meaning only if the cells below it agree. */
const FITS: Partial<Record<ColumnRole, (texts: readonly string[]) => boolean>> = {
  level: (texts) => most(texts, isLevel),
  sources: (texts) => texts.some((text) => /https?:\/\//.test(text)),
  rowType: (texts) =>
    texts.every((text) => ROW_TYPES.test(text)) && /section|note/i.test(texts.join()),
  name: (texts) => texts.some((text) => !/^(?:https?:|www\.)/.test(text)),
};

class RoleGuesser {
  readonly roles: ColumnRole[];
  readonly #table: Table;
  /** The sampled rows that are neither headers nor totals, as text. */
  readonly #rows: string[][];
  /** Those of them that look like lines. */
  readonly #lines: string[][];

  constructor(table: Table) {
    const { sheet, start, headerRows, columns, headers, figures } = table;
    this.#table = table;
    const own = new Set(columns);
    this.roles = headers.map((_, column) => (own.has(column) ? 'field' : 'ignored'));
    const all = sheet.rows
      .slice(start, start + SAMPLE_ROWS)
      .map((row, at) => ({
        row: start + at,
        texts: headers.map((_, column) => textOf(row[column])),
      }))
      .filter(({ row }) => !headerRows.has(row));
    const plain = all.filter(
      ({ texts }) => !texts.slice(0, 12).some((text) => totalnessOf(text) > 0),
    );
    const rows = plain.length > 0 ? plain : all;
    const priced = rows.filter(({ row, texts }) => {
      const first = texts.findIndex(Boolean);
      return columns.some((column) => column > first && figures.at(row, column));
    });
    this.#rows = rows.map(({ texts }) => texts);
    this.#lines = (priced.length > rows.length / 3 ? priced : rows).map(({ texts }) => texts);
  }

  guess(): ColumnRole[] {
    this.#takeByHeader();
    const [first = 0] = this.#free().filter((column) => this.#texts(column).length > 0);
    const isFirst = this.#table.columns.every(
      (column) => column >= first || this.#texts(column).every((text) => !isWording(text)),
    );
    const isCount = hintsIn(this.#header(first)).has('quantity');
    if (isFirst && !isCount && !namesMoney(this.#header(first)) && isDotted(this.#texts(first)))
      this.#take('wbs', first);
    const isNested = (['level', 'wbs', 'parent', 'path'] as const).some((role) => this.#has(role));
    if (!isNested) this.#takeNamedGroups();
    this.#chooseName();
    if (!isNested) this.#takeRepeatingGroups();
    this.#chooseId();
    takeTaskRoles(this.roles, this.#table.headers, this.#rows);
    return this.roles;
  }

  #header(column: number): string {
    return this.#table.headers[column] ?? '';
  }

  #texts(column: number, rows = this.#rows): string[] {
    return rows.flatMap((row) => row[column] || []);
  }

  #free(): number[] {
    return this.#table.columns.filter((column) => this.roles[column] === 'field');
  }

  #has(role: ColumnRole): boolean {
    return this.roles.includes(role);
  }

  #take(role: ColumnRole, column: number | undefined): void {
    if (column === undefined || (!SHARED_ROLES.has(role) && this.#has(role))) return;
    this.roles[column] = role;
  }

  #takeByHeader(): void {
    const meanings = this.#free().flatMap((column) => {
      const meaning = meaningOf(this.#header(column));
      return meaning ? { ...meaning, column } : [];
    });
    for (const { role, column } of meanings.sort((a, b) => a.rank - b.rank)) {
      const texts = this.#texts(column);
      if (['name', 'level', 'id'].includes(role) && texts.length > 0 && isDotted(texts)) {
        this.#take('wbs', column);
      } else if (role in COLUMN_ROLES && role !== 'group' && !AMOUNT_ROLES.has(role)) {
        const known = role as ColumnRole;
        const fits = texts.length > 0 && (FITS[known]?.(texts) ?? true);
        if (fits) this.#take(known, column);
      }
    }
  }

  /** "Section" may head the sections' totals. Their numbers would stand before the names. */
  #holdsAmounts(column: number): boolean {
    const name = this.roles.indexOf('name');
    const texts = this.#texts(column);
    const isNumbering =
      new Set(texts).size === texts.length && texts.length > this.#lines.length / 2;
    return ((name >= 0 && column > name) || isNumbering) && texts.every(isFigure);
  }

  #takeNamedGroups(): void {
    const withRole = (role: string): number[] =>
      this.#free().filter(
        (column) =>
          meaningOf(this.#header(column))?.role === role && this.#texts(column).length > 0,
      );
    for (const column of withRole('group'))
      if (!this.#holdsAmounts(column)) this.#take('group', column);
    const [subtask] = withRole('subtask');
    if (subtask === undefined || !this.#has('name')) return;
    this.#take('group', this.roles.indexOf('name'));
    this.#take('group', subtask);
  }

  /** The share of the lines that a column tells apart by words. */
  #naming(column: number): number {
    const texts = this.#texts(column, this.#lines).filter(isWording);
    const codes = texts.filter((text) => /^\S*\d\S*$/.test(text) && text === text.toUpperCase());
    const figures = this.#table.figures.columns
      .get(column)
      ?.forms.subarray(0, SAMPLE_ROWS)
      .filter(Boolean);
    const named = (new Set(texts).size + texts.length) / 2 - codes.length * 0.7;
    return (figures?.length ?? 0) > texts.length / 2 && !areNumberedNames(texts)
      ? 0
      : named / Math.max(1, this.#lines.length);
  }

  #chooseName(): void {
    const named = this.roles.indexOf('name');
    const description = this.roles.indexOf('description');
    if (named >= 0) {
      const finer = [...this.#free(), description].find(
        (column) => column === named + 1 && this.#naming(column) > 0.9,
      );
      if (
        finer !== undefined &&
        this.#naming(named) < 0.9 &&
        this.#isInRuns(named, true, 0.8) &&
        this.#table.figures.columns.size > 0
      ) {
        this.roles[named] = 'group';
        this.roles[finer] = 'name';
        return;
      }
      const isCodes = this.#texts(named).every(isFigure);
      const isOutdone = this.#free().some((column) => this.#naming(column) > 0.5);
      if (!isCodes || !(description >= 0 || isOutdone)) return;
      this.roles[named] = 'field';
      this.#take('id', named);
    }
    const namesLevels = this.#table.columns.some(
      (column) =>
        this.roles[column] === 'group' &&
        (isNumberedLevel(this.#header(column)) ||
          meaningOf(this.#header(column))?.role === 'subtask'),
    );
    if (namesLevels || this.#has('path')) return;
    const lastGroup = this.roles.lastIndexOf('group');
    const options = [...this.#free(), ...(description >= 0 ? [description] : [])]
      .filter(
        (column) =>
          !hintsIn(this.#header(column)).has('unit') &&
          !/^(?:date|datum|fecha|data)$/i.test(this.#header(column)),
      )
      .sort((a, b) => a - b);
    const best = Math.max(0, ...[...options, lastGroup].map((column) => this.#naming(column)));
    const likely = options.filter((column) => best > 0 && this.#naming(column) >= best * 0.7);
    const first = likely.find((column) => !this.#isInRuns(column)) ?? likely.at(-1);
    const isAfterFigures = this.#table.columns.some(
      (column) =>
        column > lastGroup && column < (first ?? 0) && this.#table.figures.columns.has(column),
    );
    if (
      lastGroup >= 0 &&
      (first === undefined || (isAfterFigures && this.#naming(lastGroup) > 0.7))
    ) {
      // A lone column of categories that all differ names the rows.
      if (this.roles.indexOf('group') === lastGroup && this.#naming(lastGroup) > 0.9)
        this.roles[lastGroup] = 'name';
      return;
    }
    this.#take('name', first ?? this.#nameOfLastResort());
  }

  /** A column that was left empty still holds the names. Amounts and counts never do. */
  #nameOfLastResort(): number | undefined {
    const { columns } = this.#table;
    const filled = columns.filter((column) => this.#texts(column).length > 0);
    const leftEmpty = columns.find((column) => {
      const role = meaningOf(this.#header(column))?.role;
      const isForNames = role
        ? role === 'name' || role === 'description'
        : this.#header(column) !== '' && column < (filled[0] ?? 0);
      return isForNames && !filled.includes(column);
    });
    const isForFigures = (column: number): boolean =>
      this.#table.figures.columns.has(column) &&
      FIGURE_HINTS.some((hint) => hintsIn(this.#header(column)).has(hint));
    const worded = filled.find((column) => this.#texts(column).some(isWording));
    const last = worded ?? filled[0];
    return leftEmpty ?? (last === undefined || isForFigures(last) ? undefined : last);
  }

  /** Whether each of its words holds for a run of rows: by being repeated, or else left out. */
  #isInRuns(column: number, mayHaveGaps = false, share = 0.7): boolean {
    const texts = this.#texts(column, mayHaveGaps ? this.#rows : this.#lines);
    const runs = texts.filter((text, at) => text !== texts[at - 1]);
    const most = (mayHaveGaps ? this.#lines.length : texts.length) * share;
    return new Set(runs).size === runs.length && runs.length < most;
  }

  /** A column before the name whose words each hold for a run of rows. */
  #takeRepeatingGroups(): void {
    const name = this.roles.indexOf('name');
    for (const column of this.#free().filter((free) => free < name)) {
      const texts = this.#texts(column);
      const runs = [...new Set(texts)];
      const opensTable = this.#rows.slice(0, 3).some((row) => row[column]);
      const isKnown = meaningOf(this.#header(column)) !== undefined;
      const isDivided = runs.length > 1 || texts.length === 1 || texts.some(sideOf);
      const isGroup =
        this.#isInRuns(column, true) &&
        opensTable &&
        isDivided &&
        !isKnown &&
        runs.every(isWording);
      if (isGroup && this.#table.figures.columns.size > 0) this.#take('group', column);
    }
  }

  /** Of several ids, the one that the parents are named by. */
  #chooseId(): void {
    const parents = this.#texts(this.roles.indexOf('parent'));
    const matches = (column: number): number => {
      const ids = new Set(this.#texts(column));
      return parents.filter((parent) => ids.has(parent)).length;
    };
    const id = this.roles.indexOf('id');
    const isUnique = (column: number): boolean =>
      new Set(this.#texts(column)).size === this.#rows.length;
    const better = this.#free().find(
      (column) =>
        matches(column) > Math.max(matches(id), matches(this.roles.indexOf('name'))) &&
        isUnique(column),
    );
    if (better === undefined) return;
    if (id >= 0) this.roles[id] = 'field';
    this.roles[better] = 'id';
  }
}

export const textRoles = (table: Table): ColumnRole[] => new RoleGuesser(table).guess();

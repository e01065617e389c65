import { addTo } from '../../common/records';
import { isCurrencyCode } from '../../text/currencies';
import { lettersOf } from '../../text/fold';
import { checkColumnCount } from '../columns';
import { FileError, OWN_LIMITS } from '../plan-file';
import {
  COMPANIONS,
  type Companion,
  findHeader,
  HEADERS,
  LINES_SETTING,
  meaningOf,
  RISKS_SETTING,
  type Role,
} from './header';
import { type Cell, isFilled, type Row, sampleOf, textOf } from './sheet';

const COMPANION_HEADER = /^(.*) (currency|per|source|low|high|tax|unit)$/is;

/** As an export writes a page's address. */
const isCitation = (text: string): boolean => text.includes('<http');

interface Parts {
  readonly headers: readonly string[];
  readonly rows: readonly Row[];
  readonly isOurs: boolean;
  readonly columns: Partial<Record<Role, number>>;
  readonly groups: readonly number[];
  /** The columns that become fields. */
  readonly others: readonly number[];
}

/** Says which column of a table is what. */
export class Layout {
  readonly headers: readonly string[];
  readonly rows: readonly Row[];
  /** Our own export, whose amounts and spaces are exact. */
  readonly isOurs: boolean;
  /** The lines of our export's "Project settings". */
  readonly settings: readonly string[];
  /** Our export of a plan with quantities or percentages. */
  readonly hasLines: boolean;
  readonly columns: Partial<Record<Role, number>>;
  /** Columns that name a row's ancestors, from the top down. */
  readonly groups: readonly number[];
  /** The columns without a role, which become fields. */
  readonly others: Set<number>;
  readonly #byHeader = new Map<string, number[]>();

  constructor({ headers, rows, isOurs, columns, groups, others }: Parts) {
    this.headers = headers;
    this.rows = rows;
    this.isOurs = isOurs;
    this.columns = columns;
    this.groups = groups;
    this.others = new Set(others);
    for (const column of others) {
      const key = lettersOf(headers[column] ?? '');
      addTo(this.#byHeader, key, column);
    }
    const settings = columns.settings === undefined ? [] : sampleOf(rows, columns.settings);
    this.settings = settings.flatMap((cell) => textOf(cell).split(/\s*\n\s*/));
    this.hasLines = columns.working !== undefined || this.settings.includes(LINES_SETTING);
    // In an earlier export, a column of that name is the plan's own.
    if (!this.hasLines && columns.percentOf !== undefined) {
      this.others = new Set([...others, columns.percentOf].sort((a, b) => a - b));
      delete columns.percentOf;
    }
  }

  /** Our export of a plan that holds more than plain amounts. */
  get isEstimate(): boolean {
    return this.hasLines || this.columns.settings !== undefined;
  }

  /** Our export of a plan with risks. Any other sheet's "Likelihood" only describes. */
  get hasRisks(): boolean {
    return this.columns.risk !== undefined || this.settings.includes(RISKS_SETTING);
  }

  cell(row: Row, role: Role): Cell {
    return row[this.columns[role] ?? -1] ?? '';
  }

  /**
   * Whether a column may go with a field's that stands after it. An export without settings may have
   * a column of the plan's own under such a name, so there the cells must bear it out.
   */
  mayLead(column: number): boolean {
    const [, label, companion] = COMPANION_HEADER.exec(this.headers[column] ?? '') ?? [];
    if (!label || !this.isOurs) return false;
    if (this.isEstimate) return true;
    const holds = (at: number, test: (text: string) => boolean): boolean =>
      at >= 0 && sampleOf(this.rows, at).map(textOf).some(test);
    if (!this.headers.includes(label)) return false;
    if (companion === 'source') return holds(column, isCitation);
    // Only an amount has a rate, and every amount has a currency.
    const isOfAmount = holds(this.headers.indexOf(`${label} currency`), isCurrencyCode);
    return isOfAmount && COMPANIONS.some((one) => one === companion);
  }

  /** Takes the columns that go with a field's. */
  takeCompanions(
    column: number,
    companions: readonly Companion[],
  ): Partial<Record<Companion, number>> {
    const found = companions.flatMap((companion) => {
      const at = this.#byHeader
        .get(lettersOf(`${this.headers[column]} ${companion}`))
        ?.find((other) => this.others.has(other) && (other > column || this.mayLead(other)));
      if (at === undefined || (companion === 'source' && !this.isOurs)) return [];
      this.others.delete(at);
      return [[companion, at] as const];
    });
    return Object.fromEntries(found);
  }
}

/** The row of the header in one of our own exports, or -1 in any other sheet. */
export function exportHeader(rows: readonly Row[]): number {
  const at = findHeader(rows, false);
  return rows[at]?.some((cell) => meaningOf(textOf(cell))?.role === 'branchTotal') ? at : -1;
}

export function exportLayout(all: readonly Row[], header: number): Layout {
  const width = all.reduce((widest, row) => Math.max(widest, row.findLastIndex(isFilled) + 1), 0);
  checkColumnCount(width, OWN_LIMITS.columns);
  const headers = Array.from({ length: width }, (_, column) => textOf(all[header]?.[column]));
  const rows = all.slice(header + 1);
  if (rows.length === 0) throw new FileError('The table has no rows below its header.');
  const folded = headers.map(lettersOf);
  const columns: Partial<Record<Role, number>> = {};
  for (const [role, label] of Object.entries(HEADERS)) {
    const column = folded.indexOf(lettersOf(label));
    if (column >= 0) columns[role as Role] = column;
  }
  const isFree = (column: number): boolean => !Object.values(columns).includes(column);
  columns.name ??= [...headers.keys()].find(isFree);
  const others = [...headers.keys()].filter(isFree);
  return new Layout({ headers, rows, isOurs: true, columns, groups: [], others });
}

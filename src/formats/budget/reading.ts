// What is understood of a sheet, and what the user may say otherwise.
import type { Decimal } from '../../text/numbers';
import type { Sheet } from '../table/sheet';
import type { Figures } from './figures';

export const COLUMN_ROLES = {
  name: 'Name',
  /** Several are added up. */
  cost: 'Amount',
  quantity: 'Quantity',
  unit: 'Unit',
  unitPrice: 'Unit price',
  per: 'Unit of the price',
  /** Counts only in a row that has no amount. */
  subtotal: 'Section total',
  currency: 'Currency',
  group: 'Section name',
  level: 'Level',
  wbs: 'WBS code',
  id: 'ID',
  parent: 'Parent',
  path: 'Path',
  rowType: 'Kind of row',
  description: 'Description',
  notes: 'Notes',
  vendor: 'Vendor',
  pmStatus: 'Status',
  pmAssignee: 'Owner',
  pmStartDate: 'Start',
  pmDueDate: 'Due',
  finish: 'Finish, as computed',
  actualStart: 'Actual start',
  actualFinish: 'Actual finish',
  progress: '% complete',
  duration: 'Duration',
  leadTime: 'Lead time',
  dependencies: 'Depends on',
  sources: 'Sources',
  money: 'Other amounts',
  field: 'Other column',
  ignored: 'Leave out',
} as const;

export type ColumnRole = keyof typeof COLUMN_ROLES;

/** Any other role belongs to one column. */
export const SHARED_ROLES: ReadonlySet<ColumnRole> = new Set([
  'cost',
  'quantity',
  'subtotal',
  'group',
  'money',
  'field',
  'ignored',
]);

export const ROW_KINDS = {
  line: 'Line',
  section: 'Section',
  subtotal: 'Subtotal',
  /** In the plan, with its amount beside the costs. */
  uncounted: 'Not counted',
  skipped: 'Skipped',
} as const;

export type RowKind = keyof typeof ROW_KINDS;

/** A sheet that was rearranged for reading, so that its columns are known. */
export interface KnownSheet extends Sheet {
  readonly roles?: readonly ColumnRole[];
  readonly header?: number;
}

/** By row, the kinds that the user chose. */
export type Chosen = Readonly<Record<number, RowKind>>;

/** Rows are indexes into `Sheet.rows`. Whatever is absent is worked out. */
export interface SheetChoices {
  /** -1 for none. */
  readonly header?: number;
  readonly roles?: readonly ColumnRole[];
  readonly kinds?: Chosen;
  readonly currency?: string;
  readonly scale?: number;
  readonly dayFirst?: boolean;
  readonly decimal?: Decimal;
}

export interface ImportChoices {
  /** A label that `TextDecoder` knows. */
  readonly encoding?: string;
  /** Indexes of the sheets to open. Several become branches. */
  readonly sheets?: readonly number[];
  readonly bySheet?: Readonly<Record<number, SheetChoices>>;
}

/** From `first` to `last`, both included. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

/** A line that is a percentage of the lines in some rows. */
export interface Share extends Span {
  readonly percent: number;
  /** The sheet has only the total after it, on this row. */
  readonly isImplied?: boolean;
}

export interface StatedTotal {
  /** Before the scale. */
  readonly amount: number;
  /** Absent where it is the sum of the subtotals. */
  readonly row?: number;
  /** How far rounding alone could take the lines from it. */
  readonly slack: number;
}

/** Which rows count, and how they add up. */
export interface Ledger {
  readonly kinds: readonly RowKind[];
  /** Before the scale. NaN where a row has none. */
  readonly amounts: Float64Array;
  /** By each row that is a sum, the rows that it adds up. */
  readonly sums: ReadonlyMap<number, Span>;
  readonly shares: ReadonlyMap<number, Share>;
  readonly total: number;
  readonly lineCount: number;
  readonly stated: StatedTotal | undefined;
  /** Guesses that move the total and that nothing confirms. Each completes "Check the total: ". */
  readonly doubts: readonly string[];
  /** Why the totals may differ, if they do. */
  readonly causes: readonly string[];
  readonly remarks: readonly string[];
}

export interface SheetReading extends Ledger {
  readonly sheet: Sheet;
  readonly figures: Figures;
  /** The row of the header, or -1. */
  readonly header: number;
  /** With the header's other lines, and the headers within the table. */
  readonly headerRows: ReadonlyMap<number, boolean>;
  /** The first row of the table. Those before it are its letterhead. */
  readonly start: number;
  readonly headers: readonly string[];
  readonly roles: readonly ColumnRole[];
  /** What names each row, wherever in the row it stands. */
  readonly labels: readonly string[];
  /** By each row that heads others, the rows that it spans. A subtotal may stand for a missing heading. */
  readonly sections: ReadonlyMap<number, Span>;
  /** A whole number that every line is multiplied by, such as 14 weeks. */
  readonly times: number;
  readonly currency: string;
  /** The one that the sheet names in words, whatever sign its cells show. */
  readonly statedCurrency: string | undefined;
  /** Neither the sheet nor the user names it. */
  readonly isCurrencyAssumed: boolean;
  readonly scale: number;
  /** -1 where the sheet writes its costs with a minus. */
  readonly sign: number;
  readonly choices: SheetChoices;
}

/** What the import preview shows. */
export interface ImportReport {
  /** Every sheet of the file that has rows. */
  readonly sheets: readonly Sheet[];
  /** Of those that were opened. */
  readonly readings: readonly SheetReading[];
  /** As shown to the user. Absent where there is none. */
  readonly planTotal: string | undefined;
  readonly sheetTotal: string | undefined;
  /** `sheetTotal` is several of the sheet's figures added up, and stands in no cell. */
  readonly isOfSubtotals: boolean;
  /** Of amounts for which the sheet names none. */
  readonly assumedCurrency: string | undefined;
  /** With 'subtotals', the sheet confirms each part, and states their sum nowhere. */
  readonly verdict: 'matches' | 'subtotals' | 'unconfirmed' | 'check';
}

export const columnsWith = (roles: readonly ColumnRole[], role: ColumnRole): number[] =>
  [...roles.keys()].filter((column) => roles[column] === role);

/** Whether one figure of the sheet confirms the lines, and not only the sum of its subtotals. */
export const meetsOneTotal = (ledger: Pick<Ledger, 'stated' | 'total'>): boolean =>
  addsUp(ledger) && ledger.stated?.row !== undefined;

export const addsUp = ({ stated, total }: Pick<Ledger, 'stated' | 'total'>): boolean =>
  stated !== undefined && Math.abs(stated.amount - total) <= stated.slack;

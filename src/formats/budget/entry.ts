import { sumOf } from '../../common/numbers';
import { type Amounts, Origin } from './amounts';
import type { Span } from './reading';

/** A row with an amount, and all that it adds up. */
export interface Entry extends Span {
  readonly row: number;
  readonly stated: number;
  /** What its lines come to. */
  readonly own: number;
  readonly lineCount: number;
  /** Of a sum. */
  readonly members?: readonly Entry[];
  readonly evidence?: number;
  /** Nothing but its figure says that it is a sum. */
  readonly isGuess?: boolean;
  /** It is called a total, and is no sum of its neighbours. */
  readonly isStale?: boolean;
  /** Its formula only says again what other rows say. */
  readonly isEcho?: boolean;
  /** Of the sum whose formula rests on the most rows: those rows. */
  readonly reach?: ReadonlySet<number>;
  /** It is its members with this percentage on top. */
  readonly markup?: number;
  /** The sheet writes that percentage nowhere. */
  readonly isMarkupGuessed?: boolean;
}

/** Evidence for a sum: enough, and what a formula or the user gives. */
export const SURE = 3;
export const STATED = 10;

export function lineEntry({ values, origins }: Amounts, row: number): Entry {
  const stated = values[row] ?? 0;
  const lineCount = Number(origins[row] !== Origin.stray);
  return { row, first: row, last: row, stated, own: stated * lineCount, lineCount };
}

export function sumEntry(entry: Entry, members: readonly Entry[], more: Partial<Entry>): Entry {
  const ordered = members.toSorted((a, b) => a.row - b.row);
  return {
    ...entry,
    first: ordered.reduce((least, { first }) => Math.min(least, first), entry.row),
    last: ordered.reduce((most, { last }) => Math.max(most, last), entry.row),
    own: sumOf(members, ({ own }) => own),
    lineCount: sumOf(members, ({ lineCount }) => lineCount),
    members: ordered,
    ...more,
  };
}

/** A discount that is written without its minus. */
export const turned = (entry: Entry): Entry => ({
  ...entry,
  stated: -entry.stated,
  own: -entry.own,
});

/** Sums before their members. */
export function everyEntry(entries: readonly Entry[]): Entry[] {
  const all = [...entries];
  for (const { members = [] } of all) for (const member of members) all.push(member);
  return all;
}

/** As `everyEntry`, without the lines, of which there may be very many. */
export function everySum(entries: readonly Entry[]): Entry[] {
  const sums = entries.filter(({ members }) => members);
  for (const { members = [] } of sums) for (const one of members) if (one.members) sums.push(one);
  return sums;
}

/** A figure that stands beside the amounts is in no sum, unless it is one. */
export const statedOrNothing = ({ stated, lineCount }: Entry): number =>
  lineCount > 0 ? stated : 0;

/** The last place that the amounts show. */
export function stepIn({ values, rows }: Amounts): number {
  return rows.slice(0, 2_000).every((row) => Number.isInteger(values[row])) ? 1 : 0.01;
}

/** How far rounding each of some lines can take them from their sum. */
export function slackOf(stated: number, lineCount: number, step: number): number {
  const rounding = step * Math.min((lineCount + 1) / 2, Math.sqrt(lineCount) + 0.5);
  return Math.min(rounding, Math.abs(stated) * 0.002) + 0.0051;
}

/** The digits that chance would have had to get right: under 1 for 3,000, and over 5 for 5,632.42. */
export function digitsOf(value: number): number {
  const digits = Math.abs(value)
    .toFixed(2)
    .replace('.', '')
    .replace(/^0+|0+$/g, '');
  return Math.log10(Number(digits) || 1);
}

import { counted, grouped } from '../common/text';
import type { Totals } from '../estimate/totals';
import type { BaselineLink } from '../tree/baseline';
import type { NodeId } from '../tree/node';
import type { Exported } from '../tree/prints';
import type { Tree } from '../tree/tree';
import type { ImportReport } from './budget/reading';

export interface PlanFile {
  /** Of `tree`, where the reader has added it up already. */
  readonly totals?: Totals;
  tree: Tree;
  /** What was repaired, guessed or left out, in words for the user. */
  warnings: string[];
  folded: NodeId[];
  /** Of a JSON export, against `tree`. */
  baselines?: readonly BaselineLink[];
  /** Of a sheet: the field keys, and 'description', 'notes' and so on, that it has columns for. */
  columns?: ReadonlySet<string>;
  /** Of a workbook of ours, unless its hidden parts were removed. */
  exported?: Exported;
  /** A workbook of ours, whose rates and approved budget are there to be changed. */
  isOwnWorkbook?: boolean;
  /** Of a sheet that is no export of ours: what was understood of it. */
  report?: ImportReport;
}

/** Opens every warning that the plan’s total may not be the sheet’s. */
export const CHECK = 'Check the total';

/** A fault in the file, whose message is for the user. */
export class FileError extends Error {}

const MB = 2 ** 20;

export const LIMITS = {
  bytes: 150 * MB,
  nodes: 600_000,
  levels: 2_000,
  columns: 1_000,
  /** Rows times columns, in a workbook. */
  cells: 20_000_000,
} as const;

/** For our own exports, since a plan may outgrow the files that it came from. */
export const OWN_LIMITS = {
  /** Just under what one string holds. */
  bytes: 500 * MB,
  jsonBytes: 2000 * MB,
  /** These two in JSON only. */
  nodes: 5_000_000,
  levels: 100_000,
  /** As many as Excel has. */
  columns: 16_384,
} as const;

export function checkSize(
  bytes: number,
  state: 'as it is' | 'unpacked' = 'as it is',
  limit: number = LIMITS.bytes,
): void {
  if (bytes <= limit) return;
  const size = `${grouped(Math.ceil(bytes / MB))} MB`;
  const measured = state === 'unpacked' ? `${size} unpacked` : size;
  throw new FileError(
    `The file is too large: it is ${measured}, and the limit is ${grouped(limit / MB)} MB.`,
  );
}

export function checkNodeCount(nodes: number, limit: number = LIMITS.nodes): void {
  if (nodes <= limit) return;
  throw new FileError(
    `The plan is too large: the limit is ${counted(limit, 'node')}. Split it into several files.`,
  );
}

export function checkDepth(depth: number, limit: number = LIMITS.levels): void {
  if (depth <= limit) return;
  throw new FileError(`The plan is nested too deeply: the limit is ${counted(limit, 'level')}.`);
}

export const EXPORT_FORMATS = {
  json: { label: 'JSON', extension: 'json' },
  opml: { label: 'OPML', extension: 'opml' },
  markdown: { label: 'Markdown', extension: 'md' },
  csv: { label: 'CSV', extension: 'csv' },
  xlsx: { label: 'Excel', extension: 'xlsx' },
  mspdi: { label: 'MS Project XML', extension: 'xml' },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

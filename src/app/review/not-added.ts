// Why appending a file adds less than the file's own total.
import { clip, counted } from '../../common/text';
import { Adder, formatTotal } from '../../estimate/total';
import { amountKeysOf } from '../../merge/merge-rule';
import type { Preview, PreviewRow } from '../../merge/preview-types';
import { nameOf } from '../../tree/node';

const MOST_NAMED = 3;
const LONGEST_NAME = 40;

function withVerb(rows: readonly PreviewRow[], rest: string): string[] {
  if (rows.length === 0) return [];
  const names =
    rows.length > MOST_NAMED
      ? counted(rows.length, 'row')
      : rows.map((row) => `“${clip(nameOf(row.suggestion), LONGEST_NAME)}”`).join(', ');
  return [`${names} ${rows.length > 1 ? 'are' : 'is'} ${rest}`];
}

export function notAddedOf({ proposal, rows }: Preview, costKey: string): string[] {
  if (!proposal.total) return [];
  const keys = amountKeysOf(costKey);
  const matched: PreviewRow[] = [];
  const unticked: PreviewRow[] = [];
  const leftOut = new Adder();
  for (const row of rows) {
    const { worth } = row.suggestion;
    const fillsAmount = row.changes.some(
      ({ field, ticked, overwrites }) => ticked && !overwrites && keys.includes(field),
    );
    if (!worth || (row.ticked && (!row.match || fillsAmount))) continue;
    (row.match ? matched : unticked).push(row);
    leftOut.add(worth);
  }
  const reasons = [
    ...withVerb(matched, 'taken for what the plan has already'),
    ...withVerb(unticked, 'unticked'),
  ];
  if (reasons.length === 0) return [];
  const [part, whole] = [formatTotal(leftOut.total), formatTotal(proposal.total)];
  return [
    `Of the file’s total of ${whole}, rows worth ${part} are not added: ${reasons.join(', and ')}.`,
  ];
}

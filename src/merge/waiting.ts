// What research found, and accepting leaves out until the user decides.
import { oncePer } from '../common/remembered';
import { counted } from '../common/text';
import { isMoney } from '../fields/money';
import type { Preview, PreviewRow, ValueChange } from './preview-types';
import { WITH_THE_PRICE } from './proposal';

export const lands = (row: PreviewRow, change: ValueChange): boolean => row.ticked && change.ticked;

/** What only follows a price, or what the user unticked, is no question of its own. */
export function waits(row: PreviewRow, change: ValueChange): boolean {
  if (lands(row, change)) return false;
  if (change.doubt === WITH_THE_PRICE) return !row.changes.some(({ after }) => isMoney(after));
  return !change.isSafe || Boolean(row.suggestion.doubt);
}

/** "3 prices and 1 row need your choice", or ''. */
export const waitingIn = oncePer(({ proposal, rows }: Preview): string => {
  if (!proposal.researched) return '';
  const isLeftOut = ({ status, ticked }: PreviewRow): boolean => status === 'new' && !ticked;
  const doubted = rows.filter((row) => isLeftOut(row) && row.suggestion.doubt).length;
  const values = rows.flatMap((row) =>
    isLeftOut(row) ? [] : row.changes.filter((change) => waits(row, change)),
  );
  const prices = values.filter(({ after }) => isMoney(after)).length;
  const counts = { price: prices, value: values.length - prices, row: doubted };
  const parts = Object.entries(counts).flatMap(([noun, count]) =>
    count > 0 ? counted(count, noun) : [],
  );
  if (parts.length === 0) return '';
  const verb = values.length + doubted === 1 ? 'needs' : 'need';
  return `${new Intl.ListFormat('en-GB').format(parts)} ${verb} your choice`;
});

import { isMoney } from '../../fields/money';
import type { FieldValue } from '../../fields/values';
import { sameValue } from '../../fields/values';

const plain = (text: string): string =>
  text
    .toLowerCase()
    .replace(/ ?(?:[-–—]|\bto\b) ?/g, '-')
    .replace(/s\b|[\s.-](?!\d)|\s/g, '');

/** "6-8 weeks" and "6 to 8 Weeks" are one value, and so are "6 weeks" and "6-week". */
export function saysTheSame(a: FieldValue, b: FieldValue | null): boolean {
  // A range or a tax basis that only one of them states is no change of price.
  if (isMoney(a) && isMoney(b)) return sameValue({ ...a, ...b }, { ...b, ...a }) && a.per === b.per;
  return typeof a === 'string' && typeof b === 'string'
    ? plain(a) === plain(b)
    : sameValue(a, b ?? undefined);
}

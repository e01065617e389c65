import { isMoney } from '../fields/money';
import type { FieldValue } from '../fields/values';

/** Fields for scripts: money is a number, with `<key>Currency` and, for a rate, `<key>Per`. */
export function plainFields(fields: Iterable<[string, FieldValue]>): Record<string, unknown> {
  const entries = [...fields].flatMap(([key, value]): [string, unknown][] => {
    if (!isMoney(value)) return [[key, value]];
    const rate: [string, unknown][] = value.per ? [[`${key}Per`, value.per]] : [];
    return [[key, value.amount], [`${key}Currency`, value.currency], ...rate];
  });
  return Object.fromEntries(entries);
}

import * as v from 'valibot';

/** A program that passes the file on may write a number as text. */
export const number: v.GenericSchema<unknown, number> = v.pipe(
  v.union([v.number(), v.pipe(v.string(), v.decimal(), v.transform(Number))]),
  v.finite(),
);

/** The number that such a text stands for. Any other value stays as it is. */
export function unquoted(value: unknown): unknown {
  const read = typeof value === 'string' ? v.safeParse(number, value) : undefined;
  return read?.success ? read.output : value;
}

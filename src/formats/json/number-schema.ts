import * as v from 'valibot';

/** A program that passes the file on may write a number as text. */
export const number: v.GenericSchema<unknown, number> = v.pipe(
  v.union([v.number(), v.pipe(v.string(), v.decimal(), v.transform(Number))]),
  v.finite(),
);

import * as v from 'valibot';
import { getOwn, isRecord, sameJson } from '../../common/records';
import { isQuote } from '../../evidence/quotes';
import type { TreeNode } from '../../tree/node';
import { fieldDefinitionSchema } from '../../tree/pattern';
import { outgrowsVersion1 } from '../../tree/version-1';
import { type Raw, setOwn, without } from '../records';
import { number } from './number-schema';
import { scheduleSchema, timingSchema } from './timing-schemas';

/** Of the `treebeard` key. Raise it when an older reader would misread a file, not for a new part. */
export const VERSION = 2;

/** The lowest that reads the plan as it is meant. */
export const versionFor = (nodes: readonly { node: TreeNode }[]): number =>
  nodes.some(({ node }) => outgrowsVersion1(node)) ? VERSION : 1;

/** A program that passes the file on may write null for an empty text. */
const optionalText = v.nullish(v.string(), '');
const currency = v.pipe(v.string(), v.nonEmpty());

export const isWebAddress = (url: string): boolean =>
  /^https?:\/\//i.test(url) && URL.canParse(url);

const tax = v.optional(v.picklist(['included', 'excluded']));

const money = v.pipe(
  v.object({
    amount: number,
    currency,
    per: v.optional(v.string()),
    low: v.optional(number),
    high: v.optional(number),
    tax,
  }),
  v.check(({ amount, low = amount, high = amount }) => low <= amount && amount <= high),
);

const fieldValue = v.union([v.string(), number, v.boolean(), money]);

const source = v.object({
  url: v.pipe(
    v.string(),
    v.check((url) => isWebAddress(url) || isQuote({ url })),
  ),
  title: optionalText,
  domain: optionalText,
  retrieved: optionalText,
  published: v.optional(v.string()),
  validUntil: v.optional(v.pipe(v.string(), v.isoDate())),
});

const evidence = v.object({
  value: fieldValue,
  question: optionalText,
  quote: optionalText,
  marked: v.optional(v.object({ start: number, end: number })),
  source,
  conditions: v.optional(v.pipe(v.array(v.string()), v.readonly())),
  passage: v.optional(v.string()),
  researched: optionalText,
});

const rate = v.object({
  price: v.pipe(number, v.gtValue(0)),
  in: currency,
  date: optionalText,
  source: v.optional(source),
});

const brief = v.object({
  place: v.optional(v.string()),
  tax,
  date: v.optional(v.string()),
  description: v.optional(v.string()),
});

const upTo = (most: number): v.GenericSchema<unknown, number> =>
  v.pipe(number, v.minValue(0), v.maxValue(most));

const forecast = v.object({
  correlation: v.optional(upTo(1)),
  defaultSpreads: v.optional(v.boolean()),
  spreads: v.optional(v.record(v.string(), v.object({ below: upTo(100), above: upTo(1000) }))),
});

const photo = v.object({
  id: v.string(),
  dataUrl: v.pipe(v.string(), v.regex(/^data:image\/(png|jpeg|webp|gif|avif);base64,[\w+/=]*$/)),
});

/** Gives what is valid in a value, and calls `reject` for each piece that is not. */
type PartReader<T> = (value: unknown, reject: () => void) => T | undefined;

function one<T>(schema: v.GenericSchema<unknown, T>): PartReader<T> {
  return (value, reject) => {
    const result = v.safeParse(schema, value);
    if (result.success) return result.output;
    reject();
    return undefined;
  };
}

function listOf<T>(schema: v.GenericSchema<unknown, T>): PartReader<readonly T[]> {
  return (value, reject) => {
    const entries = one(v.array(v.unknown()))(value, reject) ?? [];
    const valid = entries.flatMap((entry) => one(schema)(entry, reject) ?? []);
    return valid.length > 0 ? valid : undefined;
  };
}

function recordOf<T>(schema: v.GenericSchema<unknown, T>): PartReader<Record<string, T>> {
  return (value, reject) => {
    const entries = Object.entries(one(v.custom<Raw>(isRecord))(value, reject) ?? {});
    const valid = entries.flatMap(([key, entry]) => {
      const read = one(schema)(entry, reject);
      return read === undefined ? [] : [[key, read] as const];
    });
    return valid.length > 0 ? Object.fromEntries(valid) : undefined;
  };
}

/** One bad date must not take the calendars with it. */
function keysOf<Entries extends v.ObjectEntries>(
  schema: v.ObjectSchema<Entries, undefined>,
): PartReader<v.InferOutput<typeof schema>> {
  return (value, reject) => {
    const raw = one(v.custom<Raw>(isRecord))(value, reject) ?? {};
    const valid = Object.keys(raw).flatMap((key) => {
      const entry = getOwn<v.GenericSchema>(schema.entries, key);
      const read = entry && one(entry)(raw[key], reject);
      return read === undefined ? [] : [[key, read]];
    });
    return valid.length > 0 ? Object.fromEntries(valid) : undefined;
  };
}

const PARTS = {
  currency: one(currency),
  columns: listOf(v.object(fieldDefinitionSchema.entries)),
  rates: recordOf(rate),
  budget: one(money),
  brief: one(brief),
  schedule: keysOf(scheduleSchema),
  forecast: keysOf(forecast),
  documents: listOf(v.object({ id: v.string(), text: v.string() })),
  fields: recordOf(fieldValue),
  /** The cost that was worked out, and written on the node for other programs. */
  computed: one(money),
  percentOf: one(v.array(v.string())),
  zeros: listOf(v.string()),
  sources: listOf(source),
  evidence: recordOf(evidence),
  drafted: recordOf(fieldValue),
  alternatives: one(v.object({ chosen: v.nullable(v.string()) })),
  photos: listOf(photo),
  timing: keysOf(timingSchema),
  fileKey: one(v.string()),
};

type PartName = keyof typeof PARTS;
const PART_NAMES = Object.keys(PARTS) as PartName[];

/** What a node's `treebeard` key holds. Those before `fields` are on the root only. */
export type OwnParts = { [Name in PartName]?: ReturnType<(typeof PARTS)[Name]> };

/** Those that the total is worked out from. */
export const MONEY_PARTS: readonly PartName[] = [
  'currency',
  'rates',
  'fields',
  'computed',
  'percentOf',
  'alternatives',
];

export function readOwnParts(raw: Raw, reject: (part: PartName) => void): OwnParts {
  const present = PART_NAMES.filter((name) => raw[name] !== undefined);
  return Object.fromEntries(
    present.map((name) => [name, PARTS[name](raw[name], () => reject(name))]),
  );
}

/** What must be written back: all that a newer version wrote, else only what we do not know. */
export function partsToKeep(raw: Raw, isNewer: boolean): Raw | undefined {
  return isNewer ? raw : without(raw, ['version', ...PART_NAMES]);
}

/** A part that the user has not changed goes back as it came. */
export function writeOwnParts(parts: OwnParts, kept: unknown): Raw | undefined {
  const original = isRecord(kept) ? kept : undefined;
  const written: Raw = (original && without(original, PART_NAMES)) ?? {};
  for (const name of PART_NAMES) {
    const before = getOwn(original, name);
    const isUnchanged =
      before !== undefined &&
      sameJson(
        PARTS[name](before, () => {}),
        parts[name],
      );
    const value = isUnchanged ? before : parts[name];
    if (value !== undefined) setOwn(written, name, value);
  }
  return Object.keys(written).length > 0 ? written : undefined;
}

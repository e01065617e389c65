// Text typed into one field may fill several: "3 x $1,250" in Cost is a quantity and a unit price.
import { oneLine } from '../common/text';
import { type ReadingOptions, refusal } from '../fields/kind';
import { besideCurrency, formatMoney, isMoney, type Money } from '../fields/money';
import { quantityOf } from '../fields/quantity';
import { type FieldValue, formatValue, readValue, sameValue } from '../fields/values';
import defer * as numbers from '../text/numbers';
import defer * as prices from '../text/price';
import type { Draft } from '../tree/draft';
import type { NodeId, TreeNode } from '../tree/node';
import type { FieldDefinition } from '../tree/pattern';
import { PERCENT, QUANTITY, TERM, UNIT_PRICE } from '../tree/patterns';
import { nodeAt, projectOf } from '../tree/tree';
import { formulaOf, lineBehind, lineOf, measureOf, productOf } from './line';
import { costKeyOf } from './totals';
import defer * as units from './units';

/** By field key. `undefined` clears the field. */
export type LineValues = Readonly<Record<string, FieldValue | undefined>>;

export type LineReading = { readonly values: LineValues } | { readonly problem: string };

const LONGEST = 200;
const PERCENTAGE = /^(.{1,20}?) ?(?:%|percent|per cent)$/i;
const TIMES = /(\s*[×@*]\s*| at | for |(?<=[\d\s²³])x(?=[\s\d\p{Sc}])\s*)/iu;
const MOST_PERCENT = 1000;

function readOrNull(
  text: string,
  field: FieldDefinition,
  options: ReadingOptions,
): FieldValue | null {
  const reading = readValue(text, field, options);
  return 'value' in reading && reading.value !== '' ? reading.value : null;
}

const isSpan = (value: FieldValue | null): boolean => units.isTime(quantityOf(value)?.unit ?? '');

/** The factors before a price: "4", "3 x 4 m²", "25 users x 12 months". */
function readMeasures(
  factors: readonly string[],
  options: ReadingOptions,
  price?: Money,
): LineValues | null {
  const last = readOrNull(factors.at(-1) ?? '', TERM, options);
  const hasTerm = factors.length > 1 && isSpan(last) && (!price || units.recurs(price.per));
  const counted = hasTerm ? factors.slice(0, -1) : factors;
  const quantity = readOrNull(counted.join(' x '), QUANTITY, options);
  if (quantity === null) return null;
  return { [QUANTITY.key]: quantity, ...(hasTerm && last !== null && { [TERM.key]: last }) };
}

function readProduct(text: string, options: ReadingOptions): LineValues | null {
  const pieces = text.replace(/^=/, '').split(TIMES);
  if (pieces.length === 1) return null;
  // The "x" of "$45 per 4 ft x 8 ft sheet" is part of the price's unit.
  const whole = readOrNull(text, UNIT_PRICE, options);
  if (isMoney(whole) && TIMES.test(whole.per ?? '')) return null;
  const factors = pieces.filter((_, at) => at % 2 === 0);
  const signs = pieces.filter((_, at) => at % 2 === 1).map((sign) => sign.trim().toLowerCase());
  const hasCurrency = (factor: string): boolean =>
    prices.findPrices(factor, { defaultCurrency: options.currency }).length > 0;
  const marked = factors.flatMap((factor, at) => (hasCurrency(factor) ? at : []));
  // "12*4.5" is a sum, and "2 x $100 + $50" is too.
  const isSum = marked.length === 0 && signs.every((sign) => sign === '*');
  if (isSum || marked.length > 1 || /[\d)] ?\+ ?\D? ?\d/.test(text)) return null;
  const [at = factors.length - 1] = marked;
  const price = readOrNull(factors[at] ?? '', UNIT_PRICE, options);
  if (!isMoney(price)) return null;
  // "$500 for 2 days" is $500, and "$50 at 3" says nothing of a quantity.
  const follows = signs.slice(at);
  if (follows.includes('at') || follows.includes('@') || signs[at - 1] === 'for') return null;
  if (follows.includes('for') && !price.per) return null;
  const measures = readMeasures(factors.toSpliced(at, 1), options, price);
  return measures && { ...measures, [UNIT_PRICE.key]: price };
}

function readPercentage(text: string, figure: string, { decimal }: ReadingOptions): LineReading {
  const percent = numbers.parseNumber(figure, decimal);
  if (percent === null) return refusal(text, 'is not a percentage. Write one like 10% or -5%.');
  if (percent < -100 || percent > MOST_PERCENT) {
    return refusal(text, `is not between -100% and ${MOST_PERCENT}%.`);
  }
  return { values: { [PERCENT.key]: percent } };
}

/** `null` where the text is for this field alone, to be read as its type says. */
export function readLine(
  written: string,
  { key }: FieldDefinition,
  costKey: string,
  options: ReadingOptions,
): LineReading | null {
  const text = oneLine(written.slice(0, LONGEST + 1));
  if (text === '' || text.length > LONGEST) return null;
  const figure = PERCENTAGE.exec(text)?.[1];
  if (key === PERCENT.key) return readPercentage(text, figure ?? text, options);
  if (key === costKey && figure) return readPercentage(text, figure, options);
  if (key === TERM.key && !isSpan(readOrNull(text, TERM, options))) {
    return refusal(text, 'is not a term. Write one like 12 months or 3 years.');
  }
  let values: LineValues | null = null;
  if (key === costKey || key === QUANTITY.key) {
    const isMeasures = key === QUANTITY.key && !/[@\p{Sc}]| at /u.test(text);
    const factors = text.split(TIMES).filter((_, at) => at % 2 === 0);
    values = isMeasures ? readMeasures(factors, options) : readProduct(text, options);
    if (isMeasures && values?.[TERM.key] === undefined) values = null;
  }
  return values && { values: key === costKey ? { ...values, [costKey]: undefined } : values };
}

/** The other fields that these values put out of date, so that the newest entry is what counts. */
function displacedBy(draft: Draft, node: TreeNode, values: LineValues): string[] {
  const costKey = costKeyOf(projectOf(draft));
  const sets = (key: string): boolean => values[key] !== undefined;
  if (sets(PERCENT.key)) return [costKey, UNIT_PRICE.key];
  if (sets(costKey)) return [PERCENT.key];
  const cost = node.fields[costKey];
  const isWorkedOut = cost === undefined && formulaOf(lineOf(draft, node, costKey)) !== '';
  if (Object.hasOwn(values, costKey) && (isWorkedOut || sets(UNIT_PRICE.key)))
    return [PERCENT.key, UNIT_PRICE.key];
  if (![QUANTITY, UNIT_PRICE, TERM].some(({ key }) => sets(key))) return [];
  const merged = Object.entries({ ...node.fields, ...values });
  const fields = Object.fromEntries(merged.filter(([, value]) => value !== undefined));
  const price = fields[UNIT_PRICE.key];
  const after = { ...node, fields } as TreeNode;
  // A rate in the cost is a price of one as well, and a new quantity does not outdate it.
  const isRate = isMoney(cost) && cost.per;
  if (isRate && sets(UNIT_PRICE.key)) return [costKey, PERCENT.key];
  if (isRate && productOf(draft, after, cost, costKey).kind === 'product') return [];
  // Until the line can be worked out, the cost that the row had goes on counting.
  const counts =
    isMoney(price) && productOf(draft, after, price, UNIT_PRICE.key).kind === 'product';
  return counts ? [costKey, PERCENT.key] : [];
}

/**
 * Writes a row's cost or any part of its line. Returns a sentence for the user where that changes
 * how the row is counted in a way that they did not spell out.
 */
export function writeLine(draft: Draft, id: NodeId, values: LineValues): string | undefined {
  const before = nodeAt(draft, id);
  const costKey = costKeyOf(projectOf(draft));
  const displaced = displacedBy(draft, before, values).filter(
    (key) => values[key] === undefined && before.fields[key] !== undefined,
  );
  for (const key of displaced) draft.setField(id, key, undefined);
  for (const [key, value] of Object.entries(values)) {
    // An option goes on following its group's quantity for as long as that is what it is given.
    const isMeasure = value !== undefined && (key === QUANTITY.key || key === TERM.key);
    const held =
      isMeasure && values[UNIT_PRICE.key] ? measureOf(draft, before, key) : before.fields[key];
    if (!sameValue(held, value)) draft.setField(id, key, value);
  }
  const node = nodeAt(draft, id);
  if (node.fields[PERCENT.key] === undefined) draft.update(id, { percentOf: undefined });

  if (Object.hasOwn(values, costKey) && values[costKey] === undefined) return undefined;
  const told = (words: string): string => besideCurrency(words, projectOf(draft).currency);
  const cost = node.fields[costKey];
  const behind =
    isMoney(cost) && values[costKey] ? formulaOf(lineBehind(draft, node, costKey)) : '';
  if (isMoney(cost) && behind) {
    return told(
      `${formatMoney(cost)} counts instead of ${behind}. Clear it to work the cost out again.`,
    );
  }
  const [was, price] = [before.fields[UNIT_PRICE.key], values[UNIT_PRICE.key]];
  const isRetyped = isMoney(was) && isMoney(price) && values[QUANTITY.key] === undefined;
  if (isRetyped && (was.currency !== price.currency || (was.per && !price.per))) {
    const now = formulaOf(lineOf(draft, node, costKey)) || formatMoney(price);
    return told(
      `The unit price was ${formatMoney(was)}, in another currency or unit. The line is now ${now}.`,
    );
  }
  const gone = displaced.map((key) => {
    const old = formatValue(before.fields[key]);
    if (key === PERCENT.key) return `${old}%`;
    return `the ${key === costKey ? 'typed cost' : 'unit price'} of ${old}`;
  });
  const now = formulaOf(lineOf(draft, node, costKey)) || formatValue(cost);
  return gone.length > 0 ? told(`${now} replaces ${gone.join(' and ')}.`) : undefined;
}

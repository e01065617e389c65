// Lines that count as they stand, though the sheet suggests that they should not.
import { eachOf, type Steps } from '../../common/steps';
import { fold, lettersOf } from '../../text/fold';
import { meaningOf } from '../table/header';
import { textOf } from '../table/sheet';
import { digitsOf } from './entry';
import { Form } from './figures';
import { addsUp, meetsOneTotal, type SheetReading } from './reading';
import { rowsNamed } from './row-names';
import { sourceOf } from './source-roles';
import { columnNamed } from './verdict';
import { hintsIn, namesPayment } from './words';

const LAST_LINES = 3;
const SAMPLE_ROWS = 2_000;
const MOST_COUNTED = 500;

/** Whole headers and cells, since a "no" under "Paid?" or "VAT included?" rules nothing out. */
const ASKS_IF_COUNTED =
  /^(?:included?|includein(?:total|budget)|in(?:scope|budget)|selected|chosen|keep|goahead|approved|needed|retenu|incluir)$/;
const NO = /^(?:no?|false|nein|non|nee|nao)$/;
const RULED_OUT =
  /^(?:cancell?ed|dropped|rejected|declined|void(?:ed)?|not (?:needed|doing|going ahead)|out of scope|storniert|gestrichen|annulee?|cancelad[oa])$/;
/** Whole labels, since "Budget hotel" and "Per diem" are costs. */
const ABOUT_THE_REST = [
  /^(?:(?:my|our|max|maximum|available|remaining|target) )?budget(?: (?:available|limit|cap|left|remaining))?$/,
  /^(?:(?:already|amount) )?(?:paid|spent|saved|raised)(?: (?:so far|to date|already))?$/,
  /^(?:remaining|left(?: over| to (?:pay|spend))?|still to pay|outstanding|balance(?: due)?|difference|shortfall)$/,
  /^(?:average|avg|mean)(?: (?:cost|price))?$/,
  /^(?:(?:average|cost|price|share) )?(?:each|per (?!diems?$)\p{L}+)$/u,
];
const SHOP_PRICE = /\.(?:[49]9|95|50)$/;
const NUMBER_HEADER = /^(?:#|no|nr|number)\.?$/i;
const NAMES_POSITION = /\b(?:rating|stars|floor|room|zone|tier|day|week|month|quarter|account)\b/i;

/** Finds the lines that a cell of their own, or a stroke through them, rules out. */
function ruledOutTest({ sheet, roles, headers }: SheetReading): (row: number) => boolean {
  const columns = [...roles.keys()].filter((column) =>
    ['pmStatus', 'field', 'notes'].includes(roles[column] ?? ''),
  );
  const refusals = headers.map((header) =>
    ASKS_IF_COUNTED.test(lettersOf(header)) ? NO : RULED_OUT,
  );
  return (row) => {
    const cells = sheet.rows[row] ?? [];
    const refuses = (column: number): boolean => {
      const text = textOf(cells[column]);
      return text.length < 20 && Boolean(refusals[column]?.test(fold(text)));
    };
    return sheet.struckRows?.has(cells) || columns.some(refuses);
  };
}

/** Whether an amount is the mean of others, or their sum shared out, by more than chance. */
function isWorkedOut(amount: number, sum: number, count: number): boolean {
  const shares = Math.round(sum / amount);
  if (shares < 2 || Math.abs(sum / shares - amount) > 0.0051) return false;
  if (SHOP_PRICE.test(amount.toFixed(2))) return false;
  if (shares === count) return count > 2 && digitsOf(amount) > 2;
  // The closer together the possible shares lie, the likelier any price is one.
  return !Number.isInteger(amount) && digitsOf(amount) > 3 && amount / shares > 1;
}

/** Last lines that speak of the lines above them. */
function afterthoughts(reading: SheetReading, lines: readonly number[]): number[] {
  const { amounts, labels, shares, figures, choices } = reading;
  const { quantities } = sourceOf(reading.roles);
  const last = lines.slice(Math.max(2, lines.length - LAST_LINES));
  let [sum, count] = [reading.total, lines.length];
  const found = last.reverse().filter((row) => {
    const amount = amounts[row] ?? 0;
    [sum, count] = [sum - amount, count - 1];
    if (choices.kinds?.[row] || shares.has(row)) return false;
    if (quantities.some((column) => figures.formAt(row, column))) return false;
    const label = fold(labels[row] ?? '')
      .replace(/\(.*\)|:$/g, '')
      .trim();
    const isRepeated = amount === amounts[lines[count - 1] ?? -1];
    return (
      ABOUT_THE_REST.some((form) => form.test(label)) ||
      (!isRepeated && isWorkedOut(amount, sum, count))
    );
  });
  return found.reverse();
}

/** Rows are numbered through, anew in each section, in tens, or before they were sorted. */
function isRunning(numbers: readonly number[]): boolean {
  const steps = numbers.slice(1).map((number, at) => number - (numbers[at] ?? 0));
  const isRising = steps.every((step) => step >= 0) && steps.some((step) => step > 0);
  const restarts =
    numbers[0] === 1 && steps.every((step, at) => step === 1 || numbers[at + 1] === 1);
  const isShuffled =
    new Set(numbers).size === numbers.length &&
    Math.max(...numbers) - Math.min(...numbers) < numbers.length;
  return (
    isRising ||
    (restarts && steps.filter((step) => step === 1).length > steps.length / 2) ||
    isShuffled
  );
}

/** An unused column of small whole numbers that do not number the rows. */
function unusedCounts(reading: SheetReading, lines: readonly number[]): number | undefined {
  const { roles, headers, figures } = reading;
  const { costs, quantities, price } = sourceOf(roles);
  const isWhole = hintsIn(headers[costs[0] ?? -1] ?? '').has('total');
  if (costs.length !== 1 || quantities.length > 0 || price !== undefined || isWhole)
    return undefined;
  const rows = lines.slice(0, SAMPLE_ROWS);
  return [...figures.columns.keys()].find((column) => {
    const header = headers[column] ?? '';
    // A header that says what it is has had its own verdict.
    const isKnown = hintsIn(header).size > 0 || meaningOf(header) || NAMES_POSITION.test(header);
    if (roles[column] !== 'field' && roles[column] !== 'id') return false;
    if (isKnown && !NUMBER_HEADER.test(header)) return false;
    const counts = rows
      .filter((row) => figures.formAt(row, column) === Form.plain)
      .map((row) => figures.at(row, column));
    return (
      counts.length > rows.length / 2 &&
      counts.every((count) => Number.isInteger(count) && count >= 0 && count <= MOST_COUNTED) &&
      counts.some((count) => count > 1) &&
      !isRunning(counts)
    );
  });
}

/** `doubts` may move the total, and `remarks` are settled by the sheet's own. */
export function* lineWarnings(
  reading: SheetReading,
): Steps<{ doubts: string[]; remarks: string[] }> {
  const { kinds, amounts, labels, sheet, roles, choices, stated, sign } = reading;
  const [lines, ruledOut, payments]: [number[], number[], number[]] = [[], [], []];
  const isRuledOut = ruledOutTest(reading);
  yield* eachOf(kinds.entries(), ([row, kind]) => {
    const amount = amounts[row];
    if (kind !== 'line' || !amount) return;
    lines.push(row);
    if (choices.kinds?.[row]) return;
    if (isRuledOut(row)) ruledOut.push(row);
    const isTakenOff = amount * sign < 0 && reading.total * sign > 0;
    if (isTakenOff && namesPayment(labels[row] ?? '')) payments.push(row);
  });
  const named = (rows: readonly number[]): string => rowsNamed({ labels, table: { sheet } }, rows);
  const [doubts, remarks]: [string[], string[]] = [[], []];
  if (ruledOut.length > 0) {
    const what = `${named(ruledOut)}, which the sheet strikes out or marks as not wanted`;
    if (meetsOneTotal(reading)) remarks.push(`Like the sheet’s total, the plan counts ${what}.`);
    else doubts.push(`the plan counts ${what}`);
  }
  if (payments.length > 0)
    doubts.push(`${named(payments)} may be a payment, and is taken off the costs`);
  const last = stated ? [] : afterthoughts(reading, lines);
  if (last.length > 0)
    doubts.push(`${named(last)} may be about the lines above, and counts as a cost`);
  const counts = addsUp(reading) || choices.roles ? undefined : unusedCounts(reading, lines);
  if (counts !== undefined) {
    const [cost, times] = [roles.indexOf('cost'), counts].map((at) => columnNamed(reading, at));
    doubts.push(`${cost} was taken as the cost of the whole line, not multiplied by ${times}`);
  }
  return { doubts, remarks };
}

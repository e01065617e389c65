import { markAfter } from './currencies';
import { isUnspaced, type Magnitude, magnitudeAt } from './magnitudes';
import { matchAt } from './patterns';

/** What follows a number's first digits: their multiplier, and the smaller parts to add. */
interface Compound {
  readonly scale: number;
  readonly rest: number;
  readonly end: number;
}

interface Part {
  readonly value: number;
  readonly unit: number;
}

const COUNT = /([ \u00a0]?)(\d{1,3}(?:[.,]\d{3}){1,2}|\d{1,6}(?:\.\d\d?)?)(?![.,]?\d)/y;
const PHRASE_END = /[.,;)]?(?:$|(?<=[.,;)])\s)/y;
const MAX_PARTS = 16;

const sum = (parts: readonly Part[]): number =>
  parts.reduce((total, { value }) => total + value, 0);

const countOf = (digits: string): number => Number(digits.replace(/[.,](?=\d{3})/g, ''));

/** A magnitude multiplies the smaller parts before it: in 1억 2천만, 만 multiplies 2천. */
function withPart(parts: Part[], count: number | null, unit: number, limit: number): Part[] | null {
  const larger = parts.filter((part) => part.unit > unit);
  const multiplied = sum(parts.slice(larger.length)) + (count ?? 0);
  const value = (multiplied || 1) * unit;
  return value < (larger.at(-1)?.unit ?? limit) ? [...larger, { value, unit }] : null;
}

/** A last part without a magnitude: the 5000 of "3만 5000원" and of "3万5000". */
function closingPart(text: string, last: Magnitude): { value: number; end: number } | null {
  const [whole, gap, digits = ''] = matchAt(COUNT, text, last.end) ?? [];
  if (!whole || countOf(digits) >= last.scale) return null;
  const end = last.end + whole.length;
  const mark = markAfter(text, end);
  if (gap) {
    const isPriced = mark && !mark.doubtful && !/\d/.test(text.slice(mark.end, mark.end + 2));
    const isLast = /[.,]\d{3}/.test(digits) && matchAt(PHRASE_END, text, end);
    const isSpelled = last.word.length > 2 || isUnspaced(last.word);
    return isSpelled && (isPriced || isLast) ? { value: countOf(digits), end } : null;
  }
  if (!isUnspaced(last.word)) return null;
  // Chinese leaves out the last magnitude: 1万5 is 15,000. Japanese and Korean do not.
  const isShort = digits.length === 1 && !/^(?:JPY|KRW)$/.test(mark?.currency ?? '');
  return { value: countOf(digits) * (isShort ? last.scale / 10 : 1), end };
}

/** Reads on from a number's first magnitude: "2 crore 40 lakh", "1.5 lakh crore", "2万3千亿". */
export function compoundFrom(text: string, first: Magnitude): Compound {
  let { scale } = first;
  let last = first;
  let parts: Part[] = [];
  for (let step = 0; step < MAX_PARTS; step++) {
    const [whole = '', gap, digits] = matchAt(COUNT, text, last.end) ?? [];
    const next = magnitudeAt(text, last.end + whole.length);
    if (!next || isUnspaced(next.word) !== isUnspaced(first.word)) break;
    const count = digits === undefined ? null : countOf(digits);
    const isSpelled = isUnspaced(next.word) || next.word.length > 1;
    if (next.scale > scale) {
      // "$5k 2 million users" is two numbers.
      if (!isSpelled || (count !== null && gap && !isUnspaced(next.word))) break;
      scale *= next.scale;
      parts = [{ value: (sum(parts) + (count ?? 0)) * next.scale, unit: next.scale }];
    } else {
      const continues = isUnspaced(next.word) || (isSpelled && count !== null);
      const longer = continues ? withPart(parts, count, next.scale, scale) : null;
      if (!longer) break;
      parts = longer;
    }
    last = next;
  }
  const closing = closingPart(text, last);
  return { scale, rest: sum(parts) + (closing?.value ?? 0), end: closing?.end ?? last.end };
}

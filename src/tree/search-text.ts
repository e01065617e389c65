import { fold, NOT_ASCII } from '../text/fold';

export type Range = readonly [start: number, end: number];

/** The shortest start of `text` that folds to at least `length` characters. */
function unfoldOffset(text: string, length: number): number {
  let low = 0;
  for (let high = text.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (fold(text.slice(0, middle)).length < length) low = middle + 1;
    else high = middle;
  }
  return low;
}

function joinOverlaps(ranges: readonly Range[]): Range[] {
  const joined: [number, number][] = [];
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else joined.push([start, end]);
  }
  return joined;
}

const EXCERPT_LENGTH = 140;
const LEAD_IN = 30;

/** One line of `text` around the first of the ranges, which count characters of `fold(text)`. */
export function excerptOf(
  text: string,
  foldedRanges: readonly Range[],
): { excerpt: string; ranges: Range[] } {
  const ranges = joinOverlaps(foldedRanges).map(([start, end]): Range => {
    if (!NOT_ASCII.test(text)) return [start, end];
    return [unfoldOffset(text, start + 1) - 1, unfoldOffset(text, end)];
  });
  const [firstStart = 0, firstEnd = 0] = ranges[0] ?? [];
  const isEarly = text.length <= EXCERPT_LENGTH || firstEnd <= 2 * LEAD_IN;
  const from = isEarly ? 0 : Math.max(0, firstStart - LEAD_IN);
  const to = from + EXCERPT_LENGTH;
  const lead = from > 0 ? '…' : '';
  const line = text.slice(from, to).replace(/\s/g, ' ').toWellFormed();
  const shift = lead.length - from;
  return {
    excerpt: `${lead}${line}${to < text.length ? '…' : ''}`,
    ranges: ranges
      .filter(([start]) => start < to)
      .map(([start, end]) => [start + shift, Math.min(end, to) + shift]),
  };
}

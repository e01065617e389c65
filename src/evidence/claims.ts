import { type Block, blocksOf, cellsOf, masked, plainText, type Range } from './markdown';
import { sentencesOf } from './sentences';
import type { Answer, CitedSpan } from './source';

/** One sentence or table row of an answer. */
export interface Claim {
  /** Without Markdown or citation markers. A table row reads "cell; cell". */
  readonly text: string;
  /** Offsets into the answer's text, trailing citation markers included. */
  readonly start: number;
  readonly end: number;
  /** Indexes into the answer's sources. */
  readonly sources: number[];
  readonly heading: string | null;
  /** The bold or "Name:" opening of its block, or a table row's first cell. */
  readonly lead: string | null;
  /** Shared by the sentences of one bullet, row or paragraph. */
  readonly block: number;
  /** 0 for a paragraph, row or outermost bullet; 1 for a bullet inside that, and so on. */
  readonly depth: number;
  /** For a table row: the column headers, one array for all the rows of its table. */
  readonly headers?: readonly string[];
}

const BOLD_LEAD = /^(\*\*|__)(?:(?!\1).){1,200}\1[:：]?/;
const NAME_LEAD = /^(?:[^\s:：.!?。,]{1,30}\.? ){0,5}[^\s:：!?。,]{1,30}(?::(?=\s|$)|：)/;
const CONTENT = /[\p{L}\p{N}]/gu;
/** A span whose offsets drift may spill this many letters into a sentence that it does not cite. */
const SPILL = 8;

/** The opening of a block that names its subject, as written. */
export function writtenLead(block: string): string {
  return (BOLD_LEAD.exec(block) ?? NAME_LEAD.exec(block))?.[0] ?? '';
}

function claimsOfBlock(text: string, mask: string, block: Block, index: number): Claim[] {
  const { heading, depth, headers } = block;
  const written = text.slice(block.start, block.end);
  const name = headers ? cellsOf(written)[0] : plainText(writtenLead(written));
  const lead = name?.replace(/ ?[:：]$/, '') || null;
  const ranges = headers
    ? [{ start: 0, end: written.trimEnd().length }]
    : sentencesOf(mask.slice(block.start, block.end));
  return ranges.map((range) => {
    const [start, end] = [block.start + range.start, block.start + range.end];
    const words = headers
      ? cellsOf(written).filter(Boolean).join('; ')
      : plainText(text.slice(start, end));
    return { text: words, start, end, sources: [], heading, lead, block: index, depth, headers };
  });
}

/** Counts the letters and digits between two offsets, in constant time. */
function contentCounter(mask: string): (start: number, end: number) => number {
  const before = new Uint32Array(mask.length + 1);
  for (const { index } of mask.matchAll(CONTENT)) before[index + 1] = 1;
  for (let at = 1; at <= mask.length; at++) before[at] = (before[at] ?? 0) + (before[at - 1] ?? 0);
  const upTo = (offset: number): number => before[Math.min(offset, mask.length)] ?? 0;
  return (start, end) => upTo(end) - upTo(start);
}

/** The index of the first of some ordered ranges that ends after an offset. */
export function firstEndingAfter(ranges: readonly Range[], offset: number): number {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ranges[middle]?.end ?? 0) > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The spans that cite each of some ordered stretches of the answer. */
export function spansOver(claims: readonly Range[], answer: Answer, mask: string): CitedSpan[][] {
  const content = contentCounter(mask);
  const found = claims.map((): CitedSpan[] => []);
  for (const span of answer.spans) {
    for (let index = firstEndingAfter(claims, span.start); ; index++) {
      const claim = claims[index];
      if (!claim || claim.start >= span.end) break;
      const shared = content(Math.max(claim.start, span.start), Math.min(claim.end, span.end));
      const smaller = Math.min(content(claim.start, claim.end), content(span.start, span.end));
      if (shared > Math.min(SPILL, smaller / 2)) found[index]?.push(span);
    }
  }
  return found;
}

/** Cuts an answer into claims, in order, each with the sources of the spans that overlap it. */
export function claimsOf(answer: Answer): Claim[] {
  const mask = masked(answer.text);
  const claims = blocksOf(answer.text)
    .flatMap((block, index) => claimsOfBlock(answer.text, mask, block, index))
    .filter((claim) => claim.text.search(CONTENT) >= 0);
  const spans = spansOver(claims, answer, mask);
  return claims.map((claim, index) => {
    const cited = new Set(spans[index]?.flatMap((span) => span.sources));
    return { ...claim, sources: [...cited].filter((source) => answer.sources[source]) };
  });
}

/** Sorts ranges and joins those that overlap. */
export function mergeRanges(ranges: readonly Range[]): Range[] {
  const merged: { start: number; end: number }[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

import { pageKey, type TextRange } from '../answer-draft';
import { indexFinder } from '../offsets';

export interface Citation {
  readonly url: string;
  readonly title?: string;
  readonly start_index: number;
  readonly end_index: number;
}

interface Link extends TextRange {
  readonly page: string;
}

/** `[label](address)`, where the address may hold one level of brackets. */
const LINK = /\[[^[\]\n]*\]\(((?:[^()\s]|\([^()\s]*\))+)\)/g;
/** What stands in a marker's place when it is not a link: `[1]`, `【1†a】`, `citeturn0search0`. */
const OTHER_MARKER = /^\s*([([【][^\n]*[)\]】]|\W*cite\W*turn\S*)?\s*$/;
const BLOCK_START = /^\s*([-*+•]\s|\d+[.)]\s|#{1,6}\s|[|>])/;
const CLOSED_LINE = /^\s*#|[.!?:。！？)|]\s*$/;
const LEAD_IN = /^(?:[\s.,;:!?)|>。、，]|[-*+•]\s|\d+[.)]\s|#{1,6}\s)*/;
const SENTENCE_END = /[.!?](?=\s|$)|[。！？]|(?=\n)|$/;
const HAS_WORDS = /[\p{L}\p{N}]/u;

const lineStartAt = (text: string, index: number): number =>
  index <= 0 ? 0 : text.lastIndexOf('\n', index - 1) + 1;

/** Where the paragraph or bullet around an index begins, across wrapped and indented lines. */
function blockStartAt(text: string, index: number): number {
  let start = lineStartAt(text, index);
  while (start > 0 && !BLOCK_START.test(text.slice(start, start + 40))) {
    const above = lineStartAt(text, start - 1);
    const line = text.slice(above, start);
    const indented = /[ \t]/.test(text.charAt(start));
    if (!line.trim() || (!indented && CLOSED_LINE.test(line))) break;
    start = above;
  }
  return start;
}

/** It is not documented how offsets count an emoji, so the link itself is looked for. */
function placer(text: string): (citation: Citation) => TextRange & { isMarker: boolean } {
  const links: Link[] = [...text.matchAll(LINK)].map(({ 0: link, 1: url = '', index }) => ({
    start: index,
    end: index + link.length,
    page: pageKey(url),
  }));
  const byCodePoints = indexFinder(text, 'code-points');
  const byBytes = indexFinder(text, 'bytes');
  const taken = new Set<Link>();
  return ({ url, start_index, end_index }) => {
    const page = pageKey(url);
    const guesses = [byCodePoints(start_index), start_index, byBytes(start_index)];
    const distance = (link: Link): number =>
      Math.min(...guesses.map((guess) => Math.abs(link.start - guess)));
    const [link] = links
      .filter((each) => each.page === page)
      .sort((a, b) => Number(taken.has(a)) - Number(taken.has(b)) || distance(a) - distance(b));
    if (link) {
      taken.add(link);
      return { start: link.start, end: link.end, isMarker: true };
    }
    const start = byCodePoints(start_index);
    const end = byCodePoints(end_index);
    return { start, end, isMarker: OTHER_MARKER.test(text.slice(start, end)) };
  };
}

function tidied(text: string, start: number, end: number): TextRange | undefined {
  const stretch = text.slice(start, end).replace(/\($/, '').trimEnd();
  const leadIn = LEAD_IN.exec(stretch)?.[0].length ?? 0;
  if (!HAS_WORDS.test(stretch.slice(leadIn))) return undefined;
  return { start: start + leadIn, end: start + stretch.length };
}

/** A link that is part of a sentence, as in "According to [A](…), it costs 5", cites all of it. */
function claimEnd(text: string, marker: TextRange): number {
  const after = text.slice(marker.end);
  const runsOn = /^[ ,*]*[\p{L}\p{N}:—–]/u.test(after) && /^\[\D/.test(text.slice(marker.start));
  if (!runsOn || /[(.!?。]\s?$/.test(text.slice(Math.max(0, marker.start - 2), marker.start)))
    return marker.start;
  const stop = SENTENCE_END.exec(after);
  return marker.end + (stop ? stop.index + stop[0].length : 0);
}

/** The claim of a marker that has a line to itself is the paragraph above. */
function claimAbove(text: string, marker: TextRange, floor: number): TextRange | undefined {
  const lineStart = lineStartAt(text, marker.start);
  if (BLOCK_START.test(text.slice(lineStart, marker.start))) return undefined;
  const end = text.slice(0, lineStart).trimEnd().length;
  return tidied(text, Math.max(floor, blockStartAt(text, end)), end);
}

/**
 * OpenAI annotates its own marker, `([site](address))`, and not the words that it supports. Those
 * are the words of that paragraph or bullet back to the marker before.
 */
export function claimsOf(
  text: string,
  citations: readonly Citation[],
): { citation: Citation; claim?: TextRange }[] {
  const place = placer(text);
  const placed = citations.map((citation) => ({ citation, ...place(citation) }));
  let previous: { end: number; claim?: TextRange } = { end: 0 };
  return placed
    .sort((a, b) => a.start - b.start)
    .map(({ citation, isMarker, ...marker }) => {
      let claim: TextRange | undefined = marker;
      if (isMarker) {
        const start = Math.max(previous.end, blockStartAt(text, marker.start));
        const gap = text.slice(previous.end, marker.start);
        const adjacent = /^[ \t(),;.]*(and )?$/.test(gap) && previous.claim;
        claim =
          adjacent ||
          (tidied(text, start, claimEnd(text, marker)) ?? claimAbove(text, marker, previous.end));
      }
      previous = { end: Math.max(marker.end, claim?.end ?? 0), claim };
      return { citation, claim };
    });
}

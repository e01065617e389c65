import { hashOf } from '../common/text';
import type { NodeContent, TextPart, TypedRuns } from './node';

// Every character of a name, description or note has an identity: where it came from, and its
// number there. So two edits of one text merge without guessing which "l" of "hello" is meant.

/** Characters that follow one another, both in the text and in their origin. */
export interface Piece {
  /** A spell of typing, or the fingerprint of a text that was set whole. */
  readonly origin: string;
  readonly start: number;
  readonly text: string;
}

export type Pieces = readonly Piece[];
type Texts = Pick<NodeContent, TextPart | 'typed'>;

/** Each write asks about the same text several times, which is felt in a very long one. */
const WORTH_REMEMBERING = 10_000;
let remembered = { text: '', hash: hashOf('') };

/** No id of a spell of typing starts with "#". */
function fingerprintOf(text: string): string {
  if (text.length < WORTH_REMEMBERING) return `#${hashOf(text)}`;
  if (text !== remembered.text) remembered = { text, hash: hashOf(text) };
  return `#${remembered.hash}`;
}

export const wasSetWhole = ({ origin }: Piece): boolean => origin.startsWith('#');

export const textOf = (pieces: Pieces): string => pieces.map(({ text }) => text).join('');

/** As `String.slice`, without negative offsets. */
export function slice(
  pieces: Pieces,
  from: number,
  to: number = Number.POSITIVE_INFINITY,
): Piece[] {
  const taken: Piece[] = [];
  let offset = 0;
  for (const { origin, start, text } of pieces) {
    const skipped = Math.max(0, from - offset);
    const kept = text.slice(skipped, Math.max(0, to - offset));
    if (kept) taken.push({ origin, start: start + skipped, text: kept });
    offset += text.length;
  }
  return taken;
}

/** Anything but typing sets a text and leaves its runs behind, which then no longer count. */
export function piecesOf(node: Texts, part: TextPart): Pieces {
  const text = node[part];
  const fingerprint = fingerprintOf(text);
  const typed = node.typed?.[part];
  if (typed?.of !== fingerprint) return text ? [{ origin: fingerprint, start: 0, text }] : [];
  let offset = 0;
  return typed.runs.map(([origin, start, length]) => {
    offset += length;
    return { origin, start, text: text.slice(offset - length, offset) };
  });
}

export const wasTyped = (node: Texts, part: TextPart): boolean =>
  node.typed?.[part]?.of === fingerprintOf(node[part]);

function runsOf(pieces: Pieces): TypedRuns['runs'] {
  const runs: [origin: string, start: number, length: number][] = [];
  for (const { origin, start, text } of pieces) {
    const last = runs.at(-1);
    if (last?.[0] === origin && last[1] + last[2] === start) last[2] += text.length;
    else runs.push([origin, start, text.length]);
  }
  return runs;
}

/** What to change in a node so that the part holds these pieces. */
export function contentFor(node: Texts, part: TextPart, pieces: Pieces): Partial<Texts> {
  const text = textOf(pieces);
  const of = fingerprintOf(text);
  const runs = runsOf(pieces);
  const typed = { ...node.typed, [part]: { of, runs } };
  if (runs.length <= 1 && (runs[0]?.[0] ?? of) === of) delete typed[part];
  return { [part]: text, typed: Object.keys(typed).length > 0 ? typed : undefined };
}

export const isSecondHalf = (text: string, at: number): boolean =>
  /[\udc00-\udfff]/.test(text[at] ?? '');

/** A long text is compared a block at a time, and then letter by letter. */
const STRIDES = [4096, 1];

/** How much two texts share at their start, and how much more at their end. No emoji is split. */
export function sharedText(before: string, after: string): [head: number, tail: number] {
  function sharedUpTo(
    most: number,
    cut: (text: string, from: number, to: number) => string,
  ): number {
    let shared = 0;
    for (const stride of STRIDES) {
      const goesOn = (to: number): boolean =>
        to <= most && cut(before, shared, to) === cut(after, shared, to);
      while (goesOn(shared + stride)) shared += stride;
    }
    return shared;
  }
  const shortest = Math.min(before.length, after.length);
  let head = sharedUpTo(shortest, (text, from, to) => text.slice(from, to));
  if (head > 0 && isSecondHalf(before, head)) head--;
  let tail = sharedUpTo(shortest - head, (text, from, to) =>
    text.slice(text.length - to, text.length - from),
  );
  if (isSecondHalf(before, before.length - tail)) tail--;
  return [head, tail];
}

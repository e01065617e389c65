import { type Piece, type Pieces, sharedText, slice, textOf, wasSetWhole } from './pieces';

type Versions = readonly [base: Pieces, one: Pieces, other: Pieces];

const idOf = ({ origin, start }: Omit<Piece, 'text'>): string => `${origin}:${start}`;
const idsOf = (pieces: Pieces): Set<string> => new Set(pieces.map(idOf));

/** Cuts the pieces so that any two hold the same characters, or none in common. */
function cutAlike(versions: Versions): Versions {
  const cuts = new Map<string, Set<number>>();
  for (const { origin, start, text } of versions.flat()) {
    cuts.set(origin, (cuts.get(origin) ?? new Set<number>()).add(start).add(start + text.length));
  }
  const nextCuts = new Map<string, number | undefined>();
  for (const [origin, places] of cuts) {
    const sorted = [...places].sort((a, b) => a - b);
    for (const [index, start] of sorted.entries())
      nextCuts.set(idOf({ origin, start }), sorted[index + 1]);
  }
  function cut({ origin, start, text }: Piece): Piece[] {
    const parts: Piece[] = [];
    const end = start + text.length;
    for (let from = start; from < end; ) {
      const to = nextCuts.get(idOf({ origin, start: from })) ?? end;
      parts.push({ origin, start: from, text: text.slice(from - start, to - start) });
      from = to;
    }
    return parts;
  }
  const [base, one, other] = versions;
  return [base.flatMap(cut), one.flatMap(cut), other.flatMap(cut)];
}

/**
 * A text that was set whole, as by research or the chat, shares no identity with the one before.
 * Where `one` is such a text, the characters that it left alone at both ends take on its identities.
 */
function alignWith(versions: Versions): Versions {
  const [base, one, other] = versions;
  const inBase = idsOf(base);
  if (!one.some(wasSetWhole) || one.some((piece) => inBase.has(idOf(piece)))) return versions;
  const [before, after] = [textOf(base), textOf(one)];
  const [head, tail] = sharedText(before, after);
  const end = before.length - tail;
  const growth = after.length - before.length;
  const parted = [...slice(base, 0, head), ...slice(base, head, end), ...slice(base, end)];
  const [cutBase, , cutOther] = cutAlike([parted, one, other]);
  const heirs = new Map<string, Pieces>();
  let from = 0;
  for (const piece of cutBase) {
    const to = from + piece.text.length;
    if (to <= head) heirs.set(idOf(piece), slice(one, from, to));
    else if (from >= end) heirs.set(idOf(piece), slice(one, from + growth, to + growth));
    from = to;
  }
  const inherit = (piece: Piece): Pieces => heirs.get(idOf(piece)) ?? [piece];
  return cutAlike([cutBase.flatMap(inherit), one, cutOther.flatMap(inherit)]);
}

function comparable(versions: Versions): Versions {
  const [first, ours, theirs] = alignWith(cutAlike(versions));
  const [base, alignedTheirs, alignedOurs] = alignWith([first, theirs, ours]);
  return [base, alignedOurs, alignedTheirs];
}

/** What we added between two pieces that both sides have. Theirs goes between the two lists. */
interface Gap {
  readonly early: Piece[];
  /** These follow something that they removed, and so also what they put in its place. */
  readonly late: Piece[];
}

/** By the id of the piece before each, which is '' at the start. */
function gapsOf(ours: Pieces, inBase: Set<string>, inTheirs: Set<string>): Map<string, Gap> {
  let gap: Gap = { early: [], late: [] };
  let added = gap.early;
  const gaps = new Map([['', gap]]);
  for (const piece of ours) {
    const id = idOf(piece);
    if (inTheirs.has(id)) {
      gap = { early: [], late: [] };
      added = gap.early;
      gaps.set(id, gap);
    } else if (inBase.has(id)) added = gap.late;
    else added.push(piece);
  }
  return gaps;
}

/**
 * Keeps each character that either side added, once, and none that either removed. What we added
 * follows its left neighbour, but lets those who typed that neighbour finish their word.
 */
export function mergePieces(...versions: Versions): Pieces {
  const [base, ours, theirs] = comparable(versions);
  const inBase = idsOf(base);
  const ourCopies = new Map(ours.map((piece) => [idOf(piece), piece]));
  const gaps = gapsOf(ours, inBase, idsOf(theirs));
  const merged: Piece[] = [];
  let gap = gaps.get('');
  const take = (list: keyof Gap): number => merged.push(...(gap?.[list].splice(0) ?? []));
  for (const piece of theirs) {
    const id = idOf(piece);
    const ourCopy = ourCopies.get(id);
    const isNew = !ourCopy && !inBase.has(id);
    const goesOnTyping = isNew && !wasSetWhole(piece) && piece.origin === merged.at(-1)?.origin;
    if (!goesOnTyping) take('early');
    if (isNew) merged.push(piece);
    if (!ourCopy) continue;
    take('late');
    merged.push(ourCopy);
    gap = gaps.get(id);
  }
  take('early');
  take('late');
  return merged;
}

/** Where a caret goes when the text changes around it: where a character typed there would. */
export function followCaret(before: Pieces, after: Pieces, caret: number): number {
  const mark = { origin: 'caret', start: 0, text: '|' };
  const marked = [...slice(before, 0, caret), mark, ...slice(before, caret)];
  const merged = mergePieces(before, marked, after);
  const place = merged.findIndex(({ origin }) => origin === mark.origin);
  return textOf(merged.slice(0, place)).length;
}

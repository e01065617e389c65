// A quote is plain text and no Markdown: its tables are aligned with spaces, and its lines are wrapped.
import type { Steps } from '../../common/steps';
import type { Range } from '../../evidence/markdown';
import { sentencesOf } from '../../evidence/sentences';
import { startOfClosingProduct } from './figures';

/** One sentence, or one line of a table, with its place in the document. */
export interface Passage extends Range {
  /** Counted from 1. */
  readonly number: number;
  /** On one line, with `CELL_GAP` between a table's cells. */
  readonly text: string;
  readonly isTabular: boolean;
  /** How many replies back it was written. */
  readonly depth: number;
}

type Block = Range & Pick<Passage, 'isTabular' | 'depth'> & { readonly lastLine: string };

/** A space would join "2" and "450,00" into one number. */
export const CELL_GAP = ' | ';

const REPLY_MARKS = /^(?:[ \t]{0,3}>)*\s*/;
const GAP = /(?<![ \t])(?:[ \t]*[\t|][ \t|]*| {2,})| ?\.{4,} ?/g;
/** Some typists put two spaces after a sentence. */
const ALIGNED = /[\t|]|[^.!?\s] {2}| {3}|\.{4}/;
const EARLIER_MESSAGE = /^-{2,} ?(?:original message|ursprüngliche nachricht|message d.origine)/i;
const SENDER = /^(?:from|von|de):/i;
const SENT = /^(?:sent|gesendet|envoyé|enviado) ?:/i;
const OPENS_ITEM = /^(?:[-*•–] |\d{1,3}[.)] |\d+ ?[x×] |\p{Lu}[\p{L} -]{0,24}:)/u;
/** A line of an exported chat. */
const STAMPED = /^\[?(?:\d\d?[./]\d\d?[./]\d{2,4},? )?\d\d?:\d\d\b[^\]]{0,16}(?:\]| -) /;
const ENDS_ON_FIGURE = /(?:\d|\d ?\p{Sc}|\d [A-Z]{3})$/u;
const ENDS_ON_RATE = /\d\p{Sc}? (?:each|ea|(?:per|an?) \S+)$/u;
const PRICED = /\p{Sc} ?\d|\d ?\p{Sc}|\d[.,]\d\d\b/u;
const LEFT_HANGING = /(?:,|\b(?:the|an?|and|or|of|for|with|to|at|is|are|our|plus))$/;
const CARRIES_ON =
  /^(?:and|but|or|if|unless|when|which|that|it|this|they|there|so|plus|less|for|with|per|each|at|to|in|on|of|from|inc\w*|ex\w{0,7})\b/;
const OWN_CLAUSE = /^(?:\p{Ll}+ ){1,3}(?:is|are|costs?|will be|would be) /u;
const ONLY_FIGURES = /^(?:[\d\s.,'’%=×x@à*\p{Sc}-]|EUR|USD|GBP|CHF)+$/u;
const LONE_FIGURE =
  /^[A-Z]{0,3}\p{Sc}? ?\d(?:[\d.,'’]| (?=\d{3})){0,14} ?(?:[\p{Sc}%]|[A-Z]{3})?$/u;
/** A quantity, a unit price and a total. */
const STACKED_CELLS = 3;
const JOINED_FACTORS =
  / (\d{1,3}) (\d{3}[.,]\d\d)(?: ?€| [A-Z]{3})?(?: [\d,.]+ ?%)? (\d{1,3}(?:[ .,]?\d{3})*[.,]\d\d)(?: ?€| [A-Z]{3})?$/;
const LONGEST_FIGURES = 50;
const SHORTEST_WRAPPED = 55;
const LONGEST_PASSAGE = 1000;
const NO_INK = /[\s|>.]/;

function goesOn(before: string, line: string): boolean {
  if (OPENS_ITEM.test(line) || STAMPED.test(line) || /[.!?]$/.test(before)) return false;
  if (/^\p{Ll}/u.test(line))
    return !ENDS_ON_FIGURE.test(before) || !/\d/.test(line) || before.length >= SHORTEST_WRAPPED;
  if (PRICED.test(before) && PRICED.test(line) && !LEFT_HANGING.test(before)) return false;
  return before.length >= SHORTEST_WRAPPED && !ENDS_ON_FIGURE.test(before);
}

/** A text message has no capitals or full stops to part its statements. */
function isNextStatement(opening: string, before: string, line: string): boolean {
  if (!PRICED.test(before) || LEFT_HANGING.test(before) || CARRIES_ON.test(line)) return false;
  if (!PRICED.test(line)) return false;
  const isChatty = /\p{Ll}/u.test(opening);
  if (before.length < SHORTEST_WRAPPED) return isChatty || ENDS_ON_RATE.test(before);
  return isChatty && OWN_CLAUSE.test(line);
}

/** The lines under a name that are its row's figures, as a PDF gives them: one cell to a line. */
function cellsUnder(lines: readonly string[], at: number): string[] {
  if (!LONE_FIGURE.test(lines[at + 1]?.trim() ?? '')) return [];
  const cells = lines.slice(at + 1, at + 1 + STACKED_CELLS);
  const figures = cells.map((cell) => cell.trim());
  const next = lines[at + 1 + STACKED_CELLS]?.trim() ?? '';
  // A discount may follow. A whole number opens the next row.
  const hasMore = LONE_FIGURE.test(next.replace(/^[-−–]/, '')) && /\D/.test(next);
  if (hasMore || !figures.every((figure) => LONE_FIGURE.test(figure))) return [];
  return startOfClosingProduct(figures.join(CELL_GAP)) === undefined ? [] : cells;
}

function* blocksOf(document: string): Steps<Block[]> {
  const blocks: Block[] = [];
  const lines = document.split('\n');
  let offset = 0;
  let messagesAbove = 0;
  let isOpen = false;
  let lastTaken = -1;
  for (const [at, whole] of lines.entries()) {
    const [marks = ''] = REPLY_MARKS.exec(whole) ?? [];
    const line = whole.slice(marks.length).trimEnd();
    const start = offset + marks.length;
    offset += whole.length + 1;
    if (at <= lastTaken) continue;
    const opensMessage = SENDER.test(line) && SENT.test(lines[at + 1] ?? '');
    if (EARLIER_MESSAGE.test(line) || opensMessage) messagesAbove++;
    const depth = messagesAbove + marks.split('>').length - 1;
    const cells = /\p{L}/u.test(line) ? cellsUnder(lines, at) : [];
    lastTaken = at + cells.length;
    const isTabular = cells.length > 0 || ALIGNED.test(line);
    const end = cells.length > 0 ? offset + cells.join('\n').trimEnd().length : start + line.length;
    const block = { start, end, isTabular, depth, lastLine: line };
    const last = blocks.at(-1);
    const hasWords = /[\p{L}\p{N}]/u.test(line);
    const mayGoOn = hasWords && isOpen && !isTabular && last?.depth === depth;
    if (
      mayGoOn &&
      goesOn(last.lastLine, line) &&
      !isNextStatement(document.charAt(last.start), last.lastLine, line)
    ) {
      blocks[blocks.length - 1] = { ...block, start: last.start };
    } else if (hasWords) blocks.push(block);
    isOpen = hasWords && !isTabular;
    yield;
  }
  return blocks;
}

/** No figure's reader is given a whole page without a full stop. */
function inPieces(text: string, { start, end }: Range): Range[] {
  const pieces: Range[] = [];
  let from = start;
  while (end - from > LONGEST_PASSAGE) {
    const space = text.slice(from, from + LONGEST_PASSAGE).lastIndexOf(' ');
    const to = from + (space > 0 ? space : LONGEST_PASSAGE);
    pieces.push({ start: from, end: to });
    from = to;
  }
  return [...pieces, { start: from, end }];
}

/** The full stop of "24 Stk. 38,50 € 924,00 €" ends no sentence. */
function sentencesIn(flat: string, lastLine: string): readonly Range[] {
  const sentences = sentencesOf(flat);
  const lineStart = flat.length - lastLine.length;
  const [first, ...rest] = sentences.filter(({ end }) => end > lineStart);
  const last = rest.at(-1);
  if (!first || !last || lastLine.length > LONGEST_PASSAGE || !ENDS_ON_FIGURE.test(lastLine))
    return sentences;
  const factors = lineStart + (startOfClosingProduct(lastLine) ?? Number.POSITIVE_INFINITY);
  const isStranded = ONLY_FIGURES.test(flat.slice(last.start, last.end));
  const from = factors < last.start ? first : isStranded && sentences.at(-2);
  if (!from) return sentences;
  return [...sentences.slice(0, sentences.indexOf(from)), { start: from.start, end: last.end }];
}

/** In "Volet 6 510,00 3 060,00" the total shows that the first space parts two figures. */
function withFactorsParted(text: string): string {
  const found = JOINED_FACTORS.exec(text.slice(-LONGEST_FIGURES));
  if (!found) return text;
  const [all, count = '', price = '', total = ''] = found;
  const cents = (figure: string): number => Number(figure.replace(/\D/g, ''));
  if (Number(count) * cents(price) !== cents(total)) return text;
  const gap = text.length - all.length + count.length + 1;
  return text.slice(0, gap) + CELL_GAP + text.slice(gap + 1);
}

export function* passagesOf(document: string): Steps<Passage[]> {
  const passages: Passage[] = [];
  for (const { start, end, isTabular, depth, lastLine } of yield* blocksOf(document)) {
    // Of the same length, so that offsets hold.
    const flat = document
      .slice(start, end)
      .replace(/\n[ \t>]*/g, (gap) => (isTabular ? '\t' : ' ').repeat(gap.length));
    const sentences = isTabular ? [{ start: 0, end: flat.length }] : sentencesIn(flat, lastLine);
    for (const piece of sentences.flatMap((sentence) => inPieces(flat, sentence))) {
      const words = flat.slice(piece.start, piece.end);
      const text = isTabular
        ? words.split(GAP).filter(Boolean).join(CELL_GAP)
        : withFactorsParted(words.replace(/\s+/g, ' ').trim());
      const range = { start: start + piece.start, end: start + piece.end };
      passages.push({ ...range, number: passages.length + 1, text, isTabular, depth });
      yield;
    }
  }
  return passages;
}

/** Where a stretch of a passage's text stands in the document, whose spacing differs. */
export function placeIn(document: string, passage: Passage, { start, end }: Range): Range {
  const inkBefore = (offset: number): number =>
    passage.text
      .slice(0, offset)
      .split('')
      .filter((one) => !NO_INK.test(one)).length;
  const ink: number[] = [];
  for (let at = passage.start; at < passage.end; at++) {
    if (!NO_INK.test(document.charAt(at))) ink.push(at);
  }
  const last = ink[inkBefore(end) - 1] ?? passage.end - 1;
  return { start: ink[inkBefore(start)] ?? passage.start, end: last + 1 };
}

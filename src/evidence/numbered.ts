import { groupBy } from '../common/records';
import { type Claim, claimsOf, spansOver } from './claims';
import { inUnitsOf } from './heading-units';
import { withoutLinks } from './links';
import { masked, plainText, type Range } from './markdown';
import type { Answer, CitedSpan, Source } from './source';
import { cellsOfTable, type TableCell } from './table-cells';

/** One sentence or table cell of an answer: all that is ever shown beside a citation. */
export interface Sentence {
  /** Counted from 1. */
  readonly number: number;
  /** Whole, without Markdown, citation markers or addresses. A cell reads "Row — Column: cell". */
  readonly text: string;
  readonly sources: readonly Source[];
  /** The stretches of `text` that the provider cites, since a citation may stop short of a figure. */
  readonly cited: readonly (Range & { readonly sources: readonly Source[] })[];
  readonly heading: string | null;
  /** The bold or "Name:" opening of its bullet or paragraph, or a cell's row heading. */
  readonly lead: string | null;
  /** Those of the bullets that it is nested in, outermost first, and then its own. */
  readonly leads: readonly string[];
  /** Shared by the sentences of one bullet, paragraph or table row. */
  readonly block: number;
  /** 0 for a paragraph, row or outermost bullet; 1 for a bullet inside that, and so on. */
  readonly depth: number;
  readonly cell?: Pick<TableCell, 'text' | 'row' | 'column' | 'corner' | 'group'> & {
    /** Shared by the cells of one table. */
    readonly table: number;
  };
}

/** Where a cell's own words begin, after its headings. 0 for prose. */
export const cellStart = ({ text, cell }: Pick<Sentence, 'text' | 'cell'>): number =>
  cell ? text.length - cell.text.length : 0;

/** A sentence with its place in the provider's Markdown. */
type Piece = Range & Omit<Sentence, 'number' | 'sources' | 'cited'>;

const HAS_CONTENT = /[\p{L}\p{N}✓✔✅✗✘❌]/u;

function cellSentence({ text, row, column, corner }: TableCell): string {
  const cornerHasUnit = /\d/.test(text) && inUnitsOf('1', [corner]) !== '1';
  const headings = [cornerHasUnit && corner, row, column].filter(Boolean).join(' — ');
  return headings ? `${headings}: ${text}` : text;
}

function piecesOf(answer: Answer, mask: string): Piece[] {
  const claims = claimsOf(answer);
  const cellsByRow = new Map<Claim, { table: number; cells: TableCell[] }>();
  for (const [headers, rows] of groupBy(claims, (claim) => claim.headers)) {
    const cells = headers ? cellsOfTable(answer.text, mask, rows) : [];
    const table = rows[0]?.block ?? 0;
    for (const [at, own] of cells.entries())
      cellsByRow.set(rows[at] as Claim, { table, cells: own });
  }
  const openLeads: (string | null)[] = [];
  return claims.flatMap((claim): Piece[] => {
    const { text, start, end, heading, lead, block, depth } = claim;
    openLeads.length = depth;
    openLeads.push(lead);
    const place = { heading, lead, leads: openLeads.flatMap((one) => one ?? []), block, depth };
    const { table = 0, cells } = cellsByRow.get(claim) ?? {};
    // An address that the model wrote would pass for a citation.
    const words = withoutLinks(text);
    if (!cells) return HAS_CONTENT.test(words) ? [{ ...place, text: words, start, end }] : [];
    return cells
      .filter((cell) => HAS_CONTENT.test(cell.text))
      .map((cell) => {
        const { start: from, end: to, ...own } = cell;
        const named = { lead: cell.row || null, leads: cell.row ? [cell.row] : [] };
        const range = { start: from, end: to };
        return {
          ...place,
          ...named,
          ...range,
          text: cellSentence(cell),
          cell: { ...own, table },
        };
      });
  });
}

/** Where a span of the Markdown falls in the sentence's plain words. */
function citedStretch(answer: Answer, piece: Piece, span: CitedSpan): Sentence['cited'][number] {
  const headings = cellStart(piece);
  const plainOffset = (offset: number): number =>
    headings + withoutLinks(plainText(answer.text.slice(piece.start, offset))).length;
  return {
    start: span.start <= piece.start ? 0 : plainOffset(span.start),
    end: span.end >= piece.end ? piece.text.length : plainOffset(span.end),
    sources: span.sources.flatMap((index) => answer.sources[index] ?? []),
  };
}

export function numberSentences(answer: Answer): Sentence[] {
  const mask = masked(answer.text);
  const pieces = piecesOf(answer, mask);
  const spans = spansOver(pieces, answer, mask);
  return pieces.map((piece, index) => {
    const { start: _start, end: _end, ...sentence } = piece;
    const cited = (spans[index] ?? []).map((span) => citedStretch(answer, piece, span));
    const sources = [...new Set(cited.flatMap((stretch) => stretch.sources))];
    return { ...sentence, number: index + 1, sources, cited };
  });
}

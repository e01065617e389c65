// A figure's currency, scale or rate often stands elsewhere: in a heading, a label or a caption.
import { inUnitsOf } from '../../evidence/heading-units';
import { locatePrices } from '../../evidence/locate-figures';
import type { Range } from '../../evidence/markdown';
import { cellStart, type Sentence } from '../../evidence/numbered';
import { parsePrice } from '../../evidence/price';
import { clauseAt } from './clauses';
import type { NumberedAnswer } from './numbered-answer';

/** A figure as our parsers should read it. */
export interface Completed {
  readonly written: string;
  readonly doubt?: string;
}

/** With what a cell's headings, or a bullet's "Price (per user):", say of it. These are its own. */
export function inOwnUnits(sentence: Sentence, figure: Range): string {
  const { cell, lead, text } = sentence;
  const written = text.slice(figure.start, figure.end);
  if (cell) {
    const headings = [cell.column, cell.row, cell.corner];
    const applies =
      figure.start >= cellStart(sentence) && inUnitsOf(cell.text, headings) !== cell.text;
    return applies ? inUnitsOf(written, headings) : written;
  }
  const followsLead = lead && text.startsWith(lead) && figure.start > lead.length;
  return followsLead ? inUnitsOf(written, [lead]) : written;
}

/** The lines over a sentence's list or table, and the note under its table, nearest first. */
function captionsOf({ sentences }: NumberedAnswer, sentence: Sentence): string[] {
  const { number, heading, cell, leads } = sentence;
  const section = sentences.filter((other) => other.heading === heading && !other.cell);
  const earlier = section.filter((other) => other.number < number);
  const lines = cell
    ? [earlier.at(-1), section.find((other) => other.number > number)]
    : [earlier.findLast(({ text, lead, depth }) => /[:：]$/.test(text) && (!lead || depth === 0))];
  const texts = lines.flatMap((line) => line?.text.replace(/[.:：]$/, '') ?? []);
  return [...leads.toReversed().slice(1), ...texts, heading ?? ''].filter(
    (caption) => locatePrices(caption).length === 0,
  );
}

/** With what words further off say of a price. Whether they apply is a guess, so it is in doubt. */
export function priceInUnits(
  numbered: NumberedAnswer,
  sentence: Sentence,
  figure: Range,
  words: Range,
  defaultCurrency: string,
): Completed {
  const written = inOwnUnits(sentence, figure);
  const meaningOf = (text: string): string => JSON.stringify(parsePrice(text, { defaultCurrency }));
  const adds = (hint: string): boolean =>
    meaningOf(inUnitsOf(written, [hint])) !== meaningOf(written);

  // "The monthly rent is $900".
  const clause = Math.max(clauseAt(sentence.text, figure.start).start, cellStart(sentence));
  const before = sentence.text.slice(clause, figure.start);
  const copied = sentence.text.slice(words.start, figure.start);
  if (adds(copied)) return { written: inUnitsOf(written, [copied]) };
  const near = locatePrices(before).length === 0 ? [before] : [];
  const hint = [...near, ...captionsOf(numbered, sentence)].find(adds);
  if (hint === undefined) return { written };
  const doubt = `Its unit was taken from “${hint.trim()}”, which may not apply to it.`;
  return { written: inUnitsOf(written, [hint]), doubt };
}

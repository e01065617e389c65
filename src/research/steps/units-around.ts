// A figure's currency, scale or rate often stands elsewhere: in a heading, a label or a caption.

import { clauseAt } from '../../evidence/clauses';
import { inUnitsOf } from '../../evidence/heading-units';
import { locatePrices } from '../../evidence/locate-figures';
import { overlaps, type Range } from '../../evidence/markdown';
import { cellStart, type Sentence } from '../../evidence/numbered';
import { findPrices, parsePrice } from '../../text/price';
import { periodsMentioned, rateOf } from '../../text/units';
import type { NumberedAnswer } from './numbered-answer';

/** A figure as our parsers should read it. */
export interface Completed {
  readonly written: string;
  readonly doubt?: string;
}

/** Some words that may give a price its unit, and how a heading would put that unit. */
interface Hint {
  readonly words: string;
  readonly headings: readonly string[];
  /** The model copied them as part of the value. */
  readonly isCopied?: boolean;
}

const LONE_SCALE = /(?<![\d.,] ?)\b(?:thousand|million|billion|lakh|crore)(?=s?\b)/i;
/** Where the words after a price stop being about it. */
const NEXT_MATTER = /\d|;|,(?! ?(?:per|billed|paid)\b)| (?:and|but|or|while|which|und|et|y) /i;
const UNREAD_RATE = /^ ?(?:every|per\b|pp\b|\/\p{L})/iu;
const LONGEST_ASIDE = 40;

const headingFor = (per: string): string => `Price per ${per.replaceAll('/', ' per ')}`;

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
    : [earlier.findLast(({ text, depth }) => /[:：]$/.test(text) && depth === 0)];
  const texts = lines.flatMap((line) => line?.text.replace(/[.:：]$/, '') ?? []);
  return [cell?.group ?? '', ...leads.toReversed().slice(1), ...texts, heading ?? ''].filter(
    (caption) => caption !== '' && locatePrices(caption).length === 0,
  );
}

function hintIn(words: string): Hint {
  const scale = LONE_SCALE.exec(words)?.[0];
  const periods = periodsMentioned(words).slice(0, 1).map(headingFor);
  return { words, headings: [...periods, ...(scale ? [`Price (${scale})`] : []), words] };
}

/** "The monthly rent is $900". */
function hintBefore(sentence: Sentence, figure: Range, copied: Range): Hint[] {
  const clause = Math.max(clauseAt(sentence.text, figure.start).start, cellStart(sentence));
  const before = sentence.text.slice(clause, figure.start);
  const own = { ...hintIn(sentence.text.slice(copied.start, figure.start)), isCopied: true };
  return locatePrices(before).length > 0 ? [] : [own, hintIn(before)];
}

/** "€390 (excl. VAT) per month": a rate that follows an aside. */
function hintAfter({ text }: Sentence, figure: Range, copied: Range): Hint[] {
  const [rest = ''] = text.slice(figure.end, figure.end + LONGEST_ASIDE * 2).split(NEXT_MATTER);
  const open = rest.replace(/[()]/g, ' ');
  for (const { index } of open.slice(0, LONGEST_ASIDE).matchAll(/[ /]/g)) {
    const { per, end } = rateOf(open, index, index);
    const words = rest.slice(0, end);
    // "$10 billed annually" may be the price of a month.
    const isCopied = figure.end + end <= copied.end && !/billed|paid/i.test(words);
    if (per) return [{ words, headings: [headingFor(per)], isCopied }];
  }
  return [];
}

/** With what words further off say of a price. Whether they apply is a guess, so it is in doubt. */
export function priceInUnits(
  numbered: NumberedAnswer,
  sentence: Sentence,
  figure: Range,
  copied: Range,
  defaultCurrency: string,
): Completed {
  // As in 月額390円, a rate may stand in front.
  const { per } = findPrices(sentence.text).find((price) => overlaps(price, figure)) ?? {};
  const written = inUnitsOf(inOwnUnits(sentence, figure), per ? [headingFor(per)] : []);
  const meaningOf = (text: string): string => JSON.stringify(parsePrice(text, { defaultCurrency }));
  const hints = [
    ...hintAfter(sentence, figure, copied),
    ...hintBefore(sentence, figure, copied),
    ...captionsOf(numbered, sentence).map(hintIn),
  ];
  for (const { words, headings, isCopied } of hints) {
    const completed = inUnitsOf(written, headings);
    if (meaningOf(completed) === meaningOf(written)) continue;
    const doubt = `Its unit was taken from “${words.trim()}”, which may not apply to it.`;
    return { written: completed, doubt: isCopied ? undefined : doubt };
  }
  const goesOn =
    UNREAD_RATE.test(sentence.text.slice(figure.end)) &&
    !/^ ?per unit/.test(sentence.text.slice(figure.end));
  return {
    written,
    doubt: goesOn ? 'The sentence gives it a unit that could not be read.' : undefined,
  };
}

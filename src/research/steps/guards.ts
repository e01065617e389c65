// Why a value that does stand in its sentence may still be the wrong one. Each only unticks it.

import { clauseAt } from '../../evidence/clauses';
import { locateDurations, locatePrices } from '../../evidence/locate-figures';
import { overlaps, type Range } from '../../evidence/markdown';
import type { Sentence } from '../../evidence/numbered';
import { kindOf } from '../../fields/values';
import { pricesToPay } from '../../text/price';
import type { FieldDefinition } from '../../tree/pattern';
import { textOf } from './findings';
import type { NumberedAnswer } from './numbered-answer';
import { isYesOrNo } from './read-in-place';
import { sharesTerm } from './terms';
import {
  AFTER_CONDITIONAL,
  AFTER_DIFFERENCE,
  BEFORE_DIFFERENCE,
  BEFORE_INSTALMENT,
  EXTRA_CHARGE,
  FORMERLY,
  NEGATION,
  NEW_SUBJECT,
  NO_LEAD_TIME,
  NO_PRICE,
  NOT_A_PRICE,
  OTHER_PERIOD,
  OWN_GUESS,
  TODAY,
} from './vocabulary';
import { type Owner, otherOwnerOf } from './whose';

interface Suspect {
  readonly numbered: NumberedAnswer;
  readonly sentence: Sentence;
  readonly marked: Range;
  readonly field: FieldDefinition;
  readonly owner: Owner;
}

const WORDS_AFTER = 5;
/** How many sentences or cells away another price still bears on this one. */
const NEAR = 2;
const DIFFERENCE = 'This looks like a difference, and not the figure itself.';
const LABEL_ENDS =
  /[,;.(]|^\s*and\b|\+|\b(?:with|without|plus|incl\w*|excl\w*|before|after|and (?:has|is|comes|carries|includes))\b/i;
/** "Including installation" says what a price covers, and not what it is for. */
const COVERS = /\b(?:incl\w*\.?|excl\w*\.?|free|without|before|after) (?:\S+ ?){1,3}(?!.*\bof\b)/gi;

/** The words on either side that say what a figure is, as far as the figures beside it. */
function labelOf(
  { sentence: { text, cell }, marked }: Suspect,
  figures: readonly Range[],
): [string, string] {
  const previous = figures.findLast(({ end }) => end <= marked.start)?.end ?? 0;
  const next = figures.find(({ start }) => start >= marked.end)?.start;
  const clause = cell ? 0 : clauseAt(text, marked.start).start;
  const before = text.slice(Math.max(previous, clause), marked.start);
  const [after = ''] = text.slice(marked.end, next).split(LABEL_ENDS);
  const trailing = after.trim().split(' ').slice(0, WORDS_AFTER).join(' ');
  return [
    // The word after the figure before is that figure's own.
    previous > clause ? before.replace(/^\W*\w+/, '') : before,
    next !== undefined && /\b(?:of|at)\b[^\d]*$/.test(after) ? '' : trailing,
  ];
}

/** A word of the list in a label, unless the thing or the field is itself called so. */
function wordIn(label: string, list: RegExp, { owner, field }: Suspect): string | undefined {
  const own = `${owner.name} ${field.label}`;
  return label.match(new RegExp(list, 'gi'))?.find((word) => !sharesTerm(word, own));
}

/** Whether its bullet or row gives another price as the one to pay. */
function isSuperseded({ numbered, sentence, marked }: Suspect): boolean {
  const block = numbered.sentences.filter(
    (other) => other.block === sentence.block && Math.abs(other.number - sentence.number) <= NEAR,
  );
  const earlier = textOf(block.slice(0, block.indexOf(sentence)), '\n');
  const offset = earlier ? earlier.length + 1 : 0;
  const figure = { start: offset + marked.start, end: offset + marked.end };
  const text = textOf(block, '\n');
  const isPrice = locatePrices(text).some((price) => overlaps(price, figure));
  return isPrice && !pricesToPay(text).some((price) => overlaps(price, figure));
}

/** "Lists at $41,000, but now sells for $36,480". */
function isFollowedByToday({ sentence, marked }: Suspect, prices: readonly Range[]): boolean {
  const next = prices.find(({ start }) => start >= marked.end);
  return next !== undefined && TODAY.test(sentence.text.slice(marked.end, next.start));
}

/** "Up $500", "$200 off", "grew by 12 weeks". */
function isDifference({ sentence: { text }, marked }: Suspect): boolean {
  return (
    BEFORE_DIFFERENCE.test(text.slice(0, marked.start)) ||
    AFTER_DIFFERENCE.test(text.slice(marked.end))
  );
}

/** "Alder costs $4,200, and a fan kit costs $420": the clause has a subject of its own. */
function hasOwnSubject(
  { sentence: { text, cell }, marked, owner }: Suspect,
  prices: readonly Range[],
): boolean {
  const clause = clauseAt(text, marked.start);
  const opening = text.slice(clause.start, marked.start);
  const first = prices.find(({ end }) => end <= clause.start);
  if (cell || !first || !NEW_SUBJECT.test(opening) || TODAY.test(opening)) return false;
  return sharesTerm(text.slice(0, first.start), owner.name) && !sharesTerm(opening, owner.name);
}

/** "24 payments of $30", "$99 for the first month", "$129 with a trade-in". */
function isConditional({ sentence: { text }, marked }: Suspect): boolean {
  const rest = text.slice(marked.end, clauseAt(text, marked.start).end);
  return BEFORE_INSTALMENT.test(text.slice(0, marked.start)) || AFTER_CONDITIONAL.test(rest);
}

function priceDoubt(suspect: Suspect): string | undefined {
  const prices = locatePrices(suspect.sentence.text);
  const [before, after] = labelOf(suspect, prices);
  if (FORMERLY.test(before) || isFollowedByToday(suspect, prices) || isSuperseded(suspect))
    return 'This looks like a former or list price, a saving or an extra.';
  if (isDifference(suspect)) return DIFFERENCE;
  if (isConditional(suspect)) return 'This may be an instalment, or a price on a condition.';
  if (hasOwnSubject(suspect, prices)) return 'The sentence may give this for something else.';
  if (!/cost|price/i.test(suspect.field.key)) return undefined;
  const label = `${before.replace(COVERS, ' ')} ${after}`;
  const word = wordIn(label, EXTRA_CHARGE, suspect) ?? wordIn(label, NOT_A_PRICE, suspect);
  return word && `This may not be its price: the sentence says “${word}”.`;
}

function periodDoubt(suspect: Suspect): string | undefined {
  if (isDifference(suspect)) return DIFFERENCE;
  const label = labelOf(suspect, locateDurations(suspect.sentence.text)).join(' ');
  const word = wordIn(label, OTHER_PERIOD, suspect);
  return word && `This may be another period: the sentence says “${word}”.`;
}

/** "Covered" stands in "not covered", and "$500" in "it is not $500". */
function denialDoubt({ sentence: { text }, marked, field }: Suspect): string | undefined {
  const { inProse } = kindOf(field);
  if (isYesOrNo(field) || inProse === 'sentence') return undefined;
  const { start, end } = clauseAt(text, marked.start);
  const before = text.slice(start, marked.start);
  const isWords = inProse === 'words';
  const isDenied = isWords
    ? NEGATION.test(`${before} ${text.slice(marked.end, end)}`)
    : /(?:\bnot|n['’]t|\bno longer) (?:\w+ )?$/i.test(before);
  return isDenied ? 'The sentence may deny this.' : undefined;
}

/** A citation covers a whole sentence, with whatever the model has added to what its page says. */
function guessDoubt({ sentence: { text }, marked }: Suspect, absent: RegExp): string | undefined {
  const guess = OWN_GUESS.exec(text.slice(0, clauseAt(text, marked.start).end));
  const [words] = guess ?? absent.exec(text) ?? [];
  return words && `This may be the model’s own estimate: the sentence says “${words}”.`;
}

export function doubtAbout(suspect: Suspect): string | undefined {
  const { numbered, sentence, marked, field, owner } = suspect;
  const other = otherOwnerOf(numbered, sentence, marked, owner);
  // A maker's name is not the thing's, and is just what a vendor field wants.
  const isValueItself = other && sharesTerm(other, sentence.text.slice(marked.start, marked.end));
  if (other && !(isValueItself && field.key === 'vendor' && !owner.others?.includes(other)))
    return `The sentence may give this for ${other}.`;
  if (kindOf(field).inProse === 'price')
    return guessDoubt(suspect, NO_PRICE) ?? priceDoubt(suspect) ?? denialDoubt(suspect);
  if (kindOf(field).inProse === 'duration')
    return guessDoubt(suspect, NO_LEAD_TIME) ?? periodDoubt(suspect) ?? denialDoubt(suspect);
  return denialDoubt(suspect);
}

// A catch often stands beside its value's sentence: freight, a minimum order, a wait for stock.
// Such sentences are kept whole with the value, and never worked in.
import { locateDates, locateDurations, locateNumbers } from '../../evidence/locate-figures';
import { overlaps } from '../../evidence/markdown';
import { cellStart, type Sentence } from '../../evidence/numbered';
import type { Source } from '../../evidence/source';
import { isMoney } from '../../fields/money';
import type { Quantity } from '../../fields/quantity';
import type { FieldEvidence } from '../../tree/node';
import { LEAD_TIME } from '../../tree/patterns';
import { furtherFiguresBeside } from './further-figures';
import type { NumberedAnswer } from './numbered-answer';
import type { QuotedValue } from './quote-value';
import type { ValueReference } from './selection';

/** What else was taken from the answer. */
export interface Company {
  /** The answer is about one thing, so its other paragraphs and bullets bear on it too. */
  readonly isOneSubject: boolean;
  /** The sentences that give the same field for something else. */
  readonly rivals: readonly number[];
  readonly today: string;
  readonly needed?: Quantity;
}

export interface Conditions {
  readonly evidence?: FieldEvidence;
  /** Set where one of them may change what the value comes to. */
  readonly warning?: string;
}

const REACH = 4;
const MOST_KEPT = 3;
const MOST_NAMED = 3;

const cites = ({ sources }: Sentence, { url }: Source): boolean =>
  sources.some((source) => source.url === url);

/** Those around a sentence, as far as the next offer. What leads up to a later offer is the earlier one's. */
function neighboursOf(numbered: NumberedAnswer, own: Sentence, company: Company): Sentence[] {
  const rivals = company.rivals.filter((number) => number !== own.number);
  const first = rivals.some((number) => number < own.number) ? own.number : own.number - REACH;
  const last = Math.min(own.number + REACH, ...rivals.filter((number) => number > own.number));
  return numbered.sentences.slice(Math.max(0, first - 1), last).filter((other) => {
    if (other === own || rivals.includes(other.number)) return false;
    if (other.block === own.block) return true;
    return company.isOneSubject && other.heading === own.heading && !(own.cell && other.cell);
  });
}

/** Times and dates are a lead time's business. */
function holdsNumber(sentence: Sentence): boolean {
  const text = sentence.text.slice(cellStart(sentence));
  const times = [...locateDurations(text), ...locateDates(text)];
  return locateNumbers(text).some((number) => !times.some((time) => overlaps(time, number)));
}

function warningOf(figures: readonly string[]): string {
  const named = [...new Set(figures)].slice(0, MOST_NAMED).map((figure) => `“${figure}”`);
  return `The same source also gives ${named.join(' and ')}, which this value does not count.`;
}

/** A price's or a lead time's evidence, with the sentences of its source that qualify it. */
export function withConditions(
  numbered: NumberedAnswer,
  found: QuotedValue,
  reference: ValueReference,
  company: Company,
): Conditions {
  const { evidence, field, value } = found;
  const own = numbered.sentence(reference.sentence);
  if (!evidence || !own || !(isMoney(value) || field.key === LEAD_TIME.key)) return { evidence };

  const named = numbered.all(reference.conditions ?? []);
  const neighbours = neighboursOf(numbered, own, company)
    .filter((sentence) => cites(sentence, evidence.source))
    .map((sentence) => ({
      sentence,
      figures: furtherFiguresBeside(sentence, value, company.today, company.needed),
    }));
  const weighty = neighbours.filter(({ figures }) => figures.length > 0).slice(0, MOST_KEPT);
  const plain = company.isOneSubject && isMoney(value) ? neighbours : [];
  // Those whose figures the warning names come first, so that none of them is dropped.
  const kept = new Set([
    ...weighty.map(({ sentence }) => sentence),
    ...named.filter((sentence) => sentence !== own && cites(sentence, evidence.source)),
    ...plain.map(({ sentence }) => sentence).filter(holdsNumber),
  ]);
  const numbers = [...kept].slice(0, MOST_KEPT).map(({ number }) => number);
  const conditions = numbered.all(numbers).map(({ text }) => text);

  // What this source is not cited for must not stand beside its name.
  const elsewhere = named.find((sentence) => !cites(sentence, evidence.source));
  const figures = weighty.flatMap((one) => one.figures);
  const warnings = [
    figures.length > 0 && warningOf(figures),
    elsewhere && `The answer adds, without this source: “${elsewhere.text}”`,
  ].filter(Boolean);
  if (warnings.length === 0 && named.length > 0 && !found.further?.length) {
    warnings.push('The source puts a condition on this, which the value does not count.');
  }
  return {
    evidence: conditions.length > 0 ? { ...evidence, conditions } : evidence,
    warning: warnings.join(' ') || undefined,
  };
}

import { findWords } from '../../evidence/find-words';
import { inUnitsOf } from '../../evidence/heading-units';
import { isSamePublisher } from '../../evidence/links';
import { overlaps, plainText, type Range } from '../../evidence/markdown';
import { cellStart, type Sentence } from '../../evidence/numbered';
import { measureBoughtBy } from '../../evidence/price-terms';
import type { Source } from '../../evidence/source';
import { isMoney, isZeroAmount } from '../../fields/money';
import type { Quantity } from '../../fields/quantity';
import type { FieldValue } from '../../fields/values';
import { isBlank } from '../../fields/values';
import type { Suggestion } from '../../merge/proposal';
import type { FieldEvidence, Quotation } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { currencyOfSign } from './currency-guess';
import { UNATTRIBUTED } from './findings';
import { firmnessRemark, pageDoubt } from './firmness';
import { furtherFigures } from './further-figures';
import { doubtAbout } from './guards';
import { isCited, type NumberedAnswer } from './numbered-answer';
import type { PlanContext } from './plan-context';
import { type InPlace, readInPlace } from './read-in-place';
import { saysTheSame } from './says-the-same';
import { agreesWith, disagreementWith, isMeantForAll, isVouchedForOne } from './second-reading';
import type { ValueReference } from './selection';
import type { Owner } from './whose';

/** Which value of which thing is wanted. */
export interface Wanted extends Owner {
  readonly field: FieldDefinition;
  /** What Refresh would ask again. */
  readonly question: string;
  /** What research found before. Its source is the one credited, wherever it is among those cited. */
  readonly earlier?: Pick<FieldEvidence, 'value' | 'source' | 'researched'>;
  /** The row's quantity, which may meet a minimum order. */
  readonly needed?: Quantity;
}

/** A value as its sentence states it. */
export interface QuotedValue {
  readonly field: FieldDefinition;
  readonly value: FieldValue;
  readonly quotation: Quotation;
  /** Absent when the provider cites no source for its words. */
  readonly evidence?: FieldEvidence;
  /** It starts unticked, with this reason. */
  readonly doubt?: string;
  /** What the user should know of it. Unlike a doubt, this unticks nothing. */
  readonly remark?: string;
  /** Its sentence's other figures, which another value may account for. */
  readonly further?: readonly string[];
  /** Its currency sign, where that could stand for another currency. */
  readonly unsureSign?: { readonly sign: string; readonly doubt: string };
  /** The model takes this price for a whole job or lot, or nothing says that it is for one. */
  readonly isForAll?: boolean;
}

/** Why a reference gave no value. It never repeats the model's words. */
export interface Unquoted {
  readonly problem: string;
}

type Market = Pick<PlanContext, 'marketCurrency' | 'today'>;

const ZERO_DOUBT = 'A price of 0 may be a trial, a deposit or a limited tier.';
const MOST_PLACES = 3;

export const NOT_READ = 'No model read this value. Check it against its sentence.';

export const isQuoted = (result: QuotedValue | Unquoted): result is QuotedValue =>
  'value' in result;

/** Where the words stand, a cell's own words first. They may carry the unit of a cell's heading. */
function placesOf(sentence: Sentence, written: string): Range[] {
  const { text, cell } = sentence;
  const from = cellStart(sentence);
  const words = plainText(written).replace(/[.,;:]+$/, '');
  const places = findWords(text, words);
  const inCell = places.filter(({ end }) => end > from);
  if (inCell.length > 0 || !cell) return inCell;
  const completed = inUnitsOf(cell.text, [cell.column, cell.row, cell.corner]);
  return findWords(completed, words).length > 0 ? [{ start: from, end: text.length }] : places;
}

/** The sources of the citations that reach these words: all of their digits, if they have any. */
function sourcesAt({ text, cited }: Sentence, marked: Range): Source[] {
  const numbers = [...text.slice(marked.start, marked.end).matchAll(/\p{Nd}+/gu)].map(
    ({ 0: digits, index }) => ({
      start: marked.start + index,
      end: marked.start + index + digits.length,
    }),
  );
  const parts = numbers.length > 0 ? numbers : [marked];
  const reaching = cited.filter((stretch) => parts.some((part) => overlaps(stretch, part)));
  const isCovered = parts.every((part) => reaching.some((stretch) => overlaps(stretch, part)));
  return isCovered ? reaching.flatMap(({ sources }) => sources) : [];
}

function quoted(
  numbered: NumberedAnswer,
  sentence: Sentence,
  read: InPlace,
  wanted: Wanted,
  market: Market,
): QuotedValue {
  const { marked, written, sign } = read;
  const { field, question, earlier } = wanted;
  const guess = sign ? currencyOfSign(sign, sentence, numbered, market) : undefined;
  const value =
    guess && isMoney(read.value) ? { ...read.value, currency: guess.currency } : read.value;
  const quotation = { quote: sentence.text, marked };
  const citing = sourcesAt(sentence, marked);
  const known = citing.filter((one) => earlier && isSamePublisher(one, earlier.source));
  const sources = known.length > 0 ? known : citing;
  const confirmed = written ? numbered.confirmation(written, sources) : undefined;
  const source = confirmed?.source ?? sources[0];
  const guarded = doubtAbout({ numbered, sentence, marked, field, owner: wanted });
  const stated = { sentence, marked, field, value };
  const onPage = confirmed ? undefined : pageDoubt(stated, numbered.excerptsOf(sources));
  const doubt = onPage ?? guarded ?? read.doubt ?? guess?.doubt;
  if (!source) {
    const uncited = isCited(sentence) ? 'The citation stops short of these words.' : UNATTRIBUTED;
    return { field, value, quotation, doubt: [uncited, doubt].filter(Boolean).join(' ') };
  }
  const cited = { ...quotation, source, ...(confirmed && { passage: confirmed.passage }) };
  const evidence = { value, question, ...cited, researched: market.today };
  const [remark, further] = [
    firmnessRemark(stated),
    furtherFigures(stated, market.today, wanted.needed),
  ];
  const unsureSign = sign && guess?.doubt ? { sign, doubt: guess.doubt } : undefined;
  return { field, value, quotation: cited, evidence, doubt, remark, further, unsureSign };
}

/** Whether a reference's words stand in the sentence that it names. */
export function standsThere(
  numbered: NumberedAnswer,
  { sentence: number, words }: ValueReference,
): boolean {
  const sentence = numbered.sentence(number);
  return sentence !== undefined && placesOf(sentence, words).length > 0;
}

/** Checks that a reference's words stand in its sentence, and reads the value there. */
export function quoteValue(
  numbered: NumberedAnswer,
  reference: ValueReference,
  wanted: Wanted,
  market: Market,
): QuotedValue | Unquoted {
  const sentence = numbered.sentence(reference.sentence);
  const places = sentence ? placesOf(sentence, reference.words) : [];
  if (!sentence || places.length === 0)
    return { problem: 'The model gave words that are not in the sentence that it named.' };
  const results = places.slice(0, MOST_PLACES).map((words): QuotedValue | Unquoted => {
    const { field, name } = wanted;
    const read = readInPlace({
      numbered,
      sentence,
      words,
      field,
      name,
      currency: market.marketCurrency,
    });
    if ('problem' in read) return read;
    if (isBlank(read.value)) return { problem: 'The sentence gives nothing to enter.' };
    const found = quoted(numbered, sentence, read, wanted, market);
    const { meaning } = reference;
    const unitDoubt = agreesWith(found.value, meaning) ? undefined : read.unitDoubt;
    const bought = measureBoughtBy(sentence.text, read.marked);
    const doubt = found.doubt ?? unitDoubt ?? disagreementWith(found.value, meaning, bought);
    // A value that is looked up again has its place in the row already.
    const isOpen = isMoney(found.value) && !found.value.per && !wanted.earlier;
    const isForAll =
      isMeantForAll(meaning) || (isOpen && !isVouchedForOne(meaning, sentence.text, wanted.name));
    return {
      ...found,
      doubt: doubt ?? (isZeroAmount(found.value) ? ZERO_DOUBT : undefined),
      ...(isForAll && { isForAll }),
    };
  });
  const values = results.filter(isQuoted);
  const [sure, ...others] = values.filter(({ doubt }) => !doubt);
  if (!sure) return values[0] ?? (results[0] as Unquoted);
  const isAmbiguous = others.some(({ value }) => !saysTheSame(value, sure.value));
  return isAmbiguous
    ? { ...sure, doubt: 'These words stand twice, with different meanings.' }
    : sure;
}

/** A value that was found without a model. */
export function asUnread(found: QuotedValue): QuotedValue {
  return { ...found, doubt: found.doubt ? `${NOT_READ} ${found.doubt}` : NOT_READ };
}

/** The parts of a suggestion that hold these values. */
export function quotedFields(
  values: readonly QuotedValue[],
): Required<Pick<Suggestion, 'fields' | 'evidence' | 'uncited' | 'fieldDoubts'>> {
  const byField = <Part>(partOf: (one: QuotedValue) => Part | undefined): Record<string, Part> =>
    Object.fromEntries(
      values.flatMap((one) => {
        const part = partOf(one);
        return part === undefined ? [] : [[one.field.key, part] as const];
      }),
    );
  return {
    fields: byField(({ value }) => value),
    evidence: byField(({ evidence }) => evidence),
    uncited: byField(({ evidence, quotation }) => (evidence ? undefined : quotation)),
    fieldDoubts: byField(({ doubt }) => doubt),
  };
}

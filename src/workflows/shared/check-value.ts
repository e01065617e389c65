import { unsupportedFigures } from '../../evidence/figures';
import { withoutLinks } from '../../evidence/links';
import { findPrices, parsePrice, pricesToPay } from '../../evidence/price';
import { periodsMentioned, splitRate } from '../../evidence/units';
import { readValue } from '../../evidence/values';
import { type FieldEvidence, type FieldValue, isBlank, isMoney, type Money } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { figureDoubt, type Ledger, misplacedDoubt, REVERSED, UNATTRIBUTED } from './ledger';
import { clausesFor, durationsIn, writtenPrice, yesOrNoIn } from './local-fields';
import { denies } from './negation';
import type { PlanContext } from './plan-context';
import type { Passage } from './subjects';
import { termsOf } from './terms';

/** A value that a model read out of an answer. */
interface StatedValue {
  readonly field: FieldDefinition;
  readonly text: string;
  /** What the answer says of the value's subject, and not of other things. */
  readonly passages: readonly Passage[];
  /** The sources that the model names for it, counted from 1. */
  readonly numbers: readonly number[];
  /** What Refresh would ask again. */
  readonly question: string;
}

type CheckedValue =
  | { readonly value: FieldValue; readonly evidence: FieldEvidence }
  /** Offered unticked. */
  | { readonly value: FieldValue; readonly doubt: string }
  | { readonly unreadable: string };

type Market = Pick<PlanContext, 'marketCurrency'>;

const HOLDS_TEXT = 0.5;
const HOLDS_PARAPHRASE = 0.25;
const MOST_WORDS_OF_A_NAME = 4;
const NO_VALUE =
  /^(n\/?a|null|none|unknown|not (found|stated|specified|available|known)|[-–—?]+)\.?$/i;

/** The passages that may bear a value out, likeliest first. */
function candidatesFor(ledger: Ledger, { passages, numbers, text, field }: StatedValue): Passage[] {
  const hasOwn = passages.some(({ isOwn }) => isOwn);
  return passages
    .flatMap((passage) => {
      const isNamed = passage.entry.claim.sources.some((index) => numbers.includes(index + 1));
      if (!passage.isOwn && !isNamed && (hasOwn || numbers.length > 0)) return [];
      const fit = ledger.closeness(`${field.question ?? field.label} ${text}`, passage.entry);
      return [{ passage, score: Number(passage.isOwn) + fit + (isNamed ? 0.5 : 0) }];
    })
    .sort((a, b) => b.score - a.score)
    .map(({ passage }) => passage);
}

/** Fills in what a model leaves open: which end of a range, and the unit of a bare duration. */
function completed(text: string, { field, passages }: StatedValue, market: Market): string {
  if (field.type === 'money') {
    const [first, second] = pricesToPay(text, { defaultCurrency: market.marketCurrency });
    return first?.opensRange && second ? writtenPrice(second) : text;
  }
  if (field.type !== 'duration' || !/^\d+$/.test(text)) return text;
  const durations = passages.flatMap((passage) => durationsIn(passage.text));
  return durations.find((duration) => duration.match(/\d+/g)?.includes(text)) ?? text;
}

/** The price as the passage has it: its own currency and rate unit win over the model's. */
function quotedPrice(value: Money, stated: StatedValue, { entry, text }: Passage): Money | null {
  const options = { defaultCurrency: value.currency };
  const statesCurrency = Boolean(parsePrice(stated.text)?.currency);
  const isIt = ({ amount, currency }: Money): boolean =>
    amount === value.amount && (!statesCurrency || currency === value.currency);
  const related = stated.passages.filter((other) => other.entry.claim.block === entry.claim.block);
  const toPay = pricesToPay(
    related.map((other) => clausesFor(stated.field.key, other.text)).join('\n'),
    options,
  );
  if (!toPay.some(isIt) || !findPrices(entry.cited, options).some(isIt)) return null;

  const prices = findPrices(text, options).filter(isIt);
  const price = prices.find(({ per }) => per === value.per) ?? prices[0];
  if (!price) return null;
  // "Monthly plans start at $10" states the period, though not beside the amount.
  const isImplied = periodsMentioned(text).includes(splitRate(value.per ?? '').period);
  const per = price.per ?? (isImplied ? value.per : undefined);
  return { amount: price.amount, currency: price.currency, ...(per && { per }) };
}

function holdsText(ledger: Ledger, text: string, { entry }: Passage): boolean {
  const closeness = ledger.closeness(text, entry);
  if (ledger.isTranslation(text)) return true;
  if (text.split(' ').length > MOST_WORDS_OF_A_NAME) return closeness >= HOLDS_PARAPHRASE;
  // "Siemens Energy" is not borne out by a sentence on energy.
  const [firstWord = ''] = termsOf(text);
  const isName = !/(^| )\p{Ll}/u.test(text);
  return isName ? entry.terms.has(firstWord) : closeness >= HOLDS_TEXT;
}

function states(ledger: Ledger, { field, text }: StatedValue, passage: Passage): boolean {
  const { titles, cited } = passage.entry;
  const lacksFigure = (support: string): boolean =>
    unsupportedFigures(text, `${titles}\n${support}`).length > 0;
  if (lacksFigure(cited) || lacksFigure(clausesFor(field.key, passage.text))) return false;
  if (field.type !== 'text' && field.type !== 'textarea') return true;
  return !/\p{L}/u.test(text) || holdsText(ledger, text, passage);
}

function isReversed({ field, text }: StatedValue, value: FieldValue, passage: Passage): boolean {
  if (field.type !== 'checkbox' && !field.options?.includes('Yes'))
    return denies(passage.text, text);
  const said = yesOrNoIn(passage.text, field);
  return said !== undefined && (said === 'Yes') !== (value === true || value === 'Yes');
}

/** Types a value, and finds the cited sentence that states it. `null` when none was given. */
export function checkValue(
  ledger: Ledger,
  given: StatedValue,
  context: Market & Pick<PlanContext, 'today'>,
): CheckedValue | null {
  const text = completed(withoutLinks(given.text).trim(), given, context);
  const stated = { ...given, text };
  const isChoice = stated.field.options?.includes(text);
  if (text === '' || (NO_VALUE.test(text) && !isChoice)) return null;
  const reading = readValue(text, stated.field, { currency: context.marketCurrency });
  if ('problem' in reading) return { unreadable: reading.problem };
  if (isBlank(reading.value)) return null;

  const read = reading.value;
  for (const passage of candidatesFor(ledger, stated)) {
    const value = isMoney(read) ? quotedPrice(read, stated, passage) : read;
    const [source] = ledger.sourcesOf(passage.entry, stated.numbers);
    if (value === null || !source) continue;
    if (!isMoney(value) && !states(ledger, stated, passage)) continue;
    if (isReversed(stated, value, passage)) return { value, doubt: REVERSED };
    const quote = passage.entry.claim.text;
    const evidence = { value, question: stated.question, quote, source, researched: context.today };
    return { value, evidence };
  }
  return { value: read, doubt: doubtAbout(ledger, text) };
}

function doubtAbout(ledger: Ledger, text: string): string {
  if (!/\d/.test(text)) return UNATTRIBUTED;
  const allCited = ledger.entries.map(({ cited }) => cited).join('\n');
  const isElsewhere = unsupportedFigures(text, allCited).length === 0;
  return isElsewhere ? misplacedDoubt([text]) : figureDoubt([text]);
}

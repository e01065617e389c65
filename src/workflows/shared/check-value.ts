import { unsupportedFigures } from '../../evidence/figures';
import { withoutLinks } from '../../evidence/links';
import { findPrices, parsePrice } from '../../evidence/price';
import { readValue } from '../../evidence/values';
import { type FieldEvidence, type FieldValue, isBlank, isMoney } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { type Entry, figureDoubt, type Ledger, UNATTRIBUTED } from './ledger';
import { ATTRIBUTE } from './local-fields';
import type { PlanContext } from './plan-context';

/** A value that a model read out of an answer. */
export interface StatedValue {
  readonly field: FieldDefinition;
  readonly text: string;
  /** What it is a value of. */
  readonly subject: string;
  /** The other subjects of the same answer, whose figures it must not borrow. */
  readonly rivals?: readonly string[];
  /** The sources that the model names for it, counted from 1. */
  readonly numbers: readonly number[];
  /** What Refresh would ask again. */
  readonly question: string;
}

export type CheckedValue =
  | { readonly value: FieldValue; readonly evidence: FieldEvidence }
  /** Offered unticked. */
  | { readonly value: FieldValue; readonly doubt: string }
  | { readonly unreadable: string };

const NAMES_SUBJECT = 0.5;
const HOLDS_TEXT = 0.5;
const NO_VALUE =
  /^(n\/?a|null|none|unknown|not (found|stated|specified|available|known)|[-–—?]+)\.?$/i;

/** Choices and yes-or-no answers are a reading of a sentence, not words to be found in it. */
const isJudgement = ({ type }: FieldDefinition): boolean =>
  type === 'select' || type === 'checkbox';

/** The cited sentence's own currency and rate unit win over what the model left out. */
function asQuoted(value: FieldValue, text: string, quote: string): FieldValue | null {
  if (!isMoney(value)) return value;
  const statesCurrency = Boolean(parsePrice(text)?.currency);
  const prices = findPrices(quote, { defaultCurrency: value.currency }).filter(
    ({ amount, currency }) =>
      amount === value.amount && (!statesCurrency || currency === value.currency),
  );
  const price = prices.find(({ per }) => per === value.per) ?? prices[0];
  if (!price?.currency) return null;
  return { amount: price.amount, currency: price.currency, ...(price.per && { per: price.per }) };
}

/** The cited claims that may speak for the subject, likeliest first. */
function claimsAbout(ledger: Ledger, stated: StatedValue): Entry[] {
  const { subject, rivals = [], numbers, text, field } = stated;
  const hasOwnTitle = ledger.hasTitleFor(subject);
  const scored = ledger.entries.flatMap((entry) => {
    const naming = ledger.closeness(subject, entry);
    const isNamed = entry.claim.sources.some((index) => numbers.includes(index + 1));
    const isRivals = rivals.some(
      (rival) => ledger.closeness(rival, entry) > Math.max(naming, NAMES_SUBJECT),
    );
    const { lead } = entry.claim;
    const isUnderAnother = hasOwnTitle && lead !== null && !ATTRIBUTE.test(lead);
    const speaksForIt = naming >= NAMES_SUBJECT || (isNamed && !isUnderAnother);
    if (!entry.cited || isRivals || !speaksForIt) return [];
    const fit = ledger.closeness(`${field.question ?? field.label} ${text}`, entry);
    return [{ entry, score: naming + fit + (isNamed ? 0.5 : 0) }];
  });
  return scored.sort((a, b) => b.score - a.score).map(({ entry }) => entry);
}

function states(ledger: Ledger, entry: Entry, { field, text }: StatedValue): boolean {
  if (field.type === 'money') return true;
  if (unsupportedFigures(text, `${entry.claim.lead ?? ''}\n${entry.cited}`).length > 0)
    return false;
  const isFigure = /\d/.test(text) && field.type !== 'text' && field.type !== 'textarea';
  return isFigure || isJudgement(field) || ledger.closeness(text, entry) >= HOLDS_TEXT;
}

/** Types a value, and finds the cited sentence that states it. `null` when none was given. */
export function checkValue(
  ledger: Ledger,
  stated: StatedValue,
  context: Pick<PlanContext, 'today' | 'marketCurrency'>,
): CheckedValue | null {
  const text = withoutLinks(stated.text).trim();
  const isChoice = stated.field.options?.includes(text);
  if (text === '' || (NO_VALUE.test(text) && !isChoice)) return null;
  const reading = readValue(text, stated.field, { currency: context.marketCurrency });
  if ('problem' in reading) return { unreadable: reading.problem };
  if (isBlank(reading.value)) return null;

  for (const entry of claimsAbout(ledger, stated)) {
    const value = asQuoted(reading.value, text, entry.cited);
    const [source] = ledger.sourcesOf(entry, stated.numbers);
    if (value === null || !source || !states(ledger, entry, { ...stated, text })) continue;
    const quote = entry.claim.text;
    const evidence = { value, question: stated.question, quote, source, researched: context.today };
    return { value, evidence };
  }
  return { value: reading.value, doubt: /\d/.test(text) ? figureDoubt([text]) : UNATTRIBUTED };
}

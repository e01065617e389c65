import { findDates } from '../../../evidence/dates';
import type { Entry, Ledger } from '../ledger';
import { ABOUT_DELIVERY, durationsIn, NOT_A_PRICE, pricesIn, theOnly } from '../local-fields';
import type { PlanContext } from '../plan-context';
import type { Cell } from './cell';

export interface LocalReading {
  readonly value: string;
  readonly sources: readonly number[];
}

const NAMES_IT = 0.6;
const ON_TOPIC = 0.5;
const IN_DOUBT =
  /\b(not?|never|cannot|unable|unknown|unclear|unlike|similar|comparable|other|competitors?|instead|than|but|however|was|were|previously|formerly)\b|n['’]t\b/i;
const OTHER_CHARGE = /\b(shipping|delivery|deposit|discount|off|installation|warranty)\b/i;
const YES_OR_NO = /^(yes|no)\b(?=[,.:;!]| [-–—])/i;

function isOnTopic(ledger: Ledger, entry: Entry, { field }: Cell): boolean {
  if (field.key === 'cost')
    return !NOT_A_PRICE.test(entry.cited) && !OTHER_CHARGE.test(entry.cited);
  if (field.key === 'leadTime') return ABOUT_DELIVERY.test(entry.cited);
  return ledger.closeness(field.label, entry) >= ON_TOPIC;
}

function valuesIn(ledger: Ledger, entry: Entry, cell: Cell, context: PlanContext): string[] {
  const { type, options = [] } = cell.field;
  const sentence = entry.cited;
  if (type === 'checkbox' || options.includes('Yes'))
    return sentence.match(YES_OR_NO)?.slice(0, 1) ?? [];
  if (IN_DOUBT.test(sentence) || !isOnTopic(ledger, entry, cell)) return [];
  if (type === 'money') return pricesIn(sentence, context);
  if (type === 'duration') return durationsIn(sentence);
  if (type !== 'date') return [];
  return findDates(sentence).flatMap(({ from, to }) => (from === to ? [from] : []));
}

/**
 * The value, where the cited sentences state exactly one of the field's type.
 * With `strictly`, the answer's first sentence must state it and name the row.
 */
export function readLocally(
  ledger: Ledger,
  cell: Cell,
  context: PlanContext,
  strictly: boolean,
): LocalReading | null {
  const stating = ledger.entries
    .map((entry) => ({ entry, values: valuesIn(ledger, entry, cell, context) }))
    .filter(({ values }) => values.length > 0);
  const value = theOnly(stating.flatMap(({ values }) => values));
  const entry = stating[0]?.entry;
  if (value === undefined || !entry) return null;
  const opensWithIt = entry === ledger.entries[0] && ledger.closeness(cell.name, entry) >= NAMES_IT;
  if (strictly && !opensWithIt) return null;
  return { value, sources: entry.claim.sources.map((index) => index + 1) };
}

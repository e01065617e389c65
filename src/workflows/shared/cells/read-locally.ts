import { findDates } from '../../../evidence/dates';
import type { FieldDefinition } from '../../../tree/pattern';
import type { Ledger } from '../ledger';
import {
  clausesFor,
  clausesWithout,
  durationsIn,
  priceIn,
  theOnly,
  vendorsIn,
  yesOrNoIn,
} from '../local-fields';
import type { PlanContext } from '../plan-context';
import type { Passage } from '../subjects';
import { ABOUT_DELIVERY, NEGATION } from '../vocabulary';

export interface LocalReading {
  readonly value: string;
  readonly sources: readonly number[];
  /** A sentence that names the row states it. */
  readonly isOwn: boolean;
  /** That sentence opens the answer, and needs no interpreting. */
  readonly isPlain: boolean;
}

const ON_TOPIC = 0.5;
const IN_DOUBT =
  /\b(unable|unknown|unclear|unlike|similar|comparable|other|competitors?|instead|than|was|were|previously|formerly)\b/i;
const OTHER_CHARGE = /\b(shipping|delivery|deposit|discount|off|installation|warranty)\b/i;
const BARE_NUMBER = /(?<=^|\s)\d[\d,]*(?:\.\d+)?(?=\s|\.?$)/g;

const isProse = ({ type }: FieldDefinition): boolean => type === 'text' || type === 'textarea';

function typedValues(text: string, field: FieldDefinition, context: PlanContext): string[] {
  switch (field.type) {
    case 'money':
      return [priceIn(text, context) ?? []].flat();
    case 'duration':
      return durationsIn(text);
    case 'date':
      return findDates(text).flatMap(({ from, to }) => (from === to ? [from] : []));
    case 'number':
      return text.match(BARE_NUMBER) ?? [];
    default:
      return (field.options ?? []).filter((option) =>
        text.toLowerCase().includes(option.toLowerCase()),
      );
  }
}

function valuesIn(
  ledger: Ledger,
  { entry, text }: Passage,
  field: FieldDefinition,
  context: PlanContext,
): string[] {
  if (field.type === 'checkbox' || field.options?.includes('Yes'))
    return [yesOrNoIn(text, field) ?? []].flat();
  if (field.key === 'vendor') return vendorsIn(text);
  const isOnTopic = ledger.closeness(field.label, entry) >= ON_TOPIC;
  if (isProse(field)) return isOnTopic ? [entry.claim.text] : [];

  const sure = clausesWithout(NEGATION, clausesWithout(IN_DOUBT, text));
  if (field.key === 'leadTime')
    return ABOUT_DELIVERY.test(entry.cited) ? durationsIn(clausesFor(field.key, sure)) : [];
  if (field.key === 'cost')
    return typedValues(clausesFor('cost', clausesWithout(OTHER_CHARGE, sure)), field, context);
  return isOnTopic ? typedValues(sure, field, context) : [];
}

/** The value, where the cited sentences about a row state exactly one of the field's type. */
export function readLocally(
  ledger: Ledger,
  passages: readonly Passage[],
  field: FieldDefinition,
  context: PlanContext,
): LocalReading | null {
  const all = passages
    .map((passage) => ({ ...passage, values: valuesIn(ledger, passage, field, context) }))
    .filter(({ values }) => values.length > 0);
  const own = all.filter(({ isOwn }) => isOwn);
  const stating = own.length > 0 ? own : all;
  const values = stating.flatMap((passage) => passage.values);
  const value = isProse(field) && field.key !== 'vendor' ? values[0] : theOnly(values);
  const [first] = stating;
  if (value === undefined || !first) return null;
  const { entry, isOwn } = first;
  const needsReading = isProse(field) || field.type === 'number' || IN_DOUBT.test(entry.cited);
  const isPlain = isOwn && entry === ledger.entries[0] && !needsReading;
  return { value, sources: entry.claim.sources.map((index) => index + 1), isOwn, isPlain };
}

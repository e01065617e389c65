import { formatValue } from '../../fields/values';
import { holdsName } from './codes';
import { type Fact, type FieldKey, SOURCE_NAMES, winnerOf } from './fields';

const isSellers = ({ kind }: Fact): boolean => kind === 'user' || kind === 'barcode';

/** "Yellow" agrees with "Yellow and black". A model or a code must be the very same. */
function agree({ field, value }: Fact, other: Fact): boolean {
  const [ours, theirs] = [formatValue(value), formatValue(other.value)];
  const holds = [holdsName(ours, theirs), holdsName(theirs, ours)];
  const isLoose = field === 'brand' || field === 'colour' || field === 'size';
  return isLoose ? holds.includes(true) : !holds.includes(false);
}

function statementOf({ kind, value, via }: Fact): string {
  const quoted = `“${formatValue(value)}”`;
  if (via === 'model') return `Your words were read by the model as ${quoted}.`;
  if (via === 'rule') return `Your words suggest ${quoted}.`;
  if (via === 'research') return `Earlier research gave ${quoted}.`;
  if (kind === 'user') return `You say ${quoted}.`;
  if (kind === 'vision' || kind === 'ocr') return `The photos show ${quoted}.`;
  return `${SOURCE_NAMES[kind]} gives ${quoted}.`;
}

/** Says so where the seller and another witness disagree, which only the seller can settle. */
export function conflictOver(field: FieldKey, facts: readonly Fact[]): string | undefined {
  // Every shop words its categories in its own way.
  if (field === 'category') return undefined;
  const own = facts.filter((fact) => fact.field === field && isSellers(fact));
  const best = winnerOf(
    field,
    facts.filter((fact) => !isSellers(fact)),
  );
  const rivals = best ? [best, ...own] : own;
  for (const fact of own) {
    const rival = rivals.find((other) => !agree(fact, other));
    if (rival) return `${statementOf(fact)} ${statementOf(rival)} Confirm or correct it.`;
  }
  return undefined;
}

import { isMoney } from '../../fields/money';
import { formatValue } from '../../fields/values';
import { fieldIn, type ListingDraft, QUEUE_NAMES } from './draft';
import { definitionOf, FIELD_KEYS, labelsOf } from './fields';
import { tierLabel } from './pricing';

type Cell = string | number;

const TEXT_KEYS = FIELD_KEYS.filter((key) => key !== 'price');

function rowOf(draft: ListingDraft): Cell[] {
  const { dossier, valuation, fields } = draft;
  const price = fieldIn(draft, 'price').value;
  return [
    dossier.item.name,
    ...(isMoney(price) ? [price.amount, price.currency] : ['', '']),
    ...TEXT_KEYS.map((key) => formatValue(fieldIn(draft, key).value)),
    dossier.item.marketplace,
    tierLabel(valuation),
    draft.isBestGuess ? 'Best guess' : 'Identified',
    draft.confidence,
    QUEUE_NAMES[draft.queue],
    labelsOf(fields.filter(({ isFlagged }) => isFlagged).map(({ key }) => key)),
  ];
}

/** One row for each listing, under a header, with the user's edits. */
export function listingTable(drafts: readonly ListingDraft[]): Cell[][] {
  const labels = TEXT_KEYS.map((key) => definitionOf(key).label);
  const review = ['Price basis', 'Identification', 'Confidence', 'Review', 'Fields to check'];
  return [['Item', 'Price', 'Currency', ...labels, 'Marketplace', ...review], ...drafts.map(rowOf)];
}

import { mean } from '../../common/numbers';
import { isMoney } from '../../fields/money';
import { isBlank } from '../../fields/values';
import { costOf } from '../../research/cost';
import { type MeasureGroup, shareOf } from '../../research/measure';
import type { Run } from '../../research/run';
import { type DraftField, fieldIn, isOverride, type ListingDraft } from './draft';
import type { FieldKey } from './fields';
import { LISTING_ID } from './gather-items';
import { isCounted } from './pricing';
import { draftsOf, revisionsOf } from './report';
import { rounded } from './scores';

const IDENTIFYING: readonly FieldKey[] = ['brand', 'model', 'mpn', 'upc', 'ean', 'asin'];
const PRICE_TOLERANCE = 0.1;

/** Research is judged on what it gave, before any edit improved it. */
const uneditedDrafts = (run: Run): ListingDraft[] =>
  draftsOf(run, { ...revisionsOf(run), edits: {} });

function isUncorrected(draft: ListingDraft): boolean {
  return IDENTIFYING.map((key) => fieldIn(draft, key)).every(
    (field) => isBlank(field.researched) || !isOverride(field),
  );
}

function isKeptPrice({ value, researched }: DraftField): boolean {
  if (!isMoney(value) || !isMoney(researched)) return false;
  const change = rounded(Math.abs(value.amount / researched.amount - 1));
  return value.currency === researched.currency && change <= PRICE_TOLERANCE;
}

function perItem(run: Run, total: number | null): number | null {
  const { length } = draftsOf(run);
  return total === null || length === 0 ? null : total / length;
}

export const LISTING_MEASURES: MeasureGroup = {
  title: 'Listings',
  workflow: LISTING_ID,
  measures: [
    {
      label: 'Mean comparable score',
      unit: 'score',
      goal: { least: 0.8 },
      of(run) {
        const rows = draftsOf(run).flatMap(({ valuation }) => valuation.rows);
        return mean(rows.filter(isCounted).map(({ score }) => score));
      },
    },
    {
      label: 'Auto-approve rate',
      unit: 'share',
      goal: { least: 0.3, most: 0.5 },
      of: (run) => shareOf(uneditedDrafts(run), ({ queue }) => queue === 'ready'),
    },
    {
      label: 'Identifications left uncorrected',
      unit: 'share',
      goal: { least: 0.85 },
      of: (run) => shareOf(draftsOf(run), isUncorrected),
    },
    {
      label: 'Prices left within 10%',
      unit: 'share',
      goal: { least: 0.8 },
      of(run) {
        const prices = draftsOf(run).map((draft) => fieldIn(draft, 'price'));
        const estimated = prices.filter(({ researched }) => isMoney(researched));
        return shareOf(estimated, isKeptPrice);
      },
    },
    {
      label: 'Override rate',
      unit: 'share',
      of(run) {
        const fields = draftsOf(run).flatMap((draft) => draft.fields);
        const filled = fields.filter((field) => field.isEdited || !isBlank(field.researched));
        return shareOf(filled, isOverride);
      },
    },
    { label: 'Time per item', unit: 'seconds', of: (run) => perItem(run, run.activeMs / 1000) },
    {
      label: 'Cost per item',
      unit: 'dollars',
      of: (run, prices) => perItem(run, costOf(run, prices).dollars),
    },
  ],
};

import { mean } from '../../common/numbers';
import { groupBy } from '../../common/records';
import { counted } from '../../common/text';
import { formatMoney } from '../../fields/money';
import { NOT_READ } from '../../research/steps/quote-value';
import { asCondition, type Condition, conditionFit } from './condition';
import { conflictOver } from './conflicts';
import { kindOf, SOURCE_NAMES, weightOf, winnerOf } from './fields';
import type { Comparable, ComparableEdit, Dossier, ItemEdits } from './item';
import {
  isCounted,
  type MatchType,
  type Pricing,
  priceFrom,
  type RatedComp,
  SAME_IMAGE,
  scoreOf,
  type Tier,
} from './pricing';
import { percentDown, rounded } from './scores';
import type { ListingSettings } from './settings';

/** Why an offer is not priced at all. */
type Exclusion = 'struck' | 'doubted' | 'foreign' | 'otherCondition';

export interface ComparableRow extends Comparable, ComparableEdit {
  readonly score: number;
  readonly isNear: boolean;
  readonly use: RatedComp<Comparable>['use'] | Exclusion;
}

export interface Valuation extends Pick<Pricing<Comparable>, 'tier' | 'validated' | 'estimate'> {
  readonly currency: string;
  readonly confidence: number;
  readonly reasoning: string;
  /** The kinds of site that the price rests on. */
  readonly origin: string;
  readonly rows: readonly ComparableRow[];
  /** Why the estimate starts unticked. */
  readonly doubt?: string;
}

const TIER_CERTAINTY: Record<Tier, number> = {
  insufficient: 0,
  low: 0.65,
  recommended: 0.85,
  high: 0.95,
};
/** Anyone can ask any price. */
const ASKING_WEIGHT = 0.7;

const sourceWeightOf = ({ source }: Comparable): number => weightOf('price', kindOf(source));

/** A look-alike that names neither our brand nor our model needs the user's own word. */
function matchAfterLooking(comparable: Comparable, { confirmed }: ComparableEdit): MatchType {
  const { matchType, imageScore = 0, sharesName } = comparable;
  const looksSame = imageScore >= SAME_IMAGE;
  if (matchType === 'BRAND_MODEL_KEYWORD' && (confirmed || looksSame)) return 'BRAND_MODEL_IMAGE';
  if (matchType === 'GENERIC_KEYWORD' && (confirmed || (looksSame && sharesName)))
    return 'IMAGE_SIMILARITY';
  return matchType;
}

function leftOutOf(rows: readonly ComparableRow[], currency: string): string {
  const byUse = groupBy(rows, ({ use }) => use);
  const count = (use: ComparableRow['use']): number => byUse.get(use)?.length ?? 0;
  const leftOut = [
    count('wild') > 0 && `${count('wild')} far from the rest`,
    count('dropped') > 0 && `${count('dropped')} too loose a match`,
    count('otherCondition') > 0 && `${count('otherCondition')} in another condition`,
    count('doubted') > 0 && `${count('doubted')} for you to check`,
    count('foreign') > 0 && `${count('foreign')} not in ${currency}`,
    count('struck') > 0 && `${count('struck')} struck out`,
  ].filter(Boolean);
  return leftOut.length > 0 ? `Left out: ${leftOut.join(', ')}.` : '';
}

function reasoningFor(rows: readonly ComparableRow[], currency: string): string {
  const used = rows.filter(isCounted);
  const sold = used.filter(({ isSold }) => isSold).length;
  const halves = used.filter(({ use }) => use === 'half').length;
  return [
    `The mean of ${counted(used.length, 'price')} (${sold} sold, ${used.length - sold} asking), weighted by match, site and sale.`,
    halves > 0 && `Looser matches and near conditions (${halves}) count at half their score.`,
    leftOutOf(rows, currency),
  ]
    .filter(Boolean)
    .join(' ');
}

/** A comparable with the user's edits, held against the item's condition and currency. */
function weighed(
  comparable: Comparable,
  edit: ComparableEdit,
  ours: { condition: Condition | undefined; currency: string },
): Omit<ComparableRow, 'score' | 'use'> & { trust: number; exclusion?: Exclusion } {
  const condition = asCondition(edit.conditionRead ?? comparable.condition);
  const fit = conditionFit(ours.condition, condition);
  const exclusions: [Exclusion, boolean | undefined][] = [
    ['struck', edit.struck],
    ['foreign', comparable.currency !== ours.currency],
    ['otherCondition', fit === 'other'],
    ['doubted', comparable.doubt !== undefined && !edit.checked],
  ];
  return {
    ...comparable,
    ...edit,
    condition,
    matchType: matchAfterLooking(comparable, edit),
    trust: sourceWeightOf(comparable) * (comparable.isSold ? 1 : ASKING_WEIGHT),
    isNear: fit === 'near',
    exclusion: exclusions.find(([, applies]) => applies)?.[0],
  };
}

export function valuationOf(
  { comparables, currency, facts: known }: Pick<Dossier, 'comparables' | 'currency' | 'facts'>,
  edits: ItemEdits | undefined,
  settings: ListingSettings,
): Valuation {
  const settled = edits?.fields?.condition;
  const condition = asCondition(settled ?? winnerOf('condition', known)?.value);
  const comps = comparables.map((one) =>
    weighed(one, edits?.comparables?.[one.id] ?? {}, { condition, currency }),
  );
  const standing = comps.filter(({ exclusion }) => !exclusion);
  const { tier, validated, ...pricing } = priceFrom(standing, settings.leastComparables);
  const rows = comps.map((comp): ComparableRow => {
    const use = pricing.comps.find((rated) => rated.comp === comp)?.use;
    return { ...comp, score: scoreOf(comp), use: comp.exclusion ?? use ?? 'dropped' };
  });
  const used = rows.filter(({ use }) => use === 'full');
  const siteWeight = mean(used.map(sourceWeightOf)) ?? 0;
  const origin = [...new Set(used.map(({ source }) => SOURCE_NAMES[kindOf(source)]))].join(', ');
  const facts = { tier, validated, currency, origin, rows };
  const none = { ...facts, estimate: null, confidence: 0 };
  if (!pricing.estimate) {
    const needed = counted(settings.leastComparables, 'validated comparable');
    const advice = 'Confirm a match, or set the price yourself.';
    const parts = [`A price needs ${needed}.`, leftOutOf(rows, currency), advice];
    return { ...none, reasoning: parts.filter(Boolean).join(' ') };
  }
  if (tier === 'low' && !settings.showLowConfidencePrices)
    return { ...none, reasoning: 'Low-confidence prices are switched off in Settings.' };
  const isUnsure = winnerOf('condition', known)?.doubt ?? conflictOver('condition', known);
  const unsettled =
    settled === undefined && isUnsure
      ? `Priced as “${condition}”. Settle its condition.`
      : undefined;
  const isUnread = rows.some((row) => isCounted(row) && row.isUnread && !row.checked);
  const sites =
    siteWeight < 1 ? ` Its sites count ${percentDown(siteWeight)} of eBay's weight.` : '';
  return {
    ...facts,
    estimate: pricing.estimate,
    confidence: rounded(TIER_CERTAINTY[tier] * siteWeight),
    reasoning: reasoningFor(rows, currency) + sites,
    doubt: isUnread ? NOT_READ : unsettled,
  };
}

export function rangeOf({ estimate, currency }: Valuation): string {
  if (!estimate) return '';
  const ends = new Set([estimate.low, estimate.high]);
  return [...ends].map((amount) => formatMoney({ amount, currency })).join('–');
}

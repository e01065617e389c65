import { mean } from '../../common/numbers';
import { groupBy } from '../../common/records';
import { counted } from '../../common/text';
import { formatMoney } from '../../tree/format-value';
import { kindOf, SOURCE_NAMES, weightOf } from './fields';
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

export interface ComparableRow extends Comparable, ComparableEdit {
  readonly score: number;
  readonly use: RatedComp<Comparable>['use'] | 'struck' | 'foreign';
}

export interface Valuation extends Pick<Pricing<Comparable>, 'tier' | 'validated' | 'estimate'> {
  readonly currency: string;
  readonly confidence: number;
  readonly reasoning: string;
  /** The kinds of site that the price rests on. */
  readonly origin: string;
  readonly rows: readonly ComparableRow[];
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

function reasoningFor(rows: readonly ComparableRow[], currency: string): string {
  const byUse = groupBy(rows, ({ use }) => use);
  const count = (use: ComparableRow['use']): number => byUse.get(use)?.length ?? 0;
  const used = rows.filter(isCounted);
  const sold = used.filter(({ isSold }) => isSold).length;
  const leftOut = [
    count('wild') > 0 && `${count('wild')} far from the rest`,
    count('dropped') > 0 && `${count('dropped')} too loose a match`,
    count('foreign') > 0 && `${count('foreign')} not in ${currency}`,
    count('struck') > 0 && `${count('struck')} struck out`,
  ].filter(Boolean);
  return [
    `The mean of ${counted(used.length, 'price')} (${sold} sold, ${used.length - sold} asking), weighted by match, site and sale.`,
    count('half') > 0 && `Looser matches (${count('half')}) count at half their score.`,
    leftOut.length > 0 && `Left out: ${leftOut.join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function valuationOf(
  { comparables, currency }: Pick<Dossier, 'comparables' | 'currency'>,
  edits: ItemEdits | undefined,
  settings: ListingSettings,
): Valuation {
  const comps = comparables.map((comparable) => {
    const edit = edits?.comparables?.[comparable.id] ?? {};
    const trust = sourceWeightOf(comparable) * (comparable.isSold ? 1 : ASKING_WEIGHT);
    return { ...comparable, ...edit, matchType: matchAfterLooking(comparable, edit), trust };
  });
  const standing = comps.filter((comp) => !comp.struck && comp.currency === currency);
  const { tier, validated, ...pricing } = priceFrom(standing, settings.leastComparables);
  const rows = comps.map((comp): ComparableRow => {
    const use = pricing.comps.find((rated) => rated.comp === comp)?.use;
    return { ...comp, score: scoreOf(comp), use: use ?? (comp.struck ? 'struck' : 'foreign') };
  });
  const used = rows.filter(({ use }) => use === 'full');
  const siteWeight = mean(used.map(sourceWeightOf)) ?? 0;
  const origin = [...new Set(used.map(({ source }) => SOURCE_NAMES[kindOf(source)]))].join(', ');
  const facts = { tier, validated, currency, origin, rows };
  const none = { ...facts, estimate: null, confidence: 0 };
  if (!pricing.estimate) {
    const needed = counted(settings.leastComparables, 'validated comparable');
    return {
      ...none,
      reasoning: `A price needs ${needed}. Confirm a match, or set the price yourself.`,
    };
  }
  if (tier === 'low' && !settings.showLowConfidencePrices)
    return { ...none, reasoning: 'Low-confidence prices are switched off in Settings.' };
  const sites =
    siteWeight < 1 ? ` Its sites count ${percentDown(siteWeight)} of eBay's weight.` : '';
  return {
    ...facts,
    estimate: pricing.estimate,
    confidence: rounded(TIER_CERTAINTY[tier] * siteWeight),
    reasoning: reasoningFor(rows, currency) + sites,
  };
}

export function rangeOf({ estimate, currency }: Valuation): string {
  if (!estimate) return '';
  const ends = new Set([estimate.low, estimate.high]);
  return [...ends].map((amount) => formatMoney({ amount, currency })).join('–');
}

import type { FieldValue } from '../../fields/values';
import type { Verdict } from '../../research/steps/verdict';
import type { NodeId } from '../../tree/node';
import type { Condition } from './condition';
import type { Citation, Fact, FieldKey } from './fields';
import type { MatchType } from './pricing';
import type { ListingSettings } from './settings';

export type Marketplace = 'eBay' | 'Amazon' | 'Other';

/** One thing to sell, as the user described it. */
export interface Item {
  readonly id: string;
  /** Absent for an item that was only named in the chat. */
  readonly nodeId?: NodeId;
  readonly name: string;
  /** Its name, description, notes and identifying fields, a line each. */
  readonly hints: string;
  /** The part of the hints that came from the chat. */
  readonly said?: string;
  /** What its listing fields held when the run began. */
  readonly present: Readonly<Partial<Record<FieldKey, FieldValue>>>;
  readonly marketplace: Marketplace;
  readonly photoIds: readonly string[];
  /** From earlier runs with the same photos, by comparable id. */
  readonly knownImageScores: Readonly<Record<string, number>>;
  readonly followUp?: FollowUp;
}

/** What "Research more" starts from, instead of identifying the item again. */
export interface FollowUp extends Pick<Dossier, 'plan' | 'facts' | 'comparables'> {
  readonly identity: Identity;
  /** The fields to research. */
  readonly wanted: readonly FieldKey[];
}

/** The lines that an accepted listing adds to its node's notes. */
export const OWN_WORK_NOTES = {
  copy: 'The title and listing text were drafted for you. No source wrote them.',
  price: 'The price is an estimate worked out from comparable offers. No source states it.',
} as const;

export interface Market {
  readonly today: string;
  /** The project's currency, which the price should be in. */
  readonly currency: string;
  /** What a bare "$" or "kr" means to the user. */
  readonly localCurrency: string;
}

export const METHOD_NAMES = {
  code_lookup: 'Look up its codes',
  label_search: 'Search for its label',
  visual_search: 'Search by its looks',
  hint_search: 'Search for your hints',
} as const;

export type Method = keyof typeof METHOD_NAMES;

export interface ItemPlan {
  readonly visualAssessment: string;
  readonly strategy: string;
  readonly fallbacks: string;
  readonly tools: readonly Method[];
  readonly challenges: readonly string[];
  readonly successCriteria: readonly string[];
  /** As the model read it in the seller's words. */
  readonly statedCondition?: Condition;
  /** The words that it says it read that in. */
  readonly conditionWords?: string;
}

export interface Identity {
  readonly name: string;
  readonly confidence: number;
  /** What the confidence rests on. */
  readonly reason: string;
  readonly citation?: Citation;
  /** Only a model's reading is lacking, which another search would not mend. */
  readonly awaitsReading?: boolean;
  readonly facts: readonly Fact[];
}

export interface Comparable extends Citation {
  /** The same whenever this offer is found. */
  readonly id: string;
  readonly title: string;
  readonly price: number;
  readonly currency: string;
  readonly isSold: boolean;
  /** Absent where the offer states none. */
  readonly condition?: Condition;
  /** Why it is left out until the user has checked it. */
  readonly doubt?: string;
  /** No model read it, so a price that rests on it starts unticked. */
  readonly isUnread?: boolean;
  /** What its cited text bears out, before any picture is compared. */
  readonly matchType: MatchType;
  /** Its cited text names our brand or model, which a likeness alone does not prove. */
  readonly sharesName: boolean;
  readonly imageScore?: number;
}

/** All that was found for an item. Its draft is worked out from this, and from the user's edits. */
export interface Dossier {
  readonly item: Item;
  readonly plan: ItemPlan | null;
  /** `null` until the item has been identified. */
  readonly identity: Identity | null;
  readonly facts: readonly Fact[];
  readonly comparables: readonly Comparable[];
  /** The one currency that is priced. */
  readonly currency: string;
  readonly verdicts: readonly Verdict[];
  readonly isAssembled: boolean;
}

export interface ComparableEdit {
  readonly struck?: boolean;
  /** The user looked, and it is the same product. */
  readonly confirmed?: boolean;
  /** The user read its sentence, and it counts despite the doubt. */
  readonly checked?: boolean;
  /** The user's reading of its condition. Empty for "not stated". */
  readonly conditionRead?: Condition | '';
  /** A data URL that the user supplied, to be compared with the item's photos. */
  readonly picture?: string;
}

export interface ItemEdits {
  /** An empty text clears a field. */
  readonly fields?: Readonly<Partial<Record<FieldKey, FieldValue>>>;
  readonly comparables?: Readonly<Record<string, ComparableEdit>>;
}

/** The user's say. It is kept among a run's replies, so every replay honours it. */
export interface Revisions {
  /** By item id. */
  readonly edits: Readonly<Record<string, ItemEdits>>;
  readonly settings: ListingSettings;
}

export const REVISIONS_KEY = 'revisions';

export interface ListingDetail {
  readonly dossiers: readonly Dossier[];
  readonly itemCount: number;
  readonly today: string;
}

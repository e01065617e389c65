import type { Source } from '../../evidence/source';
import type { Money } from '../../fields/money';
import type { Problem } from '../../research/run';
import type { FieldEvidence, Quotation } from '../../tree/node';
import type { Priority } from './brief';
import type { BudgetReading } from './budget';
import type { Intelligence, PriceRange } from './intelligence';
import type { Reuse } from './prior';
import type { Quoted } from './quoted';

export const STOCKS = ['in stock', 'out of stock', 'unknown'] as const;
export const CONDITIONS = ['new', 'open box', 'refurbished', 'used', 'unknown'] as const;

export type Stock = (typeof STOCKS)[number];
export type Condition = (typeof CONDITIONS)[number];

/** Why an offer is not recommended until the user has checked it. */
interface Doubts {
  readonly price?: string;
  readonly name?: string;
  readonly stock?: string;
  readonly condition?: string;
  readonly delivery?: string;
}

/** An offer as it was read. Runs that were saved earlier lack its optional keys. */
export interface Listing {
  /** Unique within the run, and the same on every replay. */
  readonly id?: string;
  readonly name: string;
  readonly priceAsWritten: string;
  readonly price: Money;
  /** A stated charge on top of the price, in its currency. */
  readonly delivery?: Money;
  /** How many items the price buys, where that is several. */
  readonly pack?: number;
  readonly vendor: string;
  /** The cited page, which is the offer's address. */
  readonly source: Source;
  readonly evidence: FieldEvidence;
  readonly stock: Stock;
  readonly stockEvidence?: Quotation;
  readonly condition?: Condition;
  /** How directly it was read: from the vendor's page or a search, by the model or locally. */
  readonly confidence: number;
  /** Words of its sentences, or the user's own. */
  readonly specs: readonly string[];
  /** All that the answer says of it, the sentence of its price included. */
  readonly sentences?: readonly Quoted[];
  readonly doubts?: Doubts;
  /** It lacks something that the request asks for, as the model or the user judged. */
  readonly isUnsuitable?: boolean;
}

/** An offer with the user's corrections, held against the budget. */
export interface Offer extends Listing {
  /** "other currency" is never compared with the budget. */
  readonly budget: 'within' | 'over' | 'other currency' | 'none';
  readonly isCorrected?: boolean;
  /** What the user did to its price, for which `evidence` then no longer speaks. */
  readonly priceChange?: 'typed' | 'ruled out';
}

/** One product, with its offers from best to worst. */
export interface Product {
  readonly name: string;
  readonly offers: readonly [Offer, ...Offer[]];
}

/** Offers that the model takes for one product, and what the advice says of it. */
export interface Group {
  readonly ids: readonly string[];
  readonly advice: readonly Quoted[];
}

/** All that the models read. With the user's corrections, the rest is computed from it. */
export interface Readings {
  readonly budget: BudgetReading;
  readonly priority: Priority;
  readonly listings: readonly Listing[];
  /** The best fit first. */
  readonly groups: readonly Group[];
  /** Whether a model held the offers against the request. */
  readonly isCompared?: boolean;
}

export interface VendorVisit {
  readonly name: string;
  readonly outcome: 'read' | 'searched' | 'failed';
  readonly offers: readonly Listing[];
  readonly message?: string;
  /** Set when the provider failed, as opposed to the vendor's site. */
  readonly problem?: Problem;
}

export interface Recommendation {
  readonly offer: Offer;
  /** Computed, never a model's prose. */
  readonly reason: string;
  readonly advice?: readonly Quoted[];
}

export interface Assessment {
  readonly expected: PriceRange | null;
  readonly verdict: 'Good price' | 'Fair price' | 'High price' | 'No verdict';
  readonly reason: string;
}

/** What the shopping view shows, beside the shared report. */
export interface ShoppingDetail {
  readonly goal: string;
  readonly budget: Money | null;
  /** How many items the budget must pay for together. */
  readonly budgetItems?: number;
  /** The currency in which offers are compared and plotted. */
  readonly currency: string;
  readonly reuse: Pick<Reuse, 'extent' | 'text'>;
  readonly stateDocument: string;
  readonly intelligence: Intelligence;
  readonly vendors: readonly Omit<VendorVisit, 'offers' | 'problem'>[];
  readonly readings?: Readings;
  readonly products: readonly Product[];
  readonly recommendation?: Recommendation;
  readonly assessment?: Assessment;
}

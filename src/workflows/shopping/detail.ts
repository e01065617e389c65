import type { Source } from '../../evidence/source';
import type { Problem } from '../../research/run';
import type { FieldEvidence, Money } from '../../tree/node';
import type { Intelligence, PriceRange } from './intelligence';
import type { Reuse } from './prior';

export type Stock = 'in stock' | 'out of stock' | 'unknown';

export interface Offer {
  readonly name: string;
  readonly priceAsWritten: string;
  readonly price: Money;
  readonly vendor: string;
  /** The cited page, which is the offer's address. */
  readonly source: Source;
  readonly evidence: FieldEvidence;
  readonly stock: Stock;
  /** How directly it was read: from the vendor's page or a search, by the model or locally. */
  readonly confidence: number;
  readonly specs: readonly string[];
  /** "other currency" is never compared with the budget. */
  readonly budget: 'within' | 'over' | 'other currency' | 'none';
}

/** One product, with its offers from best to worst. */
export interface Product {
  readonly name: string;
  readonly offers: readonly [Offer, ...Offer[]];
}

export interface VendorVisit {
  readonly name: string;
  readonly outcome: 'read' | 'searched' | 'failed';
  readonly offers: readonly Offer[];
  readonly message?: string;
  /** Set when the provider failed, as opposed to the vendor's site. */
  readonly problem?: Problem;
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
  /** The currency in which offers are compared and plotted. */
  readonly currency: string;
  readonly reuse: Pick<Reuse, 'extent' | 'text'>;
  readonly stateDocument: string;
  readonly intelligence: Intelligence;
  readonly vendors: readonly Omit<VendorVisit, 'offers' | 'problem'>[];
  readonly products: readonly Product[];
  readonly recommendation?: { readonly offer: Offer; readonly reason: string };
  readonly assessment?: Assessment;
}

// An item of a quote that has been read, and waits for the others and for the quote's total.
import type { QuotedValue } from '../../research/steps/quote-value';
import type { Line, Setting, Subject } from './line';
import type { Passage } from './passages';
import type { PlanRow } from './plan-rows';

export interface Reading extends Setting {
  readonly rows: readonly PlanRow[];
  /** The model saw every row, so an item without one is new. */
  readonly isWholePlan: boolean;
  /** The name of a percentage row of the plan that may add tax to a new row. */
  readonly taxRow?: string;
}

export interface Entry {
  readonly subject: Subject;
  readonly row?: PlanRow;
  readonly line?: Line;
  readonly leadTime?: { readonly found: QuotedValue; readonly passage: Passage };
  /** Why it is no part of the quote's total. */
  readonly apart?: string;
  /** Where the model sees a catch in its price. */
  readonly conditions: readonly Passage[];
  /** And in its lead time. */
  readonly delays: readonly Passage[];
}

/** What the lines add up to. A total for each leaves open how many are charged for. */
export type Proof = 'total' | 'totalForEach' | 'nothing';

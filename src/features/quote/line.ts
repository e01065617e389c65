// A line of a quote, and where its figures stand.

import type { Range } from '../../evidence/markdown';
import type { Source } from '../../evidence/source';
import type { Money } from '../../fields/money';
import type { Quantity } from '../../fields/quantity';
import type { QuotedValue } from '../../research/steps/quote-value';
import type { FieldDefinition } from '../../tree/pattern';
import type { Passage } from './passages';

/** Some words of a passage. */
export interface Place extends Range {
  readonly passage: Passage;
}

export interface Pointers {
  readonly quantity?: Place;
  readonly unitPrice?: Place;
  readonly lineTotal?: Place;
}

/** The row that the values are for. */
export interface Subject {
  readonly name: string;
  /** Where the plan calls it otherwise than the quote does. */
  readonly rowName?: string;
  readonly quantity?: Quantity;
  readonly hasTerm?: boolean;
  /** The name of the plan’s percentage row that adds tax to it. */
  readonly taxedBy?: string;
  /** By the model's word. The amount is taken off, in doubt unless the quote's total agrees. */
  readonly isDeduction?: boolean;
  /** By the model's word: "week" or "month". */
  readonly dueEvery?: string;
}

export interface Line {
  readonly values: readonly QuotedValue[];
  /** Where its price stands. */
  readonly place: Place;
  /** What the quote charges for it, unless it gives a unit price and no quantity. */
  readonly amount?: Money;
  /** The figures of its passage that its values account for. */
  readonly used: readonly Range[];
  /** The total that its arithmetic bears out. */
  readonly total?: Range;
  /** The counts that its total is worked out from. */
  readonly counts?: readonly number[];
  /** The tax that the line adds to its amount. */
  readonly tax?: number;
  /** The quote says that the price is for the whole line. */
  readonly isWhole?: boolean;
  /** It is one period's rent, offered as a plain cost. */
  readonly countsOnce?: boolean;
  /** The doubt whether the price is for one or for all, where the line itself gives the count. */
  readonly countDoubt?: string;
}

export interface Setting {
  readonly source: Source;
  readonly costField: FieldDefinition;
  /** The project's. */
  readonly currency: string;
  readonly today: string;
}

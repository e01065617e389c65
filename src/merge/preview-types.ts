import type { FieldValue } from '../fields/values';
import type { NodeId, Quotation } from '../tree/node';
import type { Patch } from '../tree/patch';
import type { Difference } from './merge-rule';
import type { Proposal, Role, Suggestion } from './proposal';

/** A node, as the review names it. */
export interface Place {
  readonly id: NodeId;
  readonly name: string;
  /** The branches above it, without the root: "Equipment › Kitchen". */
  readonly path: string;
}

/** How something stands to the nodes of the plan. At most one of these is set. */
export interface Kinship<Node = Place> {
  /** The node that it is. */
  readonly match?: Node;
  /** A near miss, for the user to settle. */
  readonly possibly?: Node;
  /** With `possibly`: its namesakes, which fit as well. */
  readonly others?: readonly Node[];
  /** A match that the user refused. */
  readonly apart?: Node;
}

export interface ReadingChoice {
  /** For `Choices.ticks`. */
  readonly key: string;
  readonly working: string;
  readonly isChosen: boolean;
}

/** How a researched price enters its row's line. */
export interface Pricing {
  /** The field that takes it: the cost, or the unit price. */
  readonly field: string;
  /** The field under which the proposal holds it. */
  readonly offeredAs: string;
  /** "4 × $36,480 = $145,920", where there is no choice to make. */
  readonly working?: string;
  /** Where it may be the price of one or of all. `key` is for `Choices.ticks`. */
  readonly choice?: {
    readonly key: string;
    /** Absent while the price would land as it was stated, which is neither. */
    readonly isEach?: boolean;
    /** Both absent where the price's unit rules them out. */
    readonly each?: string;
    readonly whole?: string;
    /** The sentence names the row's own count, so that is the likeliest. */
    readonly isWholeFirst?: boolean;
    /** Other sums, such as by the pack. A chosen one is `isEach`, and sets the row's quantity or term. */
    readonly readings?: readonly ReadingChoice[];
  };
  /** What was assumed, for as long as the user has not chosen. */
  readonly note?: string;
}

/** One value that a suggestion would write, with its own tick. */
export interface ValueChange extends Partial<Quotation> {
  /** For `Choices.ticks`. */
  readonly key: string;
  /** A field key, "description" or "notes". */
  readonly field: string;
  readonly label: string;
  readonly before: FieldValue | undefined;
  readonly after: FieldValue;
  /** It would replace what is there, so it starts unticked. */
  readonly overwrites: boolean;
  readonly rival?: Difference['rival'];
  readonly pricing?: Pricing;
  /** The user changed this value while the run was going. */
  readonly editedMeanwhile: boolean;
  readonly doubt?: string;
  /** It starts ticked, as it replaces nothing of the user's and is in no doubt. */
  readonly isSafe: boolean;
  /** It lands only if its row is ticked too. */
  readonly ticked: boolean;
}

export interface PreviewRow extends Kinship {
  /** The suggestion's key. */
  readonly key: string;
  /** As it would land, which for a price may be under another field than was offered. */
  readonly suggestion: Suggestion;
  readonly offered: Suggestion;
  /** Nesting within the proposal; 0 at the top. */
  readonly depth: number;
  readonly status: 'new' | 'update' | 'present';
  /** `null` while it has none, and absent where it cannot have one. */
  readonly role?: Role | null;
  /** Instead of `match`: the earlier row, itself new, that this one repeats and is merged into. */
  readonly repeats?: { readonly key: string; readonly name: string };
  /**
   * Where a new node would land: an existing node, or the row that it is nested in.
   * Absent when it lands in a phase or group that is yet to be made.
   */
  readonly parent?: { readonly id: NodeId } | { readonly key: string };
  readonly changes: readonly ValueChange[];
  /** It would change the plan even with none of its values: as a new node, or by a new source. */
  readonly landsBare: boolean;
  /** A ticked row always changes the plan. */
  readonly ticked: boolean;
}

/** A proposal held against the tree as it is now. */
export interface Preview {
  readonly proposal: Proposal;
  /** `id` is `null` when the fallback phase would be made. */
  readonly destination: { readonly id: NodeId | null; readonly name: string };
  /** The destination or a target was deleted, so the user must say where the results go. */
  readonly needsDestination: boolean;
  /** Some top suggestions are options for one need. */
  readonly hasOptions: boolean;
  readonly asAlternatives: boolean;
  /** The node that holds the alternatives. `id` is `null` when it would be made. */
  readonly group?: Kinship & { readonly id: NodeId | null; readonly name: string };
  /** The children that the receiving nodes had, to tell what has arrived since. */
  readonly childrenSeen: ReadonlyMap<NodeId, readonly NodeId[]>;
  /** In outline order. */
  readonly rows: readonly PreviewRow[];
}

export interface ImportOutcome {
  readonly patch: Patch;
  readonly added: number;
  readonly updated: number;
  readonly unchanged: number;
  /** The added and updated nodes, to reveal. */
  readonly touched: readonly NodeId[];
  /** The node that each suggestion became, by key. Keep it as `Choices.sameAs`. */
  readonly sameAs: Readonly<Record<string, NodeId>>;
}

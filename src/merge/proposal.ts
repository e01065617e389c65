import type { Total } from '../estimate/total';
import type { FieldValue } from '../fields/values';
import type { ExchangeRate, NodeContent, NodeId, Quotation } from '../tree/node';
import type { FieldDefinition } from '../tree/pattern';
import type { ScheduleSettings } from '../tree/timing';
import type { Opening } from './opening';

export const ROLES = ['option', 'add-on', 'risk', 'fact'] as const;
/** What a finding is to the plan. See `roles.ts`. */
export type Role = (typeof ROLES)[number];

/** One of the project's exchange rates, as it was when a run began and as it is now. */
export interface RateRenewal {
  readonly code: string;
  readonly before: ExchangeRate;
  readonly after: ExchangeRate;
}

/**
 * A node that research or a file would like to add or update. Its dependencies name other
 * suggestions by key, or nodes of the plan by id.
 */
export interface Suggestion
  extends Partial<Omit<NodeContent, 'project' | 'documents' | 'alternatives'>> {
  /** Unique within its proposal, and the same each time a run is replayed. */
  readonly key: string;
  readonly name: string;
  readonly role?: Role;
  /** Set when an add-on is placed: the name that it was found under, and what it is for. */
  readonly addOn?: { readonly name: string; readonly item: string };
  /** Update this very node instead of looking for a duplicate (enrichment, column research). */
  readonly target?: NodeId;
  /** The target's values when the run began, by field key, "description" or "notes". */
  readonly seen?: Readonly<Record<string, FieldValue | null>>;
  /** The children are options, and land as alternatives. `chosen` is a child's key. */
  readonly alternatives?: { readonly chosen: string | null };
  /** Why this should not be trusted as it stands. It starts unticked, with the reason shown. */
  readonly doubt?: string;
  /** A discount or a charge, which starts unticked unless the prices of these earlier rows land. */
  readonly goesWith?: { readonly keys: readonly string[]; readonly needs: 'all' | 'any' };
  /** The same for single values, by field key, "description" or "notes". */
  readonly fieldDoubts?: Readonly<Record<string, string>>;
  /** The sentences of the values that have no `evidence`, because nothing cites them. */
  readonly uncited?: Readonly<Record<string, Quotation>>;
  /** The model takes its price for a whole job or lot, or does not say, so it is not multiplied unasked. */
  readonly isPricedForAll?: boolean;
  /** What was left out of it, or should be known of its values. Unlike a doubt, this unticks nothing. */
  readonly omissions?: readonly string[];
  /** Its links, as the review tells them. */
  readonly linksInWords?: string;
  /** A node of a file, which is never merged with another node of the same file. */
  readonly distinct?: boolean;
  /** A branch of a file that has no amount of its own, and is the sum of the rows under it. */
  readonly isSum?: boolean;
  /** What a file's row adds to that file's total, where that is anything. */
  readonly worth?: Total;
  /** The answer shows its name to be that of one product, firm or work, and no common noun. */
  readonly proper?: boolean;
  /** A phase that only holds items: it matches by name alone, and is not counted. */
  readonly heading?: boolean;
  /** A statement, in which one word changes the meaning: it matches only a sibling of its name. */
  readonly statement?: boolean;
  /** It only renews the evidence of values that have not changed, so the review need not list it. */
  readonly confirms?: boolean;
  /** A scholarly index's record. Only its DOI, or else its address, makes it one of the plan's nodes. */
  readonly record?: {
    /** The fields that change with time, whose new values start ticked. */
    readonly renews: readonly string[];
    /** It may be another row's record, so its doubt holds for a match too. */
    readonly isGuess?: boolean;
  };
  /** All that it suggests. Its target is the root. */
  readonly rate?: RateRenewal;
  readonly children?: readonly Suggestion[];
}

/** What a run or a file offers. It is plain data, and meets the tree only when previewed. */
export interface Proposal {
  /** The undo step's name, such as "Add findings". */
  readonly label: string;
  /** `null` means a phase of the fallback name, made when it is missing. */
  readonly destination: NodeId | null;
  /** The user named the destination, and did not merely have it selected. */
  readonly isDestinationNamed?: boolean;
  /** What was asked, to tell whether the research was about its destination. */
  readonly question?: string;
  /** "Research Findings" unless given. */
  readonly fallbackName?: string;
  /** YYYY-MM-DD on research, whose new nodes get "Source:" and "Researched:" note lines. */
  readonly researched?: string;
  /** The top suggestions are options for one need, so the user is offered alternatives. */
  readonly options?: { readonly groupName: string };
  /** Its suggestions were to be given roles, and the user may change them. */
  readonly hasRoles?: boolean;
  /** A new value starts ticked where the old one is research's own, and not the user's. */
  readonly renewsResearch?: boolean;
  /** The fields that come from the same offer as a row's price, and wait while it does. */
  readonly withPrice?: readonly string[];
  /** Columns to add to the project where it lacks them. */
  readonly columns?: readonly FieldDefinition[];
  /** Rates to add likewise, by currency. */
  readonly rates?: Readonly<Record<string, ExchangeRate>>;
  /** Quotes to keep likewise, where a row that lands cites them. */
  readonly documents?: NodeContent['documents'];
  /** A file's calendars, which its rows keep, and its settings, for a plan without a schedule. */
  readonly schedule?: ScheduleSettings;
  /** A file's own total. */
  readonly total?: Total;
  /** The origins of the plan's other files, whose priced lines this file's are at most offered as. */
  readonly otherFiles?: readonly string[];
  /** The brief that goes with a drafted plan. */
  readonly opening?: Opening;
  readonly suggestions: readonly Suggestion[];
}

/** The doubt over an offer's vendor or lead time, which goes once its price is ticked. */
export const WITH_THE_PRICE = 'It belongs to the price that was found. Take it only with that.';

/** Stands in `Choices.sameAs` for the group that a proposal's `options` go into. */
export const GROUP_KEY = '/group';

/** What the user changed on a preview. Anything absent keeps its default. */
export interface Choices {
  readonly destination?: NodeId | null;
  readonly asAlternatives?: boolean;
  /** By the key of a preview row or of one of its changes. */
  readonly ticks?: Readonly<Record<string, boolean | undefined>>;
  /** By suggestion key. */
  readonly roles?: Readonly<Record<string, Role>>;
  /** Settles a match, by suggestion key: the node it is the same as, or `null` for none. */
  readonly sameAs?: Readonly<Record<string, NodeId | null | undefined>>;
}

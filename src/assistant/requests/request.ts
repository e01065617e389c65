import type { NodeId } from '../../tree/node';
import { type Phrase, phrases } from '../wording/phrase';

export type EditAction =
  | 'add'
  | 'rename'
  | 'move'
  | 'delete'
  | 'duplicate'
  | 'set'
  | 'note'
  | 'clear'
  | 'postpone'
  | 'link'
  | 'unlink'
  | 'adjust'
  | 'swap'
  | 'choose'
  | 'alternatives'
  | 'percentage'
  | 'budget'
  | 'rate';

export type ScheduleAction = 'finish' | 'start' | 'critical' | 'float' | 'why' | 'orders';

export type QuestionAction =
  | ScheduleAction
  | 'count'
  | 'total'
  | 'sum'
  | 'total-by'
  | 'total-in'
  | 'headroom'
  | 'left-out'
  | 'most-children'
  | 'dearest'
  | 'cheapest'
  | 'over'
  | 'longest'
  | 'lacking'
  | 'due'
  | 'owned'
  | 'status'
  | 'value'
  | 'values'
  | 'contents'
  | 'overview'
  | 'progress'
  | 'predecessors'
  | 'successors'
  | 'find';

export type ViewAction =
  | 'go'
  | 'fold'
  | 'unfold'
  | 'levels'
  | 'zoom'
  | 'view'
  | 'theme'
  | 'export'
  | 'undo'
  | 'redo'
  | 'duplicates'
  | 'help'
  | 'remark'
  | 'command';

export type NodeSlot = 'node' | 'parent';

/** The user's answers about an amount. */
export interface Picks {
  /** It is for one of a row's units, or for all of them, or is their number. */
  readonly basis: 'one' | 'all' | 'count';
  /** It comes off the total, or is added to it. */
  readonly sign: 'off' | 'on';
  /** The day that figures such as "6/11" stand for, or that they are an amount. */
  readonly day: string;
}

/** A row in a sum. One that is left out must be a part of another. */
export interface Term {
  readonly id: NodeId;
  readonly role: 'added' | 'subtracted' | 'left-out';
}

/** What a message asks of the open plan, still in the user's words. It is plain data. */
export interface TreeRequest {
  readonly action: EditAction | QuestionAction | ViewAction;
  readonly node?: string;
  readonly parent?: string;
  /** A parent that the plan lacks, which the user agreed to add first. */
  readonly newParent?: string;
  readonly field?: string;
  /** One new name. */
  readonly name?: string;
  /** One or more new names, as a list in prose. */
  readonly names?: string;
  readonly value?: string;
  /** Fields with their values, in passing: "for 3000, due Friday". */
  readonly details?: string;
  /** The wording often means this, but not always, so it is shown first. */
  readonly isGuess?: boolean;
  /** It has no verb of command, as in "Fence costs 900". */
  readonly isStatement?: boolean;
  /** A node is "moved" to a day, which does not say which of its dates. */
  readonly isMove?: boolean;
  /** The wording stands for `field` without naming it, as in "say 500 for Fence". */
  readonly isImplied?: boolean;
  /** The wording counts only if the row's `field` is in the unit of `value`, or only if no field is. */
  readonly unit?: 'held' | 'foreign';
  readonly terms?: readonly Term[];
  /** An amount goes down, a date earlier, or a question asks for what is below an amount. */
  readonly isDown?: boolean;
  /** New nodes go beside the one that was last spoken of. */
  readonly isLikewise?: boolean;
  /** The new name is what to do, as in "a task to call the landlord". */
  readonly isTask?: boolean;
  /** The parent is named first, so nothing marks where the new names end. */
  readonly endsWithNames?: boolean;
  /** A person who must own something in the plan for the wording to count. */
  readonly owner?: string;
  /** Where a moved or new node goes, relative to `parent`; inside it when absent. */
  readonly place?: 'before' | 'after';
  /** Moves a node to one end of its siblings. */
  readonly end?: 'first' | 'last';
  /** It is about the children of `node`, as in "everything under Site". */
  readonly contents?: boolean;
  /** A question about the branches at the top of its scope, as in "which section". */
  readonly ofGroups?: boolean;
  /** The user's answers to "Which one?". */
  readonly picked?: Partial<Record<NodeSlot, NodeId>> & Partial<Picks>;
}

/**
 * What a wording shows, as evidence for the tree, when the names in it are found in the plan
 * exactly, loosely, or not at all.
 */
export const STRENGTHS = {
  /** Nobody would search the web in these words. */
  sure: { exact: 10, loose: 10, none: 10 },
  /** An order, though "remove rust from steel" is none. */
  likely: { exact: 10, loose: 9, none: 3 },
  /** Reads this way only when the name is there, as in "add Fence to Site". */
  named: { exact: 10, loose: 10, none: 0 },
  /** A search, which may be of the plan or of the web. */
  search: { exact: 10, loose: 4, none: 1 },
  /** Could be asked about anything in the world. */
  exact: { exact: 10, loose: 1, none: 0 },
} as const;

export interface Rule {
  /** What the wording itself says. The slots of a phrase add the rest. */
  readonly request: TreeRequest;
  readonly strength: keyof typeof STRENGTHS;
  readonly phrases: readonly Phrase[];
  /** The wording counts only where its {value} is one of this field. */
  readonly takes?: string;
}

export function rule(
  request: TreeRequest | TreeRequest['action'],
  strength: Rule['strength'],
  ...templates: string[]
): Rule {
  return {
    request: typeof request === 'string' ? { action: request } : request,
    strength,
    phrases: phrases(...templates),
  };
}

/** The wording counts only where its {value} is one for that field. */
export const taking = (takes: string, ...given: Parameters<typeof rule>): Rule => ({
  ...rule(...given),
  takes,
});

/** Nobody means these as a search or a project, so they offer no other reading. */
export const NEVER_A_SEARCH: readonly TreeRequest['action'][] = [
  'undo',
  'redo',
  'help',
  'remark',
  'view',
  'theme',
  'export',
  'command',
];

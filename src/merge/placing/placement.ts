import type { Steps } from '../../common/steps';
import type { TreeNode } from '../../tree/node';
import type { Suggestion } from '../proposal';

/** A suggestion, and what it turned out to be the same as. */
export interface Placement {
  readonly suggestion: Suggestion;
  readonly depth: number;
  readonly parent: Placement | undefined;
  match?: TreeNode;
  /** An earlier new suggestion. */
  repeats?: Placement;
  possibly?: TreeNode;
  apart?: TreeNode;
}

export const isTopLevel = ({ parent }: Placement): boolean =>
  !parent || !!parent.suggestion.heading;
export const goesByName = ({ heading, statement }: Suggestion): boolean => !!(heading || statement);

export function* inOutlineOrder(suggestions: readonly Suggestion[]): Steps<Placement[]> {
  const ordered: Placement[] = [];
  const waiting: Placement[] = [];
  const queue = (children: readonly Suggestion[], parent?: Placement): void => {
    const depth = parent ? parent.depth + 1 : 0;
    for (const suggestion of children.toReversed()) waiting.push({ suggestion, depth, parent });
  };
  queue(suggestions);
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    ordered.push(next);
    queue(next.suggestion.children ?? [], next);
    yield;
  }
  return ordered;
}

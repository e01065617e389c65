// A researched amount may be the price of the item above it, and not of a part. Only one may count.
import { costKeyOf } from '../estimate/totals';
import { isMoney, type Money } from '../fields/money';
import { sameValue, shownValueIn } from '../fields/values';
import { fieldOf, type NodeId, type TreeNode } from '../tree/node';
import { UNIT_PRICE } from '../tree/patterns';
import { projectOf, type TreeReader } from '../tree/tree';
import { isWithin } from '../tree/walk';
import type { Landing } from './destination';
import { isOneSubject, namesPriceOf } from './match/subject';
import type { Content } from './merge-rule';
import type { Placement } from './placing/placement';
import { isNoOption } from './roles';

/** Under a question, an amount of this share of the item's own is more likely the whole of it. */
const WHOLE = 0.5;

const TICK_IF_EXTRA = 'Tick this amount only if it comes on top.';

type Owner = NodeId | Placement;

/** What an amount would land beneath. */
interface Item {
  readonly owner: Owner;
  readonly node: TreeNode | undefined;
  readonly name: string;
  readonly amount: Money | undefined;
  readonly isAmountNew: boolean;
  /** The findings answer a question about it, and are no list of its parts. */
  readonly isAsked: boolean;
}

/** The price that research would find for it, which is the unit price where that gives its cost. */
function amountOf(content: Content | undefined, field: string, costKey: string): Money | undefined {
  const keys = field === costKey ? [field, UNIT_PRICE.key] : [field];
  return keys.map((key) => content && fieldOf(content, key)).find(isMoney);
}

/** Headings, new groups and the node that gathers a report say nothing of whose an amount is. */
function isWrapper({ suggestion, match }: Placement, field: string, costKey: string): boolean {
  const { heading, alternatives, children, target } = suggestion;
  if (alternatives) return match === undefined;
  return (
    !amountOf(match, field, costKey) &&
    target === undefined &&
    Boolean(heading || children?.[0]?.heading)
  );
}

/** Whether an amount that lands beneath an item's own is more likely that amount over again. */
function isWhole(placement: Placement, amount: Money, item: Item): boolean {
  const { suggestion, parent } = placement;
  if (!item.amount) return false;
  const group = parent?.suggestion.alternatives && parent.suggestion;
  if (!group && item.isAmountNew && sameValue(item.amount, amount)) return true;
  if (!item.isAsked) return false;
  const isMost = item.amount.per === amount.per && amount.amount >= item.amount.amount * WHOLE;
  return isMost || isOneSubject((group ?? suggestion).name, item.name);
}

function holdsAmount(tree: TreeReader, branch: TreeNode, field: string, costKey: string): boolean {
  const lists = [branch.children];
  for (const list of lists) {
    for (const id of list) {
      const node = tree.get(id);
      if (amountOf(node, field, costKey)) return true;
      if (node?.children.length) lists.push(node.children);
    }
  }
  return false;
}

/** A file gives one amount for what the plan has broken down. */
export function lumpSumDoubt(
  tree: TreeReader,
  { suggestion, match }: Placement,
  field: string,
  costKey: string,
): string | undefined {
  if (!suggestion.distinct || suggestion.children || !match || match.alternatives) return undefined;
  return holdsAmount(tree, match, field === UNIT_PRICE.key ? costKey : field, costKey)
    ? `“${match.name}” already adds up the amounts beneath it. ${TICK_IF_EXTRA}`
    : undefined;
}

export class DoubleCounts {
  readonly #tree: TreeReader;
  readonly #landing: Landing;
  readonly #costKey: string;
  readonly #contentOf: (owner: Owner) => Content | undefined;
  /** The name of the first child that gives an owner's price. */
  readonly #pricedBy = new Map<Owner, string>();

  /** `contentOf` gives what the ticked rows so far make of a node or a new suggestion. */
  constructor(
    tree: TreeReader,
    landing: Landing,
    contentOf: (owner: Owner) => Content | undefined,
  ) {
    this.#tree = tree;
    this.#landing = landing;
    this.#costKey = costKeyOf(projectOf(tree));
    this.#contentOf = contentOf;
  }

  /** Why an amount should start unticked. Ask in outline order. */
  doubtOf(placement: Placement, field: string, amount: Money): string | undefined {
    const item = this.#itemAbove(placement, field);
    if (!item) return undefined;
    const { name } = placement.suggestion;
    const namesPrice = namesPriceOf(name, item.name);
    if (item.amount && (namesPrice || isWhole(placement, amount, item)))
      return `“${item.name}” already counts ${shownValueIn(item.amount, projectOf(this.#tree).currency)}. ${TICK_IF_EXTRA}`;
    if (!namesPrice) return undefined;
    const earlier = this.#pricedBy.get(item.owner);
    if (earlier) return `“${earlier}” already gives a price for this. ${TICK_IF_EXTRA}`;
    const { node } = item;
    if (
      node &&
      node.id !== this.#landing.where.fallbackId &&
      holdsAmount(this.#tree, node, field, this.#costKey)
    )
      return `“${item.name}” already adds up the amounts beneath it. ${TICK_IF_EXTRA}`;
    this.#pricedBy.set(item.owner, name);
    return undefined;
  }

  /** None for an option, whose price replaces its group's, nor for a match that is elsewhere. */
  #itemAbove({ suggestion, parent, match }: Placement, field: string): Item | undefined {
    const { destination, asAlternatives, beside } = this.#landing;
    const isBeside = !parent && isNoOption(suggestion);
    if (suggestion.target !== undefined || (!parent && asAlternatives && !isBeside))
      return undefined;
    const top = isBeside ? beside : destination.id;
    let above = parent;
    let isAsked = false;
    for (; above && isWrapper(above, field, this.#costKey); above = above.parent) {
      isAsked ||= Boolean(above.suggestion.heading);
    }
    const owner = above ? (above.match?.id ?? above) : (top ?? this.#tree.rootId);
    const node = typeof owner === 'string' ? this.#tree.get(owner) : undefined;
    if (owner === this.#tree.rootId || above?.suggestion.alternatives || node?.alternatives)
      return undefined;
    if (match && (match === node || !isWithin(this.#tree, match.id, node?.id ?? '')))
      return undefined;
    return {
      owner,
      node,
      name: node?.name ?? above?.suggestion.name ?? '',
      amount: amountOf(this.#contentOf(owner) ?? node, field, this.#costKey),
      isAmountNew: !amountOf(node, field, this.#costKey),
      isAsked: isAsked || above?.suggestion.target !== undefined,
    };
  }
}

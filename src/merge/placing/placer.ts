import { getOwn } from '../../common/records';
import type { Steps } from '../../common/steps';
import type { TreeNode } from '../../tree/node';
import type { TreeReader } from '../../tree/tree';
import { isNeed, type Landing, soleNeedOf } from '../destination';
import { rememberProfiles } from '../match/profile';
import { isOneSubject } from '../match/subject';
import type { GroupFinder } from '../needs';
import type { Choices, Proposal, Suggestion } from '../proposal';
import { Comparer } from '../same-thing';
import type { TreeIndex } from '../tree-index';
import { NodeSearch } from './node-search';
import { inOutlineOrder, type Placement } from './placement';
import { RepeatSearch } from './repeat-search';
import { Surroundings } from './surroundings';

/** Decides, in outline order, which node or earlier suggestion each suggestion is. */
export class Placer {
  readonly #tree: TreeReader;
  readonly #groups: GroupFinder;
  readonly #landing: Landing;
  readonly #sameAs: Choices['sameAs'];
  readonly #around: Surroundings;
  readonly #nodes: NodeSearch;
  readonly #comparer = new Comparer(rememberProfiles());
  readonly #newNeeds: Placement[] = [];

  constructor(
    tree: TreeReader,
    index: TreeIndex,
    groups: GroupFinder,
    landing: Landing,
    choices: Choices,
  ) {
    this.#tree = tree;
    this.#groups = groups;
    this.#landing = landing;
    this.#sameAs = choices.sameAs;
    this.#around = new Surroundings(tree, landing);
    this.#nodes = new NodeSearch(tree, index, this.#around, this.#comparer);
  }

  *placeAll(proposal: Proposal): Steps<Placement[]> {
    const sole = soleNeedOf(proposal);
    const named = sole && [{ ...sole, name: this.#nameOf(sole), target: undefined }];
    const placed = yield* inOutlineOrder(named ?? proposal.suggestions);
    const repeats = new RepeatSearch(this.#around, this.#comparer, placed.length);
    yield* this.#nodes.expect(placed, proposal.otherFiles);
    for (const next of placed) {
      const { suggestion } = next;
      if (sole && !next.parent) Object.assign(next, this.#landing.group);
      else if (isNeed(suggestion)) yield* this.#placeNeed(next);
      else yield* this.#place(next, repeats);
      if (next.match) this.#nodes.claim(next.match, suggestion);
      else if (!next.repeats && !suggestion.distinct) repeats.add(next);
      yield;
    }
    for (const next of placed) {
      if (next.possibly && this.#nodes.isClaimed(next.possibly)) next.possibly = undefined;
    }
    return placed;
  }

  #nameOf({ name }: Suggestion): string {
    return this.#landing.group.match ? name : this.#landing.groupName;
  }

  *#placeNeed(placement: Placement): Steps<void> {
    const { name, key, children: options = [] } = placement.suggestion;
    const { where } = this.#landing;
    const { parent } = placement;
    const owner = parent && !parent.suggestion.heading ? parent.match : undefined;
    const settled = getOwn(this.#sameAs, key);
    const whereabouts = { ...where, place: owner ?? where.place };
    const found = yield* this.#groups.find({ name, options }, whereabouts, settled);
    // A row that is about to get other children would make options of them too.
    const isFree = (node?: TreeNode): boolean =>
      !node ||
      node.alternatives !== undefined ||
      (!this.#around.above.has(node.id) && node !== owner);
    if (isFree(found.match ?? found.possibly ?? found.apart)) Object.assign(placement, found);
    if (placement.match) return;
    const isTwin = (other: Placement): boolean =>
      isOneSubject(other.suggestion.name, name) &&
      this.#around.ownerOf(other) === this.#around.ownerOf(placement);
    placement.repeats = settled === null ? undefined : this.#newNeeds.find(isTwin);
    if (!placement.repeats) this.#newNeeds.push(placement);
  }

  *#place(placement: Placement, repeats: RepeatSearch): Steps<void> {
    const { suggestion } = placement;
    const settled = getOwn(this.#sameAs, suggestion.key);
    for (const id of settled === null ? [] : [settled, suggestion.target]) {
      if (id !== undefined) placement.match ??= this.#tree.get(id);
    }
    if (placement.match || suggestion.target !== undefined) return;
    yield* this.#nodes.search(placement);
    if (settled === null) {
      Object.assign(placement, { apart: placement.match, match: undefined, possibly: undefined });
    } else if (!placement.match && !suggestion.distinct && !suggestion.record)
      repeats.search(placement);
  }
}

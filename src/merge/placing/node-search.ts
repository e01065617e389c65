import { addTo } from '../../common/records';
import { eachOf, type Steps } from '../../common/steps';
import { doiOf, isSameWork } from '../../evidence/doi';
import type { NodeId, TreeNode } from '../../tree/node';
import { nodeAt, type TreeReader } from '../../tree/tree';
import { isWithin, pathTo } from '../../tree/walk';
import { isForItem, isRuledOut } from '../add-ons';
import { isBelowPhases } from '../destination';
import { isGeneric, plainName } from '../match/profile';
import { areRivals, POSSIBLY, SAME, similarity } from '../match/similarity';
import { canHoldOptions } from '../needs';
import type { Suggestion } from '../proposal';
import { type Origin, originOf } from '../revision/origin';
import { figuresOf, workingOf } from '../revision/pairing';
import { isNoOption } from '../roles';
import { type Comparer, priceOf, sharesPage, vendorOf, vendorsDiffer } from '../same-thing';
import type { TreeIndex } from '../tree-index';
import { goesByName, isTopLevel, type Placement } from './placement';
import type { Holder, Surroundings } from './surroundings';

interface Candidate {
  readonly node: TreeNode;
  readonly score: number;
}

/** Up to this many siblings are all compared, so that none depends on the index to be found. */
const FEW_SIBLINGS = 12;
/** A file's row is held against this many siblings of its name. */
const MOST_NAMESAKES = 50;
/** Up to this many suggestions, each can afford look-ups within its branch and by its sources. */
const FEW_SUGGESTIONS = 500;
/** Testing a name's branch is slow, so the index is read as sparingly as in a job of this size. */
const BRANCH_LOOK_UPS = 1000;
/** A phase holds many things, so a finding from elsewhere must all but equal it to merge. */
const SAME_AS_PHASE = 0.9;

type Named = Pick<Suggestion, 'name'>;
const pathKey = (parent: Named | undefined, { name }: Named): string =>
  `${plainName(parent?.name ?? '')}\n${plainName(name)}`;

/** Finds the plan's node that a suggestion is, or may be. */
export class NodeSearch {
  readonly #tree: TreeReader;
  readonly #index: TreeIndex;
  readonly #around: Surroundings;
  readonly #comparer: Comparer;
  readonly #claims = new Map<NodeId, Suggestion>();
  readonly #namesakes = new Map<NodeId, Map<string, TreeNode[]>>();
  readonly #filePaths = new Set<string>();
  #suggested: ReadonlySet<string> = new Set();
  #otherFiles: ReadonlySet<Origin> = new Set();
  #lookUps = 0;

  constructor(tree: TreeReader, index: TreeIndex, around: Surroundings, comparer: Comparer) {
    this.#tree = tree;
    this.#index = index;
    this.#around = around;
    this.#comparer = comparer;
  }

  /** Call first, with all that will be looked for. */
  *expect(placed: readonly Placement[], otherFiles: readonly string[] = []): Steps {
    this.#otherFiles = new Set(otherFiles);
    this.#lookUps = placed.length;
    const first = placed.slice(0, FEW_SUGGESTIONS);
    this.#suggested = new Set(first.map(({ suggestion }) => plainName(suggestion.name)));
    yield* eachOf(placed, ({ suggestion, parent }) => {
      if (suggestion.distinct) this.#filePaths.add(pathKey(parent?.suggestion, suggestion));
    });
  }

  /** Sets the placement's `match` or `possibly`. */
  *search(placement: Placement): Steps {
    const { suggestion } = placement;
    const holder = this.#around.holderOf(placement);
    placement.match = this.#sameWork(suggestion);
    if (!placement.match) yield* this.#searchByLikeness(placement, holder);
    if (suggestion.addOn) yield* this.#keepToItem(placement, suggestion.addOn, holder);
  }

  claim({ id }: TreeNode, suggestion: Suggestion): void {
    this.#claims.set(id, suggestion);
  }

  isClaimed({ id }: TreeNode): boolean {
    return this.#claims.has(id);
  }

  /** The node of its DOI, wherever that is and whatever it is called. */
  #sameWork(suggestion: Suggestion): TreeNode | undefined {
    const doi = doiOf(suggestion);
    if (doi) return this.#index.withDoi(doi).find((node) => this.#mayClaim(suggestion, node));
    if (!suggestion.record) return undefined;
    const citers = this.#index.citing(suggestion.sources).flatMap((id) => this.#tree.get(id) ?? []);
    return citers.find((node) => !doiOf(node) && sharesPage(suggestion, node));
  }

  #mayClaim({ distinct }: Suggestion, { id }: TreeNode): boolean {
    return !distinct || !this.#claims.has(id);
  }

  *#searchByLikeness(placement: Placement, holder: Holder): Steps<void> {
    const { suggestion } = placement;
    if (typeof holder === 'string') placement.match = yield* this.#namesake(suggestion, holder);
    if (!placement.match && !goesByName(suggestion)) this.#searchTree(placement, holder);
    if (!placement.match && !goesByName(suggestion)) this.#searchSources(placement, holder);
    const unlessAnother = (node?: TreeNode): TreeNode | undefined =>
      node && isSameWork(suggestion, node) !== false ? node : undefined;
    const [match, possibly] = [placement.match, placement.possibly].map(unlessAnother);
    // A like title is no reason to give a node a DOI, so the user is asked.
    if (suggestion.record)
      Object.assign(placement, { match: undefined, possibly: match ?? possibly });
    else Object.assign(placement, { match, possibly });
  }

  /** A row that does not say what it is for is only offered, and another item's is not even that. */
  *#keepToItem(
    placement: Placement,
    addOn: NonNullable<Suggestion['addOn']>,
    holder: Holder,
  ): Steps<void> {
    const { match, possibly, suggestion } = placement;
    if (match && isForItem(match, addOn)) return;
    const asFound = { ...suggestion, name: addOn.name };
    const bare = typeof holder === 'string' ? yield* this.#namesake(asFound, holder) : undefined;
    placement.match = undefined;
    placement.possibly = [bare, match, possibly].find(
      (node) => node && !isRuledOut(node, addOn.item),
    );
  }

  /** A sibling of the very same name, whatever its description says. */
  *#namesake(suggestion: Suggestion, parent: NodeId): Steps<TreeNode | undefined> {
    const byName = this.#namesakes.get(parent) ?? (yield* this.#childrenByName(parent));
    const nodes = byName.get(plainName(suggestion.name)) ?? [];
    while (suggestion.distinct && this.#claims.has(nodes.at(-1)?.id ?? '')) nodes.pop();
    if (suggestion.distinct) return this.#takeNamesake(suggestion, nodes);
    const free = nodes.filter((node) => this.#isFree(suggestion, node));
    return free.findLast((node) => vendorOf(node) === vendorOf(suggestion)) ?? free.at(-1);
  }

  /** Of the next few, the one with the row's very figures, or else the first. */
  #takeNamesake(suggestion: Suggestion, nodes: TreeNode[]): TreeNode | undefined {
    const next = nodes
      .slice(-MOST_NAMESAKES)
      .filter((node) => !this.#claims.has(node.id) && !this.#isOfOtherFile(suggestion, node));
    const working = workingOf({ fields: suggestion.fields ?? {} });
    const taken = next.findLast((node) => working && workingOf(node) === working) ?? next.at(-1);
    if (taken) nodes.splice(nodes.lastIndexOf(taken), 1);
    return taken;
  }

  /** The plumber's Labour is not the electrician's, even at the same price. */
  #isOfOtherFile({ worth, children }: Suggestion, node: TreeNode): boolean {
    if (!worth || children || node.children.length > 0) return false;
    return this.#otherFiles.has(originOf(node)) && figuresOf(node) !== '';
  }

  /** Each list runs from the last child to the first. */
  *#childrenByName(parent: NodeId): Steps<Map<string, TreeNode[]>> {
    const byName = new Map<string, TreeNode[]>();
    for (const id of this.#tree.get(parent)?.children.toReversed() ?? []) {
      const child = this.#tree.get(id);
      if (!child) continue;
      addTo(byName, plainName(child.name), child);
      yield;
    }
    this.#namesakes.set(parent, byName);
    return byName;
  }

  /** A sibling wins, then a namesake in the same branch, then the same thing anywhere. */
  #searchTree(placement: Placement, holder: Holder): void {
    const { suggestion } = placement;
    const branch = this.#around.branchOf(placement);
    const alike = this.#candidates(suggestion, holder, branch);
    const same = alike.filter(
      ({ node, score }) =>
        score >= SAME &&
        this.#isFree(suggestion, node) &&
        !this.#isAnotherRow(placement, node, holder),
    );
    const others = same.filter((one) => this.#mayBeElsewhere(placement, one));
    const inBranch = others.filter(({ node }) => branch && this.#belongsTo(node, branch));
    const best =
      same.find(({ node }) => node.parent === holder) ??
      [...inBranch, ...others].find(({ node }) => {
        const isOnlyNamesake = inBranch.length === 1 && inBranch[0]?.node === node;
        return isOnlyNamesake || this.#isOneThing(placement, node);
      });
    placement.match = best?.node;
    placement.possibly = best ? undefined : (inBranch[0] ?? alike[0])?.node;
  }

  /**
   * A file says where its rows belong, so one under another heading is at most offered. Nor does
   * a like name take the node that another of the file's rows has the very name of.
   */
  #isAnotherRow({ suggestion, parent }: Placement, node: TreeNode, holder: Holder): boolean {
    if (!suggestion.distinct) return false;
    if (this.#isOfOtherFile(suggestion, node)) return true;
    if (node.parent === holder) return this.#filePaths.has(pathKey(parent?.suggestion, node));
    const above = this.#tree.get(node.parent ?? '');
    return parent !== undefined || this.#filePaths.has(pathKey(above, node));
  }

  /** The likest first. Siblings win a tie, and are the only ones for a name such as "Pricing". */
  #candidates(suggestion: Suggestion, holder: Holder, branch: NodeId | undefined): Candidate[] {
    const { names } = this.#index;
    const siblings = (typeof holder === 'string' && this.#tree.get(holder)?.children) || [];
    const ids = new Set(siblings.length <= FEW_SIBLINGS ? siblings : []);
    for (const id of names.near(suggestion.name, this.#lookUps)) ids.add(id);
    if (this.#lookUps <= FEW_SUGGESTIONS) {
      const isInBranch = (id: NodeId): boolean => isWithin(this.#tree, id, branch ?? '');
      const close = branch ? names.near(suggestion.name, BRANCH_LOOK_UPS, isInBranch) : [];
      for (const id of [...close, ...this.#index.citing(suggestion.sources)]) ids.add(id);
    }
    const roams = !isGeneric(this.#comparer.profile(suggestion));
    const candidates: Candidate[] = [];
    for (const id of ids) {
      const node = this.#tree.get(id);
      if (!node || node.parent === null || (node.parent !== holder && !roams)) continue;
      const score = this.#comparer.score(suggestion, node);
      if (score >= POSSIBLY) candidates.push({ node, score });
    }
    return candidates.sort((a, b) => b.score - a.score);
  }

  /** In the branch, and no part of a priced item or an option there. */
  #belongsTo(node: TreeNode, branch: NodeId): boolean {
    const path = pathTo(this.#tree, node.id);
    const top = path.findIndex(({ id }) => id === branch);
    const between = path.slice(top + 1, -1);
    return top >= 0 && between.every((one) => !one.alternatives && !priceOf(one));
  }

  /** Whether its place allows a like-named node under another parent to be the same thing. */
  #mayBeElsewhere(placement: Placement, { node, score }: Candidate): boolean {
    const { suggestion, parent } = placement;
    const isSameName = plainName(node.name) === plainName(suggestion.name);
    const isPhase = node.parent === this.#tree.rootId;
    if (this.#around.above.has(node.id)) return isSameName && !isPhase && !parent;
    if (node.id === parent?.match?.id) return false;
    if (isPhase && node.children.length > 0 && score < SAME_AS_PHASE) return false;
    const owner = nodeAt(this.#tree, node.parent ?? node.id);
    // An offer for another need stays there, and this need gets its own.
    if (owner.alternatives && this.#around.isOption(placement)) return false;
    // The stand for an oven shares its model code, and is not that oven.
    if (owner.alternatives && isNoOption(suggestion) && !isSameName) return false;
    if (!parent || isTopLevel(placement)) return true;
    return !areRivals(this.#comparer.profile(parent.suggestion), this.#comparer.profile(owner));
  }

  #isOneThing(placement: Placement, node: TreeNode): boolean {
    if (this.#around.isDestination(node.id)) return true;
    const owner = nodeAt(this.#tree, node.parent ?? node.id);
    const isItsPart = !owner.alternatives && isBelowPhases(this.#tree, owner.id);
    return this.#comparer.isOneThing(
      placement.suggestion,
      node,
      this.#around.isPart(placement),
      isItsPart,
    );
  }

  /** Finds a researched node that has been renamed, by the page that both cite. */
  #searchSources(placement: Placement, holder: Holder): void {
    const { suggestion } = placement;
    if (!suggestion.sources?.length || this.#lookUps > FEW_SUGGESTIONS) return;
    const roams = !this.#around.isPart(placement) || this.#comparer.isProper(suggestion);
    for (const id of new Set(this.#index.citing(suggestion.sources))) {
      const node = this.#tree.get(id);
      if (!node || node.parent === null || this.#claims.has(id) || this.#around.above.has(id))
        continue;
      if (this.#suggested.has(plainName(node.name))) continue;
      const isInReach = roams && this.#mayBeElsewhere(placement, { node, score: 0 });
      if (node.parent !== holder && !isInReach) continue;
      if (this.#isAnotherRow(placement, node, holder)) continue;
      // Its name has been judged already.
      if (this.#comparer.score(suggestion, node) >= SAME) continue;
      const verdict = this.#comparer.wasRenamed(suggestion, node);
      if (verdict === 'possibly') placement.possibly ??= node;
      if (verdict !== 'surely') continue;
      Object.assign(placement, { match: node, possibly: undefined });
      return;
    }
  }

  /** Two suggestions share a node only if they are the same as each other too. */
  #isFree(suggestion: Suggestion, node: TreeNode): boolean {
    if (suggestion.alternatives && !canHoldOptions(node)) return false;
    const claim = this.#claims.get(node.id);
    if (!claim) return true;
    if (suggestion.distinct || vendorsDiffer(claim, suggestion)) return false;
    return (
      plainName(node.name) === plainName(suggestion.name) ||
      similarity(this.#comparer.profile(claim), this.#comparer.profile(suggestion)) >= SAME
    );
  }
}

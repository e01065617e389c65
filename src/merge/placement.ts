import { addTo, getOwn } from '../common/records';
import { eachOf, type Steps } from '../common/steps';
import { doiOf, isSameWork } from '../evidence/doi';
import type { NodeId, TreeNode } from '../tree/node';
import { nodeAt, type TreeReader } from '../tree/tree';
import { isWithin, pathTo } from '../tree/walk';
import { isForItem, isRuledOut } from './add-ons';
import { isBelowPhases, isNeed, type Landing, soleNeedOf } from './destination';
import { NameIndex } from './match/name-index';
import { isGeneric, plainName, rememberProfiles } from './match/profile';
import { areRivals, POSSIBLY, SAME, similarity } from './match/similarity';
import { isOneSubject } from './match/subject';
import { canHoldOptions, type GroupFinder } from './needs';
import type { Choices, Proposal, Suggestion } from './proposal';
import { isNoOption, outsideGroups } from './roles';
import { Comparer, priceOf, sharesPage, vendorOf, vendorsDiffer } from './same-thing';
import type { TreeIndex } from './tree-index';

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

/** What a suggestion's siblings hang from: a node, a new suggestion, or a group yet to be made. */
type Holder = NodeId | Placement | null;

interface Candidate {
  readonly node: TreeNode;
  readonly score: number;
}

/** Up to this many siblings are all compared, so that none depends on the index to be found. */
const FEW_SIBLINGS = 12;
/** Up to this many suggestions, each can afford look-ups within its branch and by its sources. */
const FEW_SUGGESTIONS = 500;
/** Testing a name's branch is slow, so the index is read as sparingly as in a job of this size. */
const BRANCH_LOOK_UPS = 1000;
/** A phase holds many things, so a finding from elsewhere must all but equal it to merge. */
const SAME_AS_PHASE = 0.9;

const isTopLevel = ({ parent }: Placement): boolean => !parent || !!parent.suggestion.heading;
const goesByName = ({ heading, statement }: Suggestion): boolean => !!(heading || statement);

type Named = Pick<Suggestion, 'name'>;
const pathKey = (parent: Named | undefined, { name }: Named): string =>
  `${plainName(parent?.name ?? '')}\n${plainName(name)}`;

function* inOutlineOrder(suggestions: readonly Suggestion[]): Steps<Placement[]> {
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

/** Decides, in outline order, which node or earlier suggestion each suggestion is. */
export class Placer {
  readonly #tree: TreeReader;
  readonly #index: TreeIndex;
  readonly #groups: GroupFinder;
  readonly #landing: Landing;
  readonly #sameAs: Choices['sameAs'];
  readonly #top: NodeId | null;
  /** The destination and the nodes above it. */
  readonly #above: ReadonlySet<NodeId>;
  readonly #isUnderItem: boolean;
  readonly #batch = new NameIndex<Placement>();
  readonly #newNeeds: Placement[] = [];
  readonly #claims = new Map<NodeId, Suggestion>();
  readonly #namesakes = new Map<NodeId, Map<string, TreeNode[]>>();
  readonly #profile = rememberProfiles();
  readonly #comparer = new Comparer(this.#profile);
  readonly #filePaths = new Set<string>();
  #suggested: ReadonlySet<string> = new Set();
  #lookUps = 0;

  constructor(
    tree: TreeReader,
    index: TreeIndex,
    groups: GroupFinder,
    landing: Landing,
    choices: Choices,
  ) {
    const { destination, asAlternatives, group } = landing;
    this.#tree = tree;
    this.#index = index;
    this.#groups = groups;
    this.#landing = landing;
    this.#sameAs = choices.sameAs;
    this.#top = asAlternatives ? (group.match?.id ?? null) : destination.id;
    const path = pathTo(tree, this.#top ?? destination.id ?? tree.rootId);
    this.#above = new Set(path.map(({ id }) => id));
    this.#isUnderItem = destination.id !== null && isBelowPhases(tree, destination.id);
  }

  *placeAll(proposal: Proposal): Steps<Placement[]> {
    const sole = soleNeedOf(proposal);
    const named = sole && [{ ...sole, name: this.#nameOf(sole), target: undefined }];
    const placed = yield* inOutlineOrder(named ?? proposal.suggestions);
    this.#lookUps = placed.length;
    const first = placed.slice(0, FEW_SUGGESTIONS);
    this.#suggested = new Set(first.map(({ suggestion }) => plainName(suggestion.name)));
    yield* eachOf(placed, ({ suggestion, parent }) => {
      if (suggestion.distinct) this.#filePaths.add(pathKey(parent?.suggestion, suggestion));
    });
    for (const next of placed) {
      const { suggestion } = next;
      if (sole && !next.parent) Object.assign(next, this.#landing.group);
      else if (isNeed(suggestion)) yield* this.#placeNeed(next);
      else yield* this.#place(next);
      if (next.match) this.#claims.set(next.match.id, suggestion);
      else if (!next.repeats && !suggestion.distinct) this.#batch.set(next, suggestion.name);
      yield;
    }
    for (const next of placed) {
      if (next.possibly && this.#claims.has(next.possibly.id)) next.possibly = undefined;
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
      !node || node.alternatives !== undefined || (!this.#above.has(node.id) && node !== owner);
    if (isFree(found.match ?? found.possibly ?? found.apart)) Object.assign(placement, found);
    if (placement.match) return;
    const isTwin = (other: Placement): boolean =>
      isOneSubject(other.suggestion.name, name) &&
      this.#ownerOf(other) === this.#ownerOf(placement);
    placement.repeats = settled === null ? undefined : this.#newNeeds.find(isTwin);
    if (!placement.repeats) this.#newNeeds.push(placement);
  }

  *#place(placement: Placement): Steps<void> {
    const { suggestion } = placement;
    const settled = getOwn(this.#sameAs, suggestion.key);
    for (const id of settled === null ? [] : [settled, suggestion.target]) {
      if (id !== undefined) placement.match ??= this.#tree.get(id);
    }
    if (placement.match || suggestion.target !== undefined) return;
    const holder = this.#holderOf(placement);
    placement.match = this.#sameWork(suggestion);
    if (!placement.match) yield* this.#searchByLikeness(placement, holder);
    if (suggestion.addOn) yield* this.#keepToItem(placement, suggestion.addOn, holder);
    if (settled === null) {
      Object.assign(placement, { apart: placement.match, match: undefined, possibly: undefined });
    } else if (!placement.match && !suggestion.distinct && !suggestion.record)
      this.#searchBatch(placement, holder);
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

  #holderOf({ parent, suggestion }: Placement): Holder {
    if (!parent) return isNoOption(suggestion) ? this.#landing.beside : this.#top;
    if (!parent.match) return parent.repeats ?? parent;
    return isNoOption(suggestion) ? outsideGroups(this.#tree, parent.match.id) : parent.match.id;
  }

  /** The nearest suggestion above that is no mere heading, or else the topmost heading. */
  #ownerOf({ parent }: Placement): Placement | undefined {
    let owner = parent;
    while (owner?.suggestion.heading && owner.parent) owner = owner.parent;
    return owner;
  }

  /** The branch within which a like name is enough. The root and the fallback phase hold anything. */
  #branchOf(placement: Placement): NodeId | undefined {
    if (placement.suggestion.distinct) return undefined;
    const owner = this.#ownerOf(placement);
    const top = isNoOption(placement.suggestion) ? this.#landing.beside : this.#top;
    const id = owner?.match?.id ?? (isTopLevel(placement) ? top : null);
    const isOpen = id === null || id === this.#tree.rootId || id === this.#landing.where.fallbackId;
    return isOpen ? undefined : id;
  }

  #isOption({ parent, suggestion }: Placement): boolean {
    if (isNoOption(suggestion)) return false;
    return parent ? parent.suggestion.alternatives !== undefined : this.#landing.asAlternatives;
  }

  #isPart(placement: Placement): boolean {
    return !this.#isOption(placement) && (!isTopLevel(placement) || this.#isUnderItem);
  }

  /** A sibling of the very same name, whatever its description says. */
  *#namesake(suggestion: Suggestion, parent: NodeId): Steps<TreeNode | undefined> {
    const byName = this.#namesakes.get(parent) ?? (yield* this.#childrenByName(parent));
    const nodes = byName.get(plainName(suggestion.name)) ?? [];
    while (suggestion.distinct && this.#claims.has(nodes.at(-1)?.id ?? '')) nodes.pop();
    if (suggestion.distinct) return nodes.pop();
    const free = nodes.filter((node) => this.#isFree(suggestion, node));
    return free.findLast((node) => vendorOf(node) === vendorOf(suggestion)) ?? free.at(-1);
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
    const branch = this.#branchOf(placement);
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
    const roams = !isGeneric(this.#profile(suggestion));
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
    if (this.#above.has(node.id)) return isSameName && !isPhase && !parent;
    if (node.id === parent?.match?.id) return false;
    if (isPhase && node.children.length > 0 && score < SAME_AS_PHASE) return false;
    const owner = nodeAt(this.#tree, node.parent ?? node.id);
    // An offer for another need stays there, and this need gets its own.
    if (owner.alternatives && this.#isOption(placement)) return false;
    // The stand for an oven shares its model code, and is not that oven.
    if (owner.alternatives && isNoOption(suggestion) && !isSameName) return false;
    if (!parent || isTopLevel(placement)) return true;
    return !areRivals(this.#profile(parent.suggestion), this.#profile(owner));
  }

  #isOneThing(placement: Placement, node: TreeNode): boolean {
    if (node.id === this.#landing.destination.id) return true;
    const owner = nodeAt(this.#tree, node.parent ?? node.id);
    const isItsPart = !owner.alternatives && isBelowPhases(this.#tree, owner.id);
    return this.#comparer.isOneThing(
      placement.suggestion,
      node,
      this.#isPart(placement),
      isItsPart,
    );
  }

  /** Finds a researched node that has been renamed, by the page that both cite. */
  #searchSources(placement: Placement, holder: Holder): void {
    const { suggestion } = placement;
    if (!suggestion.sources?.length || this.#lookUps > FEW_SUGGESTIONS) return;
    const roams = !this.#isPart(placement) || this.#comparer.isProper(suggestion);
    for (const id of new Set(this.#index.citing(suggestion.sources))) {
      const node = this.#tree.get(id);
      if (!node || node.parent === null || this.#claims.has(id) || this.#above.has(id)) continue;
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
      similarity(this.#profile(claim), this.#profile(suggestion)) >= SAME
    );
  }

  #searchBatch(placement: Placement, holder: Holder): void {
    const { suggestion } = placement;
    const profile = this.#profile(suggestion);
    const roams = !goesByName(suggestion) && !isGeneric(profile);
    const isInReach = (other: Placement): boolean => {
      if (other === placement.parent || isNeed(other.suggestion)) return false;
      if (other.suggestion.heading !== suggestion.heading) return false;
      if (this.#holderOf(other) === holder) return true;
      if (!roams || !isTopLevel(placement) || !isTopLevel(other)) return false;
      if (this.#ownerOf(other) === this.#ownerOf(placement)) return true;
      return this.#comparer.isOneThing(suggestion, other.suggestion, false, false);
    };
    let best = 0;
    for (const other of this.#batch.near(suggestion.name, this.#lookUps, isInReach)) {
      const score = this.#likeness(suggestion, other.suggestion);
      if (score < SAME || score <= best) continue;
      best = score;
      placement.repeats = other;
      placement.possibly = undefined;
    }
  }

  #likeness(a: Suggestion, b: Suggestion): number {
    if (vendorsDiffer(a, b) || isSameWork(a, b) === false) return 0;
    if (plainName(a.name) === plainName(b.name)) return 1;
    return goesByName(a) || a.role !== b.role ? 0 : similarity(this.#profile(a), this.#profile(b));
  }
}

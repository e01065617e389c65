// A need has one group of options. This finds it, or the row that should become it.
import { addTo } from '../common/records';
import type { Steps } from '../common/steps';
import type { NodeId, TreeNode } from '../tree/node';
import { nodeAt, type TreeReader } from '../tree/tree';
import { isWithin, pathTo } from '../tree/walk';
import { isGeneric, plainName, profileOf } from './match/profile';
import { isProperName } from './match/proper-names';
import { areRivals, SAME } from './match/similarity';
import {
  abbreviates,
  acronymsOf,
  isOneSubject,
  mentions,
  purposeOf,
  relationOf,
  subjectOf,
  termsOf,
} from './match/subject';
import { branchNamedIn, termsAlong } from './named-place';
import type { Kinship } from './preview-types';
import type { Suggestion } from './proposal';
import { Comparer, priceLikeness, priceOf, sharesPage } from './same-thing';
import type { TreeIndex } from './tree-index';

/** What some options are for. */
export interface Need {
  /** Empty when the run did not call its findings options. */
  readonly name: string;
  readonly question?: string;
  readonly options: readonly Suggestion[];
  /** The node that the run set out to describe. */
  readonly subject?: NodeId;
}

/** Where the options were sent. */
export interface Whereabouts {
  /** `null` when nothing says where they belong. */
  readonly place: TreeNode | null;
  /** The user asked for this very place, so a group elsewhere is only offered. */
  readonly isBinding: boolean;
  /** The phase for findings that have no place. */
  readonly fallbackId?: NodeId | null;
}

const MOST_COMPARED = 30;
const MOST_OFFERED = 4;
const ASKS_FOR_RIVALS = /\b(alternatives?|competitors?|rivals?|similar|instead|than|versus|vs)\b/i;
/** Prices move between searches, but another job from the same firm costs something else. */
const LIKE_PRICE = 0.75;

/** Marking it turns none of the user's nodes into options. */
export const canHoldOptions = (node: TreeNode): boolean =>
  node.alternatives !== undefined || node.children.length === 0;

/** Whether the options are for this very row. One that has an amount to lose needs closer words. */
export function isAbout(node: TreeNode, { name, question, subject }: Need): boolean {
  if (node.id === subject) return true;
  const wordings = [name, question ?? ''].filter((text) => subjectOf(text).length > 0);
  // "Find suppliers for this" names nothing else that it could be about.
  if (subjectOf(question ?? name).length === 0) return true;
  if (wordings.some((text) => isOneSubject(text, node.name))) return true;
  if (priceOf(node) || node.children.length > 0) return false;
  return wordings.some((text) => relationOf(text, node.name) === 'akin');
}

/** Looks for a need's group in one tree. */
export class GroupFinder {
  readonly #tree: TreeReader;
  readonly #index: TreeIndex;
  readonly #comparer = new Comparer(profileOf);

  constructor(tree: TreeReader, index: TreeIndex) {
    this.#tree = tree;
    this.#index = index;
  }

  branchNamedIn(question: string, anywhere: boolean): TreeNode | undefined {
    return branchNamedIn(this.#tree, this.#index, question, anywhere);
  }

  /** `settled` is the user's word: the group's id, or `null` for a new one. */
  *find(need: Need, where: Whereabouts, settled?: NodeId | null): Steps<Kinship<TreeNode>> {
    const chosen = settled ? this.#tree.get(settled) : undefined;
    if (chosen && canHoldOptions(chosen)) return { match: chosen };
    const found = yield* this.#search(need, where);
    return settled === null ? { apart: found.match } : found;
  }

  *#search(need: Need, where: Whereabouts): Steps<Kinship<TreeNode>> {
    const { place } = where;
    const shares = yield* this.#sharedOptions(need);
    const alike = this.#namedLike(need.name);
    const nearby = [...new Set([...shares.keys(), ...this.#groupsAround(place), ...alike])];
    const known = nearby.filter(
      (node) => node.alternatives && this.#isFor(node, need, shares.get(node) ?? []),
    );
    if (place?.alternatives && (known.includes(place) || isAbout(place, need)))
      return { match: place };
    const around = place && !where.isBinding && this.#groupOfRivals(place, need);
    if (around) return { match: around };
    const row = this.#rowFor(need, place, alike);
    const isInside = (node: TreeNode): boolean =>
      place !== null && isWithin(this.#tree, node.id, place.id);
    const isReached = (node: TreeNode): boolean =>
      this.#isInReach(node, where, row, shares.has(node));
    const groups = known.some(isInside) ? known.filter(isInside) : known.filter(isReached);
    const namesakes = nearby.filter((node) => this.#isNamesake(node, need));
    const group = groups.find((node) => namesakes.includes(node)) ?? groups[0];
    if (!group && row) return { match: row };
    if (!group)
      return offering(
        [...known, ...this.#resembling(need, nearby), ...shares.keys()],
        this.#selectedRow(place),
      );

    // Where the plan has this need more than once, only the user knows which is meant.
    const nearness = (node: TreeNode): number =>
      isInside(node) ? 2 : Number(node.parent === place?.parent);
    const peers = namesakes.includes(group) ? namesakes : [...namesakes, ...groups];
    const rivals = peers.filter((node) => node !== group && nearness(node) >= nearness(group));
    const isHome = (node: TreeNode): boolean => node === row || node.parent === group.parent;
    const isClear = rivals.every((node) => !node.alternatives && isHome(node));
    return isClear || !need.name ? { match: group } : offering([group, ...rivals]);
  }

  /** The groups and rows whose names have something of this one, or of its initials. */
  #namedLike(name: string): TreeNode[] {
    const mayHold = (id: NodeId): boolean => canHoldOptions(nodeAt(this.#tree, id));
    const isGroup = (id: NodeId): boolean => Boolean(nodeAt(this.#tree, id).alternatives);
    const { names } = this.#index;
    const ids = [
      ...names.near(name, 1, mayHold),
      ...names.near(name, 1, isGroup),
      ...names.near(subjectOf(name).at(-1) ?? '', 1, mayHold),
      ...names.near(acronymsOf(name).join(' '), 1, mayHold),
    ];
    return name ? [...new Set(ids)].flatMap((id) => this.#tree.get(id) ?? []) : [];
  }

  /** What the need may be, in other words. The closest come first. */
  #resembling({ name }: Need, nodes: readonly TreeNode[]): TreeNode[] {
    const needs = nodes.filter((node) => !this.#isOption(node));
    const related = (relation: string): TreeNode[] =>
      needs.filter((node) => relationOf(name, node.name) === relation);
    return [
      ...related('same'),
      ...related('narrower'),
      ...needs.filter((node) => abbreviates(node.name, name) || abbreviates(name, node.name)),
      ...related('akin').filter((node) => node.alternatives),
    ];
  }

  #isOption({ parent }: TreeNode): boolean {
    return Boolean(this.#tree.get(parent ?? '')?.alternatives);
  }

  #selectedRow(place: TreeNode | null): TreeNode | undefined {
    return place && this.#isRow(place) ? place : undefined;
  }

  /** The group of a selected option, if the findings are its rivals and not offers of it. */
  #groupOfRivals(option: TreeNode, need: Need): TreeNode | undefined {
    const group = this.#tree.get(option.parent ?? '');
    if (!group?.alternatives) return undefined;
    const { name, question = '' } = need;
    const isOfOption = isAbout(option, need) || mentions(question, option.name);
    if (ASKS_FOR_RIVALS.test(question) && isOfOption) return group;
    return isOneSubject(name, group.name) && !mentions(name, option.name) ? group : undefined;
  }

  /** "Microwave ovens" or "ovens for the van" asks for more than "Oven" and its path say. */
  #isNarrower({ name }: Need, node: TreeNode): boolean {
    const known = termsAlong(this.#tree, node);
    return [...subjectOf(name), ...purposeOf(name)].some((term) => !known.has(term));
  }

  #isNamesake(node: TreeNode, need: Need): boolean {
    if (!need.name || this.#isOption(node)) return false;
    if (plainName(node.name) === plainName(need.name)) return true;
    const isWhole = subjectOf(node.name).every((term) => termsOf(need.name).includes(term));
    return isWhole && isOneSubject(need.name, node.name) && !this.#isNarrower(need, node);
  }

  /** An item without children. A phase stays a phase. */
  #isRow(node: TreeNode): boolean {
    const isPhase = node.parent === this.#tree.rootId && !priceOf(node);
    return node.parent !== null && node.children.length === 0 && !isPhase;
  }

  /** The row that the research was about: the place itself, or a child of the need's name. */
  #rowFor(need: Need, place: TreeNode | null, alike: readonly TreeNode[]): TreeNode | undefined {
    if (!place || !need.name) return undefined;
    const isNamesake = (node: TreeNode): boolean => this.#isNamesake(node, need);
    const isEmpty = place.parent !== null && place.children.length === 0;
    if (this.#isRow(place) ? isAbout(place, need) : isEmpty && isNamesake(place)) return place;
    return alike.find((node) => node.parent === place.id && isNamesake(node));
  }

  /** The groups that the place is in, and those among its children. */
  #groupsAround(place: TreeNode | null): TreeNode[] {
    if (!place) return [];
    const children = place.children.slice(-MOST_COMPARED).flatMap((id) => this.#tree.get(id) ?? []);
    return [...pathTo(this.#tree, place.id), ...children].filter((node) => node.alternatives);
  }

  /** By group: for each option that it has already, whether that is surely the same offer. */
  *#sharedOptions({ options }: Need): Steps<Map<TreeNode, boolean[]>> {
    const shares = new Map<TreeNode, boolean[]>();
    for (const option of options.slice(0, MOST_COMPARED)) {
      if (isGeneric(profileOf(option))) continue;
      const ids = [
        ...this.#index.names.near(option.name, 1),
        ...this.#index.citing(option.sources),
      ];
      const counted = new Set<TreeNode>();
      for (const node of [...new Set(ids)].flatMap((id) => this.#tree.get(id) ?? [])) {
        const group = this.#tree.get(node.parent ?? '');
        if (!group?.alternatives || counted.has(group) || !this.#isSame(option, node)) continue;
        counted.add(group);
        addTo(shares, group, isSameOffer(option, node));
      }
      yield;
    }
    return new Map([...shares].sort((a, b) => b[1].length - a[1].length));
  }

  #isSame(option: Suggestion, node: TreeNode): boolean {
    const comparer = this.#comparer;
    return comparer.score(option, node) >= SAME || comparer.wasRenamed(option, node) === 'surely';
  }

  #isFor(group: TreeNode, need: Need, shared: readonly boolean[]): boolean {
    const sure = shared.filter(Boolean).length;
    // Findings that nobody called options are taken for them only when most are there already.
    if (!need.name) return sure > 0 && shared.length * 2 >= need.options.length;
    // "Options" is about the row that holds it.
    const owner = subjectOf(group.name).length > 0 ? group : this.#tree.get(group.parent ?? '');
    if (!owner) return false;
    const isOwnKind = ['none', 'word'].includes(relationOf(need.name, owner.name));
    // One model may serve as a bread oven and as a pizza oven.
    if (sure > 0 && (isOwnKind || sure === need.options.length)) return true;
    if (areRivals(profileOf(need), profileOf(owner))) return false;
    if (owner !== group && owner.id === need.subject) return true;
    if (plainName(need.name) === plainName(owner.name)) return true;
    return isOneSubject(need.name, owner.name) && !this.#isNarrower(need, owner);
  }

  /** Whether a group outside the place may take the options. Two kitchens each need an oven. */
  #isInReach(
    group: TreeNode,
    { place, isBinding, fallbackId }: Whereabouts,
    row: TreeNode | undefined,
    sharesOptions: boolean,
  ): boolean {
    if (!place || isWithin(this.#tree, place.id, group.id)) return !isBinding;
    if (isBinding) return false;
    const isClose = group.parent === fallbackId || group.parent === place.parent;
    if (row) return isClose && !differInKind(row, group);
    const above = (node: TreeNode): TreeNode[] => pathTo(this.#tree, node.id).slice(1, 4);
    const hasRival = above(group).some((ours) =>
      above(place).some((theirs) => ours !== theirs && areTwins(ours, theirs, ours !== group)),
    );
    return !hasRival && (sharesOptions || isClose);
  }
}

/** The likeliest, or else the fallback, with any others of its name. */
function offering(nodes: readonly TreeNode[], fallback?: TreeNode): Kinship<TreeNode> {
  const [possibly = fallback, ...rest] = new Set(nodes);
  const others = rest.filter(({ name }) => isOneSubject(name, possibly?.name ?? ''));
  return { possibly, ...(others.length > 0 && { others: others.slice(0, MOST_OFFERED - 1) }) };
}

/** "Kitchen A" and "Kitchen B", or "Shop Leeds" beside "Shop York". */
function areTwins(a: TreeNode, b: TreeNode, areBranches: boolean): boolean {
  const sharesWord = termsOf(a.name).some((term) => termsOf(b.name).includes(term));
  return (
    (areBranches && a.parent === b.parent && sharesWord) || areRivals(profileOf(a), profileOf(b))
  );
}

/** "Oven for the bakery" and "Oven for the cafe". */
function differInPurpose(a: string, b: string): boolean {
  const [first, second] = [a, b].map((name) => /\sfor\s(.+)/i.exec(name)?.[1]);
  return Boolean(first && second) && !isOneSubject(first ?? '', second ?? '');
}

/** Two rows that the user keeps apart: "Oven 1" and "Oven 2", "Office laptop" and "Site laptop". */
function differInKind(row: TreeNode, group: TreeNode): boolean {
  return (
    areRivals(profileOf(row), profileOf(group)) ||
    differInPurpose(row.name, group.name) ||
    relationOf(row.name, group.name) === 'akin'
  );
}

/** One model, or one firm's like price. A firm alone may bid for several needs. */
function isSameOffer(option: Suggestion, node: TreeNode): boolean {
  if (/\d/.test(option.name) && isProperName(profileOf(option))) return true;
  const likeness = priceLikeness(option, node);
  if (likeness === 1) return true;
  return sharesPage(option, node) && (likeness ?? 1) >= LIKE_PRICE;
}

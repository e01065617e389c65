import { getOwn } from '../common/records';
import type { Steps } from '../common/steps';
import { fieldOf, type NodeId, type TreeNode } from '../tree/node';
import { nodeAt, type TreeReader } from '../tree/tree';
import { pathTo } from '../tree/walk';
import { canHoldOptions, isBelowPhases, type Landing } from './destination';
import { NameIndex } from './match/name-index';
import { hasModelCode, isGeneric, plainName, profileOf, rememberProfiles } from './match/profile';
import { areRivals, POSSIBLY, SAME, similarity } from './match/similarity';
import type { Choices, Suggestion } from './proposal';

/** A suggestion, and what it turned out to be the same as. */
export interface Placement {
  readonly suggestion: Suggestion;
  readonly depth: number;
  readonly parent: Placement | undefined;
  match?: TreeNode;
  /** An earlier new suggestion. */
  repeats?: Placement;
  possibly?: TreeNode;
}

/** What a suggestion's siblings hang from: a node, a new suggestion, or a group yet to be made. */
type Holder = NodeId | Placement | null;

/** Up to this many siblings are all compared, so that none depends on the index to be found. */
const FEW_SIBLINGS = 12;
/** A phase holds many things, so a finding from elsewhere must all but equal it to merge. */
const SAME_AS_PHASE = 0.9;

const vendorOf = ({ fields = {} }: Pick<Suggestion, 'fields'>): string =>
  plainName(String(fieldOf({ fields }, 'vendor') ?? ''));

function vendorsDiffer(a: Pick<Suggestion, 'fields'>, b: Pick<Suggestion, 'fields'>): boolean {
  const [first, second] = [vendorOf(a), vendorOf(b)];
  if (!first || !second) return false;
  return similarity(profileOf({ name: first }), profileOf({ name: second })) < POSSIBLY;
}

const isTopLevel = ({ parent }: Placement): boolean => !parent || !!parent.suggestion.heading;
const goesByName = ({ heading, statement }: Suggestion): boolean => !!(heading || statement);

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
  readonly #names: NameIndex<NodeId>;
  readonly #sameAs: Choices['sameAs'];
  readonly #top: NodeId | null;
  /** The destination and the nodes above it. */
  readonly #above: ReadonlySet<NodeId>;
  readonly #batch = new NameIndex<Placement>();
  readonly #claims = new Map<NodeId, Suggestion>();
  readonly #namesakes = new Map<NodeId, Map<string, TreeNode[]>>();
  readonly #profile = rememberProfiles();
  #lookUps = 0;

  constructor(tree: TreeReader, names: NameIndex<NodeId>, landing: Landing, choices: Choices) {
    this.#tree = tree;
    this.#names = names;
    this.#sameAs = choices.sameAs;
    this.#top = (landing.group ?? landing.destination).id;
    const path = pathTo(tree, this.#top ?? landing.destination.id ?? tree.rootId);
    this.#above = new Set(path.map(({ id }) => id));
  }

  *placeAll(suggestions: readonly Suggestion[]): Steps<Placement[]> {
    const placed = yield* inOutlineOrder(suggestions);
    this.#lookUps = placed.length;
    for (const next of placed) {
      const { suggestion } = next;
      yield* this.#place(next);
      if (next.match) this.#claims.set(next.match.id, suggestion);
      else if (!next.repeats && !suggestion.distinct) this.#batch.set(next, suggestion.name);
      yield;
    }
    return placed;
  }

  *#place(placement: Placement): Steps<void> {
    const { suggestion } = placement;
    const settled = getOwn(this.#sameAs, suggestion.key);
    if (settled === null) return;
    for (const id of [settled, suggestion.target]) {
      if (id !== undefined) placement.match ??= this.#tree.get(id);
    }
    if (placement.match || suggestion.target !== undefined) return;
    const holder = this.#holderOf(placement);
    if (typeof holder === 'string') placement.match = yield* this.#namesake(suggestion, holder);
    if (!placement.match && !goesByName(suggestion)) this.#searchTree(placement, holder);
    if (!placement.match && !suggestion.distinct) this.#searchBatch(placement, holder);
  }

  #holderOf({ parent }: Placement): Holder {
    return parent ? (parent.match?.id ?? parent.repeats ?? parent) : this.#top;
  }

  /** A sibling of the very same name, whatever its description says. */
  *#namesake(suggestion: Suggestion, parent: NodeId): Steps<TreeNode | undefined> {
    const byName = this.#namesakes.get(parent) ?? (yield* this.#childrenByName(parent));
    const nodes = byName.get(plainName(suggestion.name)) ?? [];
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
      const nodes = byName.get(plainName(child.name)) ?? [];
      byName.set(plainName(child.name), nodes);
      nodes.push(child);
      yield;
    }
    this.#namesakes.set(parent, byName);
    return byName;
  }

  #searchTree(placement: Placement, holder: Holder): void {
    const { suggestion } = placement;
    const profile = this.#profile(suggestion);
    let best = 0;
    let nearest = 0;
    for (const id of this.#candidates(suggestion, holder)) {
      const node = this.#tree.get(id);
      if (!node || node.parent === null) continue;
      const isSibling = node.parent === holder;
      if (!isSibling && isGeneric(profile)) continue;
      const score = similarity(profile, this.#profile(node));
      const fits = score >= SAME && (isSibling || this.#fitsElsewhere(placement, node, score));
      if (fits && score > best && this.#isFree(suggestion, node)) {
        best = score;
        placement.match = node;
      } else if (score >= POSSIBLY && score > nearest) {
        nearest = score;
        placement.possibly = node;
      }
    }
    if (placement.match) placement.possibly = undefined;
  }

  /** Siblings come first, and so win a tie. */
  #candidates({ name }: Suggestion, holder: Holder): Set<NodeId> {
    const siblings = (typeof holder === 'string' && this.#tree.get(holder)?.children) || [];
    const few = siblings.length <= FEW_SIBLINGS ? siblings : [];
    return new Set([...few, ...this.#names.near(name, this.#lookUps)]);
  }

  /** Whether a like-named node under another parent is the same thing. */
  #fitsElsewhere(placement: Placement, node: TreeNode, score: number): boolean {
    const { suggestion, parent } = placement;
    const isSameName = plainName(node.name) === plainName(suggestion.name);
    const isPhase = node.parent === this.#tree.rootId;
    if (this.#above.has(node.id)) return isSameName && !isPhase && !parent;
    if (node.id === parent?.match?.id) return false;
    if (isPhase && node.children.length > 0 && score < SAME_AS_PHASE) return false;
    if (!parent || isTopLevel(placement)) return true;
    const owner = nodeAt(this.#tree, node.parent ?? node.id);
    if (areRivals(this.#profile(parent.suggestion), this.#profile(owner))) return false;
    return !isBelowPhases(this.#tree, owner.id) || hasModelCode(this.#profile(suggestion));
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
      if (other === placement.parent || other.suggestion.heading !== suggestion.heading)
        return false;
      if (this.#holderOf(other) === holder) return true;
      return roams && isTopLevel(placement) && isTopLevel(other);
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
    if (vendorsDiffer(a, b)) return 0;
    if (plainName(a.name) === plainName(b.name)) return 1;
    return goesByName(a) ? 0 : similarity(this.#profile(a), this.#profile(b));
  }
}

import type { NodeId } from '../../tree/node';
import type { TreeReader } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import { isBelowPhases, type Landing } from '../destination';
import { isNoOption, outsideGroups } from '../roles';
import { isTopLevel, type Placement } from './placement';

/** What a suggestion's siblings hang from: a node, a new suggestion, or a group yet to be made. */
export type Holder = NodeId | Placement | null;

/** Where a suggestion would stand in the plan, once those above it are placed. */
export class Surroundings {
  /** The destination and the nodes above it. */
  readonly above: ReadonlySet<NodeId>;
  readonly #tree: TreeReader;
  readonly #landing: Landing;
  readonly #top: NodeId | null;
  readonly #isUnderItem: boolean;

  constructor(tree: TreeReader, landing: Landing) {
    const { destination, asAlternatives, group } = landing;
    this.#tree = tree;
    this.#landing = landing;
    this.#top = asAlternatives ? (group.match?.id ?? null) : destination.id;
    const path = pathTo(tree, this.#top ?? destination.id ?? tree.rootId);
    this.above = new Set(path.map(({ id }) => id));
    this.#isUnderItem = destination.id !== null && isBelowPhases(tree, destination.id);
  }

  isDestination(id: NodeId): boolean {
    return id === this.#landing.destination.id;
  }

  holderOf({ parent, suggestion }: Placement): Holder {
    if (!parent) return isNoOption(suggestion) ? this.#landing.beside : this.#top;
    if (!parent.match) return parent.repeats ?? parent;
    return isNoOption(suggestion) ? outsideGroups(this.#tree, parent.match.id) : parent.match.id;
  }

  /** The nearest suggestion above that is no mere heading, or else the topmost heading. */
  ownerOf({ parent }: Placement): Placement | undefined {
    let owner = parent;
    while (owner?.suggestion.heading && owner.parent) owner = owner.parent;
    return owner;
  }

  /** The branch within which a like name is enough. The root and the fallback phase hold anything. */
  branchOf(placement: Placement): NodeId | undefined {
    if (placement.suggestion.distinct) return undefined;
    const owner = this.ownerOf(placement);
    const top = isNoOption(placement.suggestion) ? this.#landing.beside : this.#top;
    const id = owner?.match?.id ?? (isTopLevel(placement) ? top : null);
    const isOpen = id === null || id === this.#tree.rootId || id === this.#landing.where.fallbackId;
    return isOpen ? undefined : id;
  }

  isOption({ parent, suggestion }: Placement): boolean {
    if (isNoOption(suggestion)) return false;
    return parent ? parent.suggestion.alternatives !== undefined : this.#landing.asAlternatives;
  }

  isPart(placement: Placement): boolean {
    return !this.isOption(placement) && (!isTopLevel(placement) || this.#isUnderItem);
  }
}

import { eachOf, type Steps } from '../../common/steps';
import type { Group, NodeId } from '../../tree/node';
import { projectOf, type Tree } from '../../tree/tree';
import type { Card } from './card';

type Cards = ReadonlyMap<NodeId, Card>;

/** From a predecessor to the card that waits for it. */
export interface Arrow {
  readonly from: Card;
  readonly to: Card;
}

/** Members of a group that stand one below the other, and so share an outline and a label. */
export interface GroupRun {
  readonly group: Group;
  /** The group's place among the project's, which gives its colour when it has none. */
  readonly index: number;
  readonly first: Card;
  last: Card;
}

/** A node's own card, or the folded one that hides it. */
export function cardShowing(tree: Tree, cards: Cards, id: NodeId): Card | undefined {
  for (let node = tree.get(id); node; node = tree.get(node.parent ?? '')) {
    const card = cards.get(node.id);
    if (card) return node.id === id || card.isFolded ? card : undefined;
    if (node.parent === null) break;
  }
  return undefined;
}

export function* findArrows(tree: Tree, cards: Cards): Steps<Arrow[]> {
  const arrows = new Map<string, Arrow>();
  yield* eachOf(tree.nodes(), ({ id, dependencies }) => {
    const to = dependencies && cardShowing(tree, cards, id);
    if (!to) return;
    for (const { on } of dependencies) {
      const from = cardShowing(tree, cards, on);
      if (from && from !== to) arrows.set(`${from.id}\n${to.id}`, { from, to });
    }
  });
  return [...arrows.values()];
}

/** Only unpinned leaves are sure to have nothing between them. */
const isPlainLeaf = (card: Card): boolean => !card.node.pin && !card.children;

/** Also tells each card its groups, and which of their labels it must make room for. */
export function* findGroupRuns(tree: Tree, cards: Cards): Steps<GroupRun[]> {
  const groups = projectOf(tree).groups ?? [];
  const indexOf = new Map(groups.map((group, index) => [group, index]));
  const families = new Set<readonly Card[]>();
  for (const group of groups) {
    yield* eachOf(new Set(group.nodeIds), (id) => {
      const card = cards.get(id);
      if (!card) return;
      card.groups = [...card.groups, group];
      families.add(card.parent?.children ?? [card]);
    });
  }
  const runs: GroupRun[] = [];
  for (const siblings of families) {
    let open: GroupRun[] = [];
    yield* eachOf(siblings, (card) => {
      const continued = isPlainLeaf(card) ? open.filter(({ last }) => isPlainLeaf(last)) : [];
      open = card.groups.map((group) => {
        const run = continued.find((candidate) => candidate.group === group);
        if (run) return Object.assign(run, { last: card });
        const begun = { group, index: indexOf.get(group) ?? 0, first: card, last: card };
        card.labels = [...card.labels, group];
        runs.push(begun);
        return begun;
      });
    });
  }
  return runs;
}

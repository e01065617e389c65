import type { Project } from '../../app/project/project';
import type { VisibleRows } from '../../app/project/visible-rows';
import type { Box, Point } from '../../common/numbers';
import { eachOf, type Steps } from '../../common/steps';
import { isBlank } from '../../fields/values';
import { isDraft } from '../../tree/drafted';
import { fieldOf, type NodeId, type TreeNode } from '../../tree/node';
import { patternFor } from '../../tree/patterns';
import { riskAround } from '../../tree/risk';
import { nodeAt, projectOf } from '../../tree/tree';
import { boundsOf, Card } from './card';
import { type Cluster, findClusters } from './clusters';
import type { Suggested } from './ghosts';
import { layOut } from './layout';
import { type Arrow, cardShowing, findArrows, findGroupRuns, type GroupRun } from './links';

/** Everything on the canvas, in its place. */
export interface Scene {
  readonly top: Card;
  /** Parents before their children. */
  readonly cards: readonly Card[];
  readonly clusters: readonly Cluster[];
  readonly byId: ReadonlyMap<NodeId, Card>;
  readonly arrows: readonly Arrow[];
  readonly runs: readonly GroupRun[];
  /** The ghosts, and the cards that suggestions would change. */
  readonly suggested: readonly Card[];
  readonly hasPins: boolean;
  readonly bounds: Box;
}

/** Only the view knows its fonts. */
type NameLines = (card: Card) => 1 | 2;

/** Whether a card needs a line under its name. It is asked of every node, so it formats nothing. */
function factsTest(project: Project): (card: Card) => boolean {
  const { totalField, mainField = totalField } = patternFor(projectOf(project.tree).pattern);
  const totals = project.totals();
  const hasTotal = (node: TreeNode): boolean =>
    (node.children.length > 0 || !totals.isPlain(node)) && totals.of(node.id).length > 0;
  return ({ node, parent, ghost, hasSuggestion }) =>
    ghost !== null ||
    hasSuggestion ||
    (totals.risks.size > 0 && riskAround(project.tree, node.id) !== undefined) ||
    isDraft(node) ||
    node.sources.length > 0 ||
    node.alternatives !== undefined ||
    parent?.node.alternatives !== undefined ||
    !isBlank(fieldOf(node, totalField)) ||
    !isBlank(fieldOf(node, mainField)) ||
    hasTotal(node);
}

/** Level by level, since a map's iteration goes on into what is added to it. */
function* addShownNodes(project: Project, rows: VisibleRows, byId: Map<NodeId, Card>): Steps {
  for (const card of byId.values()) {
    if (card.node.children.length === 0) continue;
    const children = rows.childrenOf(card.id);
    card.isFolded = card.depth > 0 && project.folded.peek().has(card.id);
    yield* eachOf(children, (id) => byId.set(id, new Card(nodeAt(project.tree, id), card)));
    yield;
  }
}

function addSuggested(project: Project, suggested: Suggested, byId: Map<NodeId, Card>): Card[] {
  const marked = new Set<Card>();
  const mark = (id: NodeId): void => {
    const card = cardShowing(project.tree, byId, id);
    if (!card) return;
    card.hasSuggestion = true;
    marked.add(card);
  };
  for (const ghost of suggested.ghosts) {
    const parentId = ghost.node.parent ?? '';
    const parent = byId.get(parentId);
    if (!parent) {
      mark(parentId);
      continue;
    }
    const card = new Card(ghost.node, parent);
    card.ghost = ghost;
    byId.set(card.id, card);
    marked.add(card);
  }
  for (const id of suggested.updated) mark(id);
  return [...marked];
}

/** The plan must not change between its steps: start again when it does. */
export function* buildScene(
  project: Project,
  suggestions: Suggested | null,
  nameLines: NameLines,
  origin: Point,
): Steps<Scene> {
  const rows = project.rows.peek();
  const top = new Card(nodeAt(project.tree, rows.top), null);
  const byId = new Map([[top.id, top]]);
  yield* addShownNodes(project, rows, byId);
  const suggested = suggestions ? addSuggested(project, suggestions, byId) : [];
  const cards = [...byId.values()];
  const hasFacts = factsTest(project);
  let hasPins = false;
  // From the leaves up, so that each total is a short sum.
  yield* eachOf(cards.toReversed(), (card) => {
    card.nameLines = nameLines(card);
    card.hasFacts = hasFacts(card);
    hasPins ||= card.node.pin !== undefined;
  });
  const runs = yield* findGroupRuns(project.tree, byId);
  const arrows = yield* findArrows(project.tree, byId);
  yield* layOut(cards, origin);
  const clusters = yield* findClusters(cards);
  const bounds = boundsOf(clusters);
  return { top, cards, clusters, byId, arrows, runs, suggested, hasPins, bounds };
}

/**
 * How far the cards on screen have moved down in a new layout, for the camera to follow them.
 * A card that was just folded or unfolded decides; otherwise most of them do.
 */
export function driftOf(onScreen: readonly Card[], next: Scene): number {
  const votes = new Map<number, number>();
  let winner = 0;
  let most = 0;
  for (const before of onScreen) {
    const after = next.byId.get(before.id);
    if (!after || after.anchor !== before.anchor || after.x !== before.x) continue;
    const drift = after.y - before.y;
    if (after.isFolded !== before.isFolded) return drift;
    const count = (votes.get(drift) ?? 0) + 1;
    votes.set(drift, count);
    if (count > most) [winner, most] = [drift, count];
  }
  return winner;
}

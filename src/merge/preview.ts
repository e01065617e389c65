import { getOwn } from '../common/records';
import { runSliced, type Steps } from '../common/steps';
import { isBlank, sameValue } from '../fields/values';
import { evidenceOf, type NodeId, type Quotation, type TreeNode } from '../tree/node';
import { fieldsOf } from '../tree/patterns';
import { projectOf, type Tree } from '../tree/tree';
import { askedDestination, type Landing, landingFor, withOptionsApart } from './destination';
import {
  type Content,
  type Difference,
  differences,
  labelsOf,
  merged,
  NO_CONTENT,
} from './merge-rule';
import { type Placement, Placer } from './placement';
import type { Preview, PreviewRow, ValueChange } from './preview-types';
import type { Choices, Proposal, Suggestion } from './proposal';
import { indexOf, type TreeIndex } from './tree-index';

type Ticks = Choices['ticks'];

/** Ticks do not move a suggestion, so its placement is kept while only they change. */
const lastPlaced = new WeakMap<
  Proposal,
  { index: WeakRef<TreeIndex>; conditions: string; placements: Placement[] }
>();

function* place(
  tree: Tree,
  index: TreeIndex,
  proposal: Proposal,
  landing: Landing,
  choices: Choices,
): Steps<Placement[]> {
  const conditions = JSON.stringify([index.version, landing, choices.sameAs]);
  const last = lastPlaced.get(proposal);
  if (last?.index.deref() === index && last.conditions === conditions) return last.placements;
  const placer = new Placer(tree, index.names, landing, choices);
  const placements = yield* placer.placeAll(
    proposal.suggestions.map((suggestion) => withOptionsApart(tree, suggestion)),
  );
  lastPlaced.set(proposal, { index: new WeakRef(index), conditions, placements });
  return placements;
}

function wasEdited({ seen }: Suggestion, { field, before }: Difference): boolean {
  const earlier = getOwn(seen, field);
  if (earlier === undefined) return false;
  return earlier === null || isBlank(earlier) ? before !== undefined : !sameValue(earlier, before);
}

/** Turns placements into rows, each held against what the ticked rows above it leave behind. */
class RowMaker {
  readonly #labels: ReadonlyMap<string, string>;
  readonly #ticks: Ticks;
  readonly #renewsResearch: boolean;
  readonly #top: PreviewRow['parent'];
  readonly #projected = new Map<NodeId | Placement, Content>();
  /** Where each row's children land. */
  readonly #homes = new Map<Placement, PreviewRow['parent']>();
  readonly #outsideGroup: PreviewRow['parent'];

  constructor(tree: Tree, proposal: Proposal, landing: Landing, ticks: Ticks) {
    this.#labels = labelsOf([...(proposal.columns ?? []), ...fieldsOf(projectOf(tree))]);
    this.#ticks = ticks;
    this.#renewsResearch = proposal.renewsResearch ?? false;
    const at = (id: NodeId | null): PreviewRow['parent'] => (id === null ? undefined : { id });
    this.#top = at((landing.group ?? landing.destination).id);
    this.#outsideGroup = at(landing.destination.id);
  }

  rowFor(placement: Placement): PreviewRow {
    const { suggestion, depth, match, possibly } = placement;
    const first = placement.repeats ?? placement;
    const subject = match?.id ?? first;
    const existing = this.#projected.get(subject) ?? match;
    const content = existing ?? NO_CONTENT;
    const changes = differences(content, suggestion).map((one) =>
      this.#change(suggestion, one, match),
    );
    const accepted = changes.filter((change) => change.ticked);
    const after = merged(content, suggestion, accepted);
    const known = changes.length > 0 || after !== content ? 'update' : 'present';
    const status = existing ? known : 'new';
    const ticked = status !== 'present' && this.#isTicked(suggestion, changes);
    if (ticked) this.#projected.set(subject, after);
    const parent = placement.parent ? this.#homes.get(placement.parent) : this.#top;
    if (suggestion.children) this.#noteHome(placement, ticked || !!existing, parent);
    return {
      key: suggestion.key,
      suggestion,
      depth,
      status,
      ...(match && { match: { id: match.id, name: match.name } }),
      ...(existing &&
        !match && { repeats: { key: first.suggestion.key, name: first.suggestion.name } }),
      ...(possibly && { possibly: { id: possibly.id, name: possibly.name } }),
      ...(!existing && parent && { parent }),
      changes,
      ticked,
    };
  }

  /** The children of a row that is left out move up, unless they need it to stay alternatives. */
  #noteHome(placement: Placement, lands: boolean, parent: PreviewRow['parent']): void {
    const { match, suggestion } = placement;
    if (match) this.#homes.set(placement, { id: match.id });
    else if (lands || suggestion.alternatives) this.#homes.set(placement, { key: suggestion.key });
    else this.#homes.set(placement, placement.parent ? parent : this.#outsideGroup);
  }

  #isTicked({ key, doubt }: Suggestion, changes: readonly ValueChange[]): boolean {
    return (
      getOwn(this.#ticks, key) ??
      (!doubt || changes.some((change) => getOwn(this.#ticks, change.key)))
    );
  }

  #change(suggestion: Suggestion, difference: Difference, node?: TreeNode): ValueChange {
    const { field, overwrites } = difference;
    const key = `${suggestion.key}:${field}`;
    const { quote, marked, source, passage }: Partial<Quotation> =
      getOwn(suggestion.evidence, field) ?? getOwn(suggestion.uncited, field) ?? {};
    const doubt = getOwn(suggestion.fieldDoubts, field);
    const editedMeanwhile = wasEdited(suggestion, difference);
    const renews = this.#renewsResearch && !suggestion.doubt && node && evidenceOf(node, field);
    const isSafe =
      (!overwrites || Boolean(renews)) && !doubt && (!editedMeanwhile || field === 'notes');
    return {
      ...difference,
      key,
      label: this.#labels.get(field) ?? field,
      editedMeanwhile,
      ...(quote !== undefined && { quote, marked, source, passage }),
      ...(doubt && { doubt }),
      ticked: getOwn(this.#ticks, key) ?? isSafe,
    };
  }
}

function* hold(tree: Tree, index: TreeIndex, proposal: Proposal, choices: Choices): Steps<Preview> {
  const landing = landingFor(tree, proposal, choices);
  const placements = yield* place(tree, index, proposal, landing, choices);
  const maker = new RowMaker(tree, proposal, landing, choices.ticks);
  const asked = askedDestination(tree, proposal, choices);
  const isDestinationGone = asked !== null && !tree.get(asked);
  const childrenSeen = new Map<NodeId, readonly NodeId[]>();
  const rows: PreviewRow[] = [];
  let needsDestination = false;
  for (const placement of placements) {
    const row = maker.rowFor(placement);
    rows.push(row);
    const parent = row.parent && 'id' in row.parent ? tree.get(row.parent.id) : undefined;
    if (parent) childrenSeen.set(parent.id, parent.children);
    const isTargetGone = row.suggestion.target !== undefined && row.status === 'new';
    if (isTargetGone && choices.destination === undefined) needsDestination = true;
    if (isDestinationGone && row.depth === 0 && row.status === 'new') needsDestination = true;
    yield;
  }
  return { proposal, ...landing, needsDestination, childrenSeen, rows };
}

/** Holds a proposal against the tree as it is now. It writes nothing. */
export async function previewProposal(
  tree: Tree,
  proposal: Proposal,
  choices: Choices = {},
): Promise<Preview> {
  return runSliced(hold(tree, await indexOf(tree), proposal, choices));
}

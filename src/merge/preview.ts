import { getOwn } from '../common/records';
import { runSliced, type Steps } from '../common/steps';
import { taxRowOver, taxRowOverNew } from '../estimate/tax-rows';
import { costKeyOf } from '../estimate/totals';
import { isQuote } from '../evidence/quotes';
import { isMoney } from '../fields/money';
import { isBlank, sameValue } from '../fields/values';
import { evidenceOf, type NodeId, nameOf, type Quotation, type TreeNode } from '../tree/node';
import { fieldsOf, QUANTITY, TERM, UNIT_PRICE } from '../tree/patterns';
import { projectOf, type Tree } from '../tree/tree';
import { withAddOnsNamed } from './add-ons';
import { DoubleCounts, lumpSumDoubt } from './counted-twice';
import { askedDestination, type Landing, landingFor } from './destination';
import {
  CLEARED,
  type Content,
  type Difference,
  differences,
  labelsOf,
  landed,
  NO_CONTENT,
  withRenewedRate,
} from './merge-rule';
import { GroupFinder } from './needs';
import { trialOf } from './outcome';
import type { Placement } from './placing/placement';
import { Placer } from './placing/placer';
import type { Kinship, Place, Preview, PreviewRow, ValueChange } from './preview-types';
import { type Choices, type Proposal, type Suggestion, WITH_THE_PRICE } from './proposal';
import { canHaveRole, isNoOption, outsideGroups, takesRoles, withRoles } from './roles';
import { indexInSteps, type TreeIndex } from './tree-index';
import { type Priced, UnitPrices } from './unit-prices';

type Ticks = Choices['ticks'];

interface Placed {
  /** With its roles applied. */
  readonly cast: Proposal;
  readonly landing: Landing;
  readonly placements: readonly Placement[];
}

const MOST_PATH_STEPS = 4;

/** Ticks do not move a suggestion, so its placement is kept while only they change. */
const lastPlaced = new WeakMap<
  Proposal,
  { index: WeakRef<TreeIndex>; conditions: string; placed: Placed }
>();

function* place(tree: Tree, index: TreeIndex, proposal: Proposal, choices: Choices): Steps<Placed> {
  const conditions = JSON.stringify({ ...choices, ticks: undefined, version: index.version });
  const last = lastPlaced.get(proposal);
  if (last?.index.deref() === index && last.conditions === conditions) return last.placed;
  const groups = new GroupFinder(tree, index);
  const cast = withRoles(proposal, choices.roles);
  const landing = yield* landingFor(tree, groups, cast, choices);
  const placements = yield* new Placer(tree, index, groups, landing, choices).placeAll(
    withAddOnsNamed(cast, landing.item),
  );
  const placed = { cast, landing, placements };
  lastPlaced.set(proposal, { index: new WeakRef(index), conditions, placed });
  return placed;
}

function placeOf(tree: Tree, { id, name, parent }: TreeNode): Place {
  const steps: string[] = [];
  let above = tree.get(parent ?? '');
  for (; above?.parent && steps.length < MOST_PATH_STEPS; above = tree.get(above.parent)) {
    steps.unshift(nameOf(above));
  }
  return { id, name, path: [...(above?.parent ? ['…'] : []), ...steps].join(' › ') };
}

function kinshipOf(tree: Tree, { match, possibly, others, apart }: Kinship<TreeNode>): Kinship {
  if (match) return { match: placeOf(tree, match) };
  const namesakes = others && { others: others.map((node) => placeOf(tree, node)) };
  if (possibly) return { possibly: placeOf(tree, possibly), ...namesakes };
  return apart ? { apart: placeOf(tree, apart) } : {};
}

function wasEdited({ seen }: Suggestion, difference: Difference): boolean {
  const { field, value: before } = difference.rival ?? { ...difference, value: difference.before };
  const earlier = getOwn(seen, field);
  if (earlier === undefined) return false;
  return earlier === null || isBlank(earlier) ? before !== undefined : !sameValue(earlier, before);
}

/** A price keeps its tick, whichever field takes it. */
function tickKeyOf({ suggestion, pricing }: Priced, field: string): string {
  return `${suggestion.key}:${pricing?.field === field ? pricing.offeredAs : field}`;
}

/** Turns placements into rows, each held against what the ticked rows above it leave behind. */
class RowMaker {
  readonly #tree: Tree;
  readonly #labels: ReadonlyMap<string, string>;
  readonly #ticks: Ticks;
  readonly #renewsResearch: boolean;
  readonly #withPrice: readonly string[];
  readonly #takesRoles: boolean;
  readonly #asAlternatives: boolean;
  readonly #top: PreviewRow['parent'];
  readonly #projected = new Map<NodeId | Placement, Content>();
  /** Where each row's children land. */
  readonly #homes = new Map<Placement, PreviewRow['parent']>();
  /** Where the children of each row's options land, when those are left out. */
  readonly #beside = new Map<Placement | undefined, PreviewRow['parent']>();
  readonly #doubleCounts: DoubleCounts | undefined;
  readonly #unitPrices: UnitPrices | undefined;
  readonly #costKey: string;
  readonly #isResearched: boolean;
  /** The present branch in which the top rows would lie, be it within a new phase or group. */
  readonly #topBranch: NodeId;
  /** The same for each new row so far, by key. */
  readonly #branches = new Map<string, NodeId>();
  /** The rows so far whose price would not land, by key. */
  readonly #unpriced = new Set<string>();

  constructor(tree: Tree, proposal: Proposal, landing: Landing, ticks: Ticks) {
    const { destination, asAlternatives, group } = landing;
    this.#tree = tree;
    this.#labels = labelsOf([...(proposal.columns ?? []), ...fieldsOf(projectOf(tree))]);
    this.#ticks = ticks;
    this.#renewsResearch = proposal.renewsResearch ?? false;
    this.#withPrice = proposal.withPrice ?? [];
    this.#takesRoles = takesRoles(proposal);
    this.#asAlternatives = asAlternatives;
    const at = (id?: NodeId | null): PreviewRow['parent'] => (id ? { id } : undefined);
    this.#top = at(asAlternatives ? group.match?.id : destination.id);
    this.#beside.set(undefined, at(group.match?.parent ?? destination.id));
    this.#costKey = costKeyOf(projectOf(tree));
    this.#isResearched = Boolean(proposal.researched);
    this.#topBranch = tree.get(destination.id ?? '')?.id ?? tree.rootId;
    if (!proposal.researched) return;
    this.#doubleCounts = new DoubleCounts(tree, landing, (owner) => this.#projected.get(owner));
    this.#unitPrices = new UnitPrices(tree, proposal, landing, ticks);
  }

  rowFor(placement: Placement): PreviewRow {
    const { depth, match } = placement;
    const parent = this.#parentOf(placement);
    this.#branches.set(placement.suggestion.key, this.#branchOf(parent));
    const priced: Priced = this.#unitPrices?.priced(placement, parent) ?? placement;
    const suggestion = this.#afterItsPrices(priced.suggestion);
    const first = placement.repeats ?? placement;
    const subject = match?.id ?? first;
    const existing = this.#projected.get(subject) ?? match;
    const content = existing ?? NO_CONTENT;
    const offered = differences(content, suggestion, this.#costKey);
    const rowTick = getOwn(this.#ticks, suggestion.key);
    const isPicked = offered.some(({ field }) => getOwn(this.#ticks, tickKeyOf(priced, field)));
    // The node of a work that has been retracted must say so.
    const isDoubted =
      Boolean(suggestion.doubt) && !(suggestion.record && !suggestion.record.isGuess && match);
    // A doubted row that is there for one value's sake brings no others along.
    const isLifted = rowTick === undefined && isDoubted && isPicked;
    const changes = this.#asOneLine(
      this.#asOneOffer(
        placement,
        offered.map((one) => this.#change(placement, priced, one, isLifted)),
      ),
    );
    const accepted = changes.filter((change) => change.ticked);
    const renewsRate = withRenewedRate(projectOf(this.#tree), suggestion) !== undefined;
    const landsBare =
      !existing || renewsRate || landed(content, suggestion, changes.length, []) !== content;
    const known = changes.length > 0 || landsBare ? 'update' : 'present';
    const status = existing ? known : 'new';
    const isWanted = rowTick ?? (!isDoubted || isLifted);
    const ticked = isWanted && (landsBare || accepted.length > 0);
    if (ticked) this.#projected.set(subject, landed(content, suggestion, changes.length, accepted));
    if (
      changes.some((one) => this.#isPrice(one) && one.after !== CLEARED && !(ticked && one.ticked))
    )
      this.#unpriced.add(suggestion.key);
    if (suggestion.children) this.#noteHome(placement, ticked || !!existing, parent);
    return {
      key: suggestion.key,
      suggestion,
      offered: placement.suggestion,
      depth,
      status,
      ...(this.#takesRoles && canHaveRole(suggestion) && { role: this.#roleOf(placement) }),
      ...kinshipOf(this.#tree, placement),
      ...(existing &&
        !match && { repeats: { key: first.suggestion.key, name: first.suggestion.name } }),
      ...(!existing && parent && { parent }),
      changes,
      landsBare,
      ticked,
    };
  }

  #branchOf(parent: PreviewRow['parent']): NodeId {
    const id = parent && ('id' in parent ? parent.id : this.#branches.get(parent.key));
    return id && this.#tree.get(id) ? id : this.#topBranch;
  }

  #taxDoubt(
    { match, suggestion, repeats }: Placement,
    { field, after }: Difference,
  ): string | undefined {
    const isTaxed = isMoney(after) && after.tax === 'included';
    if (!this.#isResearched || !isTaxed || !this.#isPrice({ field })) return undefined;
    const { totals } = trialOf(this.#tree, this.#costKey);
    const branch = this.#branches.get((repeats?.suggestion ?? suggestion).key) ?? this.#topBranch;
    const by = match ? taxRowOver(totals, match.id) : taxRowOverNew(totals, branch);
    return by && `This price includes tax, and “${nameOf(by)}” in the plan would add it again.`;
  }

  #afterItsPrices(suggestion: Suggestion): Suggestion {
    if (!suggestion.goesWith || suggestion.doubt) return suggestion;
    const { keys, needs } = suggestion.goesWith;
    const left = keys.filter((key) => this.#unpriced.has(key)).length;
    if (left < (needs === 'all' ? 1 : keys.length)) return suggestion;
    const which = left > 1 ? 'prices of the quote that are' : 'a price of the quote that is';
    return { ...suggestion, doubt: `It goes with ${which} not ticked.` };
  }

  /** An offer's vendor and lead time come along once its price is ticked. */
  #asOneOffer(placement: Placement, changes: ValueChange[]): ValueChange[] {
    const price = changes.find((change) => this.#isPrice(change));
    if (!changes.some((change) => change.ticked && this.#isPrice(change)))
      return price && !price.isSafe ? changes.map((change) => this.#heldBack(change)) : changes;
    return changes.map((change) => {
      const { doubt, ...rest } = change;
      if (doubt !== WITH_THE_PRICE) return change;
      const isSafe =
        (!change.overwrites || this.#renews(placement, change)) && !change.editedMeanwhile;
      return { ...rest, isSafe, ticked: getOwn(this.#ticks, change.key) ?? isSafe };
    });
  }

  #heldBack(change: ValueChange): ValueChange {
    if (change.doubt || !this.#withPrice.includes(change.field)) return change;
    const ticked = getOwn(this.#ticks, change.key) ?? false;
    return { ...change, doubt: WITH_THE_PRICE, isSafe: false, ticked };
  }

  /** A quote's or a reading's quantity belongs to its price, and would change the row's meaning without it. */
  #asOneLine(changes: ValueChange[]): ValueChange[] {
    const ofReading = changes.find(({ pricing }) =>
      pricing?.choice?.readings?.some((one) => one.isChosen),
    );
    if (ofReading) {
      const { isSafe, ticked } = ofReading;
      return changes.map((one) =>
        [QUANTITY.key, TERM.key].includes(one.field) ? { ...one, isSafe, ticked } : one,
      );
    }
    if (changes.every((change) => change.isSafe || !this.#isPrice(change))) return changes;
    return changes.map((change) => {
      const {
        field,
        source,
        key,
        doubt = 'It goes with the price, which starts unticked.',
      } = change;
      if (field !== QUANTITY.key || !source || !isQuote(source)) return change;
      return { ...change, doubt, isSafe: false, ticked: getOwn(this.#ticks, key) ?? false };
    });
  }

  #isPrice({ field }: Pick<ValueChange, 'field'>): boolean {
    return field === this.#costKey || field === UNIT_PRICE.key;
  }

  /** Whether the value that it replaces is research's own, and not the user's or a quote's. */
  #renews({ match, suggestion }: Placement, { field, rival }: Difference): boolean {
    if (suggestion.record?.renews.includes(field)) return true;
    if (!this.#renewsResearch || suggestion.doubt || rival) return false;
    const present = match && evidenceOf(match, field);
    return Boolean(present && !isQuote(present.source));
  }

  /** One without a role is an option if that is how it lands. */
  #roleOf({ parent, suggestion }: Placement): PreviewRow['role'] {
    const isInGroup = parent ? parent.suggestion.alternatives : this.#asAlternatives;
    return suggestion.role ?? (isInGroup ? 'option' : null);
  }

  #parentOf({ parent, suggestion }: Placement): PreviewRow['parent'] {
    if (!isNoOption(suggestion)) return parent ? this.#homes.get(parent) : this.#top;
    const home = parent ? this.#homes.get(parent) : this.#beside.get(undefined);
    return home && 'id' in home ? { id: outsideGroups(this.#tree, home.id) } : home;
  }

  /** The children of a row that is left out move up, unless they need it to stay alternatives. */
  #noteHome(placement: Placement, lands: boolean, parent: PreviewRow['parent']): void {
    const { match, suggestion } = placement;
    const above = this.#beside.get(placement.parent);
    const own = match ? { id: match.id } : { key: suggestion.key };
    const home = lands || suggestion.alternatives ? own : above;
    this.#homes.set(placement, home);
    const besideGroup = match?.parent ? { id: match.parent } : parent;
    this.#beside.set(placement, suggestion.alternatives ? besideGroup : home);
  }

  #change(
    placement: Placement,
    priced: Priced,
    difference: Difference,
    isLifted: boolean,
  ): ValueChange {
    const { match } = placement;
    const { suggestion } = priced;
    const { field, overwrites, after } = difference;
    const key = tickKeyOf(priced, field);
    const pricing = priced.pricing?.field === field ? priced.pricing : undefined;
    const summed = pricing ? this.#costKey : field;
    const { quote, marked, source, passage, conditions }: Partial<Quotation> =
      getOwn(suggestion.evidence, field) ?? getOwn(suggestion.uncited, field) ?? {};
    const isNewAmount = isMoney(after) && !overwrites;
    const ofAmount =
      getOwn(suggestion.fieldDoubts, field) ??
      (isNewAmount ? this.#doubleCounts?.doubtOf(placement, summed, after) : undefined) ??
      (isNewAmount ? lumpSumDoubt(this.#tree, placement, field, this.#costKey) : undefined);
    const doubt = [ofAmount, this.#taxDoubt(placement, difference)].filter(Boolean).join(' ');
    const editedMeanwhile = wasEdited(suggestion, difference);

    const isBrokenDown = after === CLEARED && match?.children.length === 0;
    const isSafe =
      (!overwrites || this.#renews(placement, difference) || isBrokenDown) &&
      !doubt &&
      (!editedMeanwhile || field === 'notes');
    return {
      ...difference,
      key,
      label: this.#labels.get(field) ?? field,
      editedMeanwhile,
      ...(quote !== undefined && { quote, marked, source, passage }),
      ...(conditions && { conditions }),
      ...(doubt && { doubt }),
      ...(pricing && { pricing }),
      isSafe,
      ticked: getOwn(this.#ticks, key) ?? (isSafe && !isLifted),
    };
  }
}

/** Holds a proposal against the tree as it is now. It writes nothing. */
export function* previewInSteps(
  tree: Tree,
  proposal: Proposal,
  choices: Choices = {},
): Steps<Preview> {
  const index = yield* indexInSteps(tree);
  const { cast, landing, placements } = yield* place(tree, index, proposal, choices);
  const hasResearchedPrices =
    proposal.researched &&
    placements.some(({ suggestion }) => Object.values(suggestion.fields ?? {}).some(isMoney));
  // The totals know the plan's tax rows.
  if (hasResearchedPrices) yield* trialOf(tree, costKeyOf(projectOf(tree))).warmUp();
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
  const { destination, asAlternatives, group, groupName } = landing;
  const holder = { id: group.match?.id ?? null, name: group.match?.name ?? groupName };
  const home = tree.get(destination.id ?? '');
  if (home) childrenSeen.set(home.id, home.children);
  return {
    proposal,
    destination,
    hasOptions: cast.options !== undefined,
    asAlternatives,
    ...(asAlternatives && { group: { ...holder, ...kinshipOf(tree, group) } }),
    needsDestination,
    childrenSeen,
    rows,
  };
}

export function previewProposal(
  tree: Tree,
  proposal: Proposal,
  choices: Choices = {},
): Promise<Preview> {
  return runSliced(previewInSteps(tree, proposal, choices));
}

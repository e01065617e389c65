import { sumOf } from '../common/numbers';
import type { Steps } from '../common/steps';
import { isMoney, type Money } from '../fields/money';
import { tidy } from '../text/arithmetic';
import { ChildCache } from '../tree/child-cache';
import { fieldOf, NO_FIELDS, type NodeId, type ProjectInfo, type TreeNode } from '../tree/node';
import type { Patch } from '../tree/patch';
import {
  isLineField,
  LIKELIHOOD,
  LINE_FIELDS,
  PERCENT,
  patternFor,
  UNIT_PRICE,
} from '../tree/patterns';
import { isRisk, riskAround } from '../tree/risk';
import { nodeAt, projectOf, type Tree, type TreeReader } from '../tree/tree';
import { pathTo } from '../tree/walk';
import { amountOf, type Line, lineOf } from './line';
import { candidatesOf, worstExposure } from './options';
import { apart, NOTHING, type Own, ownAmount, tallyAsRisk } from './own-amount';
import {
  added,
  addedExposure,
  type Base,
  basesOf,
  Condenser,
  type Exposure,
  type Part,
  type Tally,
} from './parts';
import { Percentages } from './percentages';
import { exchangeOf } from './rates';
import { countedLine, NO_TOTAL, range, scaled, sum, type Total, totalOfMoney } from './total';

interface Branch extends Tally {
  readonly own: Own;
  /** What it adds to the branch above, where that is not its own tally. */
  readonly asRisk?: Tally;
}

interface Layout {
  readonly parts: readonly Part[];
  /** For each percentage of the rows above, the parts since the last such row, and that row. */
  bases?: Map<NodeId, Base>;
}

const LINE_KEYS = new Set(LINE_FIELDS.map(({ key }) => key));

export const costKeyOf = ({ pattern }: Pick<ProjectInfo, 'pattern'>): string =>
  patternFor(pattern).totalField;

/** Whether it is the cost that adds up, or something that this is worked out from. */
export const isOfLine = (field: { key: string }, info: Pick<ProjectInfo, 'pattern'>): boolean =>
  isLineField(field) || field.key === costKeyOf(info);

/**
 * Totals of one money field, kept until a patch touches them. Quantities, unit prices and
 * percentages go into the pattern's own total, and no other.
 * A branch is its own amount plus its children's. On a branch of alternatives the own amount is
 * an estimate, which the chosen option, or the range of the priced ones, replaces.
 * A risk has the total that it would come to, and adds none of it to the branches above.
 */
export class Totals {
  readonly #tree: TreeReader & Pick<Tree, 'nodes'>;
  readonly field: string;
  readonly #known = new Map<NodeId, Branch>();
  /** Every branch that has, or once had, an amount or a risk beneath it. The others need no visit. */
  readonly #priced = new Set<NodeId>();
  readonly #condenser = new Condenser();
  readonly #risks = new Set<NodeId>();
  readonly #used = new Set<string>();
  /** Only until the next change. */
  readonly #layouts = new Map<NodeId, Layout>();
  /** Until the next change, since whatever shows or writes a row asks about it many times. */
  #lastPriced: { readonly node: TreeNode; readonly own: Own } | undefined;
  #children!: ChildCache<Part>;
  #percentages!: Percentages;
  #project!: ProjectInfo;
  #exchange!: ReadonlyMap<string, number>;
  #hasLines = false;

  constructor(tree: TreeReader & Pick<Tree, 'nodes'>, field: string = costKeyOf(projectOf(tree))) {
    this.#tree = tree;
    this.field = field;
    this.#reprice();
    this.#index();
  }

  get tree(): TreeReader {
    return this.#tree;
  }

  get currency(): string {
    return this.#project.currency;
  }

  of(id: NodeId): Total {
    return this.#tallyOf(id).total;
  }

  /** How many rows of a branch have an amount that cannot count yet. `rowsLeftOut` names them. */
  leftOut(id: NodeId): number {
    return this.#tallyOf(id).leftOut;
  }

  /** The risks beneath a row, if it has any. Of an open choice, the option with the most at risk. */
  exposureOf(id: NodeId): Exposure | undefined {
    const { exposure } = this.#tallyOf(id);
    return exposure && { ...exposure, expected: tidy(exposure.expected) };
  }

  /** Every row with a Likelihood, in no order. */
  get risks(): ReadonlySet<NodeId> {
    return this.#risks;
  }

  ownOf(node: TreeNode): Own {
    if (!this.#isPercentage(node)) return this.#priceOf(node);
    return (this.#known.get(node.id) ?? this.#branchAt(node.id)).own;
  }

  /** Whether any row has, or has had, a value in this line field, or a Likelihood. */
  uses(key: string): boolean {
    return this.#used.has(key);
  }

  /** True for most rows: they have no amount, or one figure in the project's currency. */
  isPlain({ fields }: TreeNode): boolean {
    const cost = fields[this.field];
    for (const { key } of LINE_FIELDS) if (fields[key] !== undefined) return false;
    return (
      !isMoney(cost) || (cost.currency === this.currency && !cost.per && cost.low === undefined)
    );
  }

  /** The percentage rows that may be of this row: those along its path, and those of picked branches. */
  percentagesAround(id: NodeId): NodeId[] {
    const along = pathTo(this.#tree, id).flatMap((node) => [...this.#percentages.under(node.id)]);
    return [...along, ...this.#percentages.picking];
  }

  /** The cost that a row's quantity or percentage gives it, for what cannot work it out. */
  computedCost(node: TreeNode): Money | undefined {
    const line = this.lineOf(node);
    if (line?.kind === 'product') return amountOf(line);
    const share = line?.kind === 'percent' ? this.ownOf(node).total : NO_TOTAL;
    const shown = countedLine(share, this.currency) ?? share[0];
    return shown && { amount: shown.max, currency: shown.currency };
  }

  lineOf(node: TreeNode): Line | undefined {
    if (this.#hasLines) return lineOf(this.#tree, node, this.field);
    const price = fieldOf(node, this.field);
    if (!isMoney(price)) return undefined;
    if (!price.per) return { kind: 'typed', price };
    return { kind: 'misfit', price, key: this.field, problem: `Its amount is per ${price.per}.` };
  }

  /** The options that replace a group's estimate: the chosen one, or all that compete. */
  optionsOf(group: TreeNode, estimate: Own = this.ownOf(group)): NodeId[] {
    const candidates = candidatesOf(group);
    const counts = (total: Total): boolean => countedLine(total, this.currency) !== undefined;
    const priced = candidates.filter((id) => !this.#risks.has(id) && this.of(id).length > 0);
    const counting = priced.filter((id) => counts(this.of(id)));
    if (counting.length > 0) return counting;
    const keepsEstimate = candidates === group.children && counts(estimate.total);
    return keepsEstimate ? [] : priced;
  }

  /** Whether a percentage names this branch. */
  isPicked(id: NodeId): boolean {
    const rows = [...this.#percentages.picking];
    return rows.some((row) => nodeAt(this.#tree, row).percentOf?.includes(id));
  }

  /** Those of a percentage's picked branches that its base adds up. */
  countedPicks(row: TreeNode): NodeId[] {
    return this.#percentages.pickedBy(row).filter((id) => !this.#isBeyond(row, id));
  }

  /** Why a row cannot be a percentage of these branches, if it cannot. */
  cycleIn(id: NodeId, picked: readonly NodeId[]): string | undefined {
    return this.#percentages.cycleIn(id, picked);
  }

  /** It may stay true after the last of them has gone. */
  hasAmountsUnder(id: NodeId): boolean {
    return this.#priced.has(id);
  }

  /** For a tree whose `nodes()` held some back: call with each of them before any total is read. */
  meet(node: TreeNode): void {
    this.#note(node);
  }

  /** Adds up what is not known, the deepest branches first, so that no step has much to do. */
  *prepare(): Steps {
    const branches = [this.#tree.rootId];
    for (const id of branches) {
      if (this.#known.has(id)) continue;
      for (const child of this.#tree.get(id)?.children ?? []) {
        if (this.#priced.has(child)) branches.push(child);
      }
      yield;
    }
    for (const id of branches.reverse()) {
      this.#tallyOf(id);
      yield;
    }
  }

  /** Call after each patch has been applied. */
  update(patch: Patch): void {
    this.#lastPriced = undefined;
    this.#children.update(patch);
    const project = projectOf(this.#tree);
    if (project !== this.#project) {
      const { currency, rates, pattern } = this.#project;
      if (currency !== project.currency || pattern !== project.pattern) this.#reprice();
      else if (rates !== project.rates) this.#followRates(project);
      if (pattern !== project.pattern) this.#index();
      this.#project = project;
    }
    if (!patch.changes.some(({ 0: a, 1: b }) => !a || !b || affectsTotals(a, b))) return;
    this.#layouts.clear();
    const stale: NodeId[] = [];
    for (const { 0: before, 1: after } of patch.changes) {
      if (before && after && !affectsTotals(before, after)) continue;
      if (before) this.#percentages.remove(before);
      if (before) this.#risks.delete(before.id);
      if (after) this.#note(after);
      else if (before) this.#drop(before.id);
      // What lies above a node that comes or goes is stale through its parent's new list.
      if (before && after) stale.push(after.id);
      if (after && (before?.alternatives || after.alternatives)) this.#addOptions(after, stale);
      if (!before || !after || before.children === after.children) continue;
      for (const row of this.#percentages.under(after.id)) stale.push(row);
    }
    // There are few, and what they depend on may be anywhere.
    for (const row of this.#percentages.picking) stale.push(row);
    this.#forget(stale);
  }

  #reprice(): void {
    this.#project = projectOf(this.#tree);
    this.#exchange = exchangeOf(this.#project);
    this.#hasLines = this.field === costKeyOf(this.#project);
    this.#children = new ChildCache(this.#tree, (child) => this.#partOf(child));
    this.#known.clear();
    this.#layouts.clear();
  }

  #followRates(project: ProjectInfo): void {
    this.#exchange = exchangeOf(project);
    this.#children.renew((part) => typeof part !== 'string' && part.isForeign === true);
    this.#known.clear();
    this.#layouts.clear();
  }

  #index(): void {
    this.#percentages = new Percentages(this.#tree);
    for (const node of this.#tree.nodes()) this.#note(node);
  }

  #note(node: TreeNode): void {
    const { fields } = node;
    if (fields === NO_FIELDS && this.#priced.size === 0) return;
    for (const key in fields) {
      if (LINE_KEYS.has(key) && fields[key] !== undefined) this.#used.add(key);
    }
    if (isRisk(node)) {
      this.#used.add(LIKELIHOOD.key);
      this.#risks.add(node.id);
    }
    const isPercentage = this.#isPercentage(node);
    if (isPercentage) this.#percentages.add(node);
    const hasAmount = isMoney(fields[this.field]) || isMoney(fields[UNIT_PRICE.key]);
    if (!isPercentage && !hasAmount && !isRisk(node) && !this.#priced.has(node.id)) return;
    let id = node.parent;
    for (; id !== null && !this.#priced.has(id); id = this.#tree.get(id)?.parent ?? null) {
      this.#priced.add(id);
    }
  }

  #drop(id: NodeId): void {
    this.#known.delete(id);
    this.#priced.delete(id);
    this.#condenser.forget(id);
  }

  /** Options take their group's quantity, as do theirs in turn. */
  #addOptions(group: TreeNode, ids: NodeId[]): void {
    this.#children.forget(group.id);
    const groups = [group];
    for (const { children } of groups) {
      for (const id of children) {
        ids.push(id);
        const option = nodeAt(this.#tree, id);
        if (option.alternatives) groups.push(option);
      }
    }
  }

  /** With all that was worked out from them. */
  #forget(ids: NodeId[]): void {
    const passed = new Set<NodeId>();
    for (let id = ids.pop(); id !== undefined; id = ids.pop()) {
      this.#known.delete(id);
      const parent = this.#tree.get(id)?.parent ?? null;
      if (parent === null || passed.has(parent)) continue;
      passed.add(parent);
      ids.push(parent);
      for (const row of this.#percentages.under(parent)) ids.push(row);
    }
  }

  #isPercentage({ fields }: TreeNode): boolean {
    return (
      this.#hasLines && typeof fields[PERCENT.key] === 'number' && !isMoney(fields[this.field])
    );
  }

  #isSettled(node: TreeNode): boolean {
    return node.children.length === 0 && !this.#isPercentage(node);
  }

  #partOf(node: TreeNode): Part {
    if (!this.#isSettled(node)) return node.id;
    const own = this.#priceOf(node);
    return tallyAsRisk(node, own, this.currency) ?? own;
  }

  #tallyOf(id: NodeId): Tally {
    const node = this.#tree.get(id);
    if (!node) return NOTHING;
    return this.#isSettled(node) ? this.#priceOf(node) : this.#branchAt(id);
  }

  #priceOf(node: TreeNode): Own {
    if (this.#lastPriced?.node !== node) {
      this.#lastPriced = { node, own: ownAmount(this.lineOf(node), this.#project, this.#exchange) };
    }
    return this.#lastPriced.own;
  }

  /** Works out whatever the branch needs first, without recursion. */
  #branchAt(start: NodeId): Branch {
    const pending = [start];
    for (let id = pending.at(-1); id !== undefined; id = pending.at(-1)) {
      if (this.#known.has(id)) {
        pending.pop();
        continue;
      }
      const node = nodeAt(this.#tree, id);
      const { parts } = this.#layoutOf(node);
      const base = this.#isPercentage(node) ? this.#baseOf(node) : undefined;
      const waiting = pending.length;
      for (const list of [parts, typeof base === 'object' ? base.parts : []]) {
        for (const part of list) {
          if (typeof part === 'string' && !this.#known.has(part)) pending.push(part);
        }
      }
      if (pending.length > waiting) continue;
      const own = base === undefined ? this.#priceOf(node) : this.#shareOf(node, base);
      const branch = node.alternatives ? this.#choose(node, own) : this.#add(own, parts);
      const asRisk = tallyAsRisk(node, branch, this.currency);
      this.#known.set(id, asRisk ? { ...branch, asRisk } : branch);
    }
    return this.#known.get(start) as Branch;
  }

  #layoutOf({ id, children, alternatives }: TreeNode): Layout {
    if (!this.#priced.has(id)) return { parts: [] };
    const layout = this.#layouts.get(id) ?? {
      // An option's amount depends on its group, which the cache does not follow.
      parts: alternatives
        ? children.map((child) => this.#partOf(nodeAt(this.#tree, child)))
        : this.#condenser.condense(id, this.#children.valuesOf(id, children)),
    };
    // Only a branch that waits for others, or has percentages, is asked about again.
    if (layout.parts.some((part) => typeof part === 'string')) this.#layouts.set(id, layout);
    return layout;
  }

  #tally(part: Part): Tally {
    if (typeof part !== 'string') return part;
    const branch = this.#known.get(part);
    return branch?.asRisk ?? branch ?? NOTHING;
  }

  #add(own: Own, parts: readonly Part[]): Branch {
    const { total, leftOut, exposure } = added(
      [own].concat(parts.map((part) => this.#tally(part))),
    );
    return { own, leftOut, exposure, total: total.length > 0 ? total : own.total };
  }

  #choose(group: TreeNode, own: Own): Branch {
    const options = this.optionsOf(group, own);
    const tallyOf = (id: NodeId): Tally => this.#tally(this.#partOf(nodeAt(this.#tree, id)));
    const rivals = candidatesOf(group)
      .filter((id) => !this.#risks.has(id))
      .map(tallyOf);
    const leftOut = sumOf(rivals, (rival) => rival.leftOut);
    // A risk among options is no option: it stands whichever is chosen.
    const beside = group.children.filter((id) => this.#risks.has(id)).map(tallyOf);
    const exposure = addedExposure([...beside, { ...NOTHING, exposure: worstExposure(rivals) }]);
    if (options.length === 0)
      return { own, total: own.total, leftOut: leftOut + own.leftOut, exposure };
    return { own, total: range(options.map((id) => this.of(id))), leftOut, exposure };
  }

  /** Whether a branch lies in a risk that the row does not. */
  #isBeyond(row: TreeNode, id: NodeId): boolean {
    const risk = this.#risks.size > 0 && riskAround(this.#tree, id);
    return Boolean(risk) && !pathTo(this.#tree, row.id).some((above) => above === risk);
  }

  /** What a percentage row is of, or why it is of nothing. */
  #baseOf(row: TreeNode): Base | string {
    if (row.percentOf) {
      const picked = this.#percentages.pickedBy(row);
      if (picked.length === 0) return 'The rows that it is a percentage of are gone.';
      const parts = this.countedPicks(row).map((id) => this.#partOf(nodeAt(this.#tree, id)));
      return (
        this.cycleIn(row.id, picked) ?? this.#percentages.optionAmong(row, picked) ?? { parts }
      );
    }
    const parent = row.parent === null ? undefined : nodeAt(this.#tree, row.parent);
    if (!parent || parent.alternatives || parent.children[0] === row.id) {
      return 'It is a percentage with no rows above it. Pick the branches that it is of.';
    }
    const layout = this.#layoutOf(parent);
    layout.bases ??= basesOf(layout.parts, this.#percentages.under(parent.id));
    return layout.bases.get(row.id) ?? { parts: [] };
  }

  #shareOf(row: TreeNode, base: Base | string): Own {
    if (typeof base === 'string') return apart(base);
    const totals = base.parts.map((part) => this.#tally(part).total);
    const earlier = base.earlier === undefined ? undefined : this.#known.get(base.earlier);
    const oneOff = sum([earlier?.own.base ?? NO_TOTAL, ...totals]).filter(({ per }) => !per);
    const share = Number(row.fields[PERCENT.key]) / 100;
    const lines = oneOff.length > 0 ? oneOff : totalOfMoney({ amount: 0, currency: this.currency });
    return { total: lines.map((line) => scaled(line, share)), leftOut: 0, base: oneOff };
  }
}

function affectsTotals(before: TreeNode, after: TreeNode): boolean {
  return (
    before.fields !== after.fields ||
    before.parent !== after.parent ||
    before.children !== after.children ||
    before.alternatives !== after.alternatives ||
    before.percentOf !== after.percentOf
  );
}

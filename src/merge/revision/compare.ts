// All that a revised file would change in a plan. It writes nothing.
import { addOne } from '../../common/records';
import { eachOf, type Steps, someOf } from '../../common/steps';
import { unmoved } from '../../common/unmoved';
import { hasPercentage } from '../../estimate/percentages';
import { costKeyOf, isOfLine } from '../../estimate/totals';
import type { CalendarAdoption } from '../../tree/calendars';
import { type NodeId, newId, type TreeNode } from '../../tree/node';
import type { Exported } from '../../tree/prints';
import type { Calendar } from '../../tree/timing';
import { nodeAt, projectOf, rootOf, type Tree } from '../../tree/tree';
import { amountKeysOf, isAmount } from '../merge-rule';
import { onlySectionOf } from './anchor';
import { calendarsOfRevision } from './calendars';
import { Listing, picked } from './listing';
import { type Matching, matchExported, matchRows } from './match';
import { isFromFile, newOrigin, originOf } from './origin';
import { holdsName, type SameRows } from './pairing';
import { type Side, Sides } from './sides';
import { columnsInUse, type Edit, ValueComparer } from './values';

/** 'kept' is no change: the file lacks the row, and it stays all the same. */
export const CHANGE_KINDS = ['changed', 'added', 'moved', 'removed', 'kept'] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export interface RowChange {
  /** The same in each comparison of one file, so that a tick outlasts an edit to the plan. */
  readonly key: string;
  readonly kind: ChangeKind;
  /** The plan's row, or the row to be added, with the id that it will have. */
  readonly row: TreeNode;
  readonly inFile?: TreeNode;
  readonly edit?: Edit;
  /** The new codes of all renumbered rows are one change, so that they bury no other. */
  readonly codes?: readonly (readonly [NodeId, Edit])[];
  /** The new branch without which it has nowhere to go. */
  readonly needs?: RowChange;
  /** Of a move that only changes the order of siblings. */
  readonly isReordering?: boolean;
  /** Of a row that the file lacks: how many rows under it are not the file's, and so stay. */
  readonly holds?: number;
  /** It would lose what the user or research wrote, so it starts unticked. */
  readonly losesWork?: boolean;
  /** It lies outside the only section that the file has, so its removal starts unticked. */
  readonly isBeyondFile?: boolean;
  /** Which has changed since the file was exported, where that is known. */
  readonly side?: Side;
}

export interface Revision extends Matching {
  readonly plan: Listing;
  readonly file: Listing;
  /** By kind, then in outline order. */
  readonly changes: readonly RowChange[];
  readonly byKind: Readonly<Record<ChangeKind, readonly RowChange[]>>;
  readonly unchanged: number;
  /** How many differences are the plan's own, made since the file was exported. */
  readonly laterEdits: number;
  /** The id that a row of the file has, or will have, in the plan. */
  readonly idInPlan: (id: NodeId | null) => NodeId | undefined;
  /** The file lacks more of its supposed rows than it has, so it may be another file. */
  readonly isStranger: boolean;
  /** For rows that no earlier file brought. */
  readonly newOrigin: string;
  /** The plan's calendars as the file would leave them. */
  readonly calendars: readonly Calendar[];
}

export interface CompareOptions {
  /** What the file has columns for, if it is a sheet. */
  readonly columns?: ReadonlySet<string> | undefined;
  readonly selected?: NodeId | undefined;
  /** The user says that the rows which do not record their origin came from this file. */
  readonly claimsUnmarked?: boolean;
  readonly sameRows?: SameRows | undefined;
  readonly exported?: Exported | undefined;
  /** Also lists what would undo the plan's own changes since the export. */
  readonly offersLaterEdits?: boolean;
  /** What the file would change in the project's settings. */
  readonly settings?: readonly Edit[];
}

const ROWS_PER_STEP = 512;

class Comparison {
  readonly changes: Record<ChangeKind, RowChange[]> = {
    changed: [],
    added: [],
    moved: [],
    removed: [],
    kept: [],
  };
  readonly newOrigin = newOrigin();
  readonly calendars: CalendarAdoption;
  readonly #plan: Listing;
  readonly #file: Listing;
  readonly #matching: Matching;
  readonly #columns: ReadonlySet<string>;
  readonly #values: ValueComparer;
  /** For new rows whose id in the file the plan has given to another. */
  readonly #freshIds = new Map<TreeNode, NodeId>();
  readonly #additions = new Map<NodeId | null, RowChange>();
  readonly #codes: [NodeId, Edit][] = [];
  readonly #linked = new Set<NodeId>();
  /** The plan's rows that have a change. */
  readonly touched = new Set<TreeNode>();
  laterEdits = 0;
  readonly #sides: Sides | undefined;

  constructor(plan: Listing, file: Listing, matching: Matching, columns: ReadonlySet<string>) {
    this.#plan = plan;
    this.#file = file;
    this.#matching = matching;
    this.#columns = columns;
    this.#sides = matching.exported && new Sides(plan, file, matching.exported);
    this.calendars = calendarsOfRevision(plan, file, matching, this.newOrigin);
    this.#values = new ValueComparer(plan, file, columns, {
      withPlanCalendar: (row) => this.calendars.adopted(row),
      idInPlan: (id) => this.idInPlan(id),
      rowsAbove: (row) => this.#rowsAbove(row),
      isInFile: (id) => {
        const row = plan.get(id);
        return row !== undefined && (matching.inFile.has(row) || this.#isRevised(row));
      },
    });
  }

  /** A new row keeps the id that it has in the file, by which the next revision finds it. */
  idInPlan(id: NodeId | null): NodeId | undefined {
    const row = this.#file.get(id ?? '');
    return row && (this.#matching.inPlan.get(row)?.id ?? this.#freshIds.get(row) ?? row.id);
  }

  *run({ claimsUnmarked = false, offersLaterEdits, settings = [] }: CompareOptions): Steps {
    const { inPlan, anchor } = this.#matching;
    yield* eachOf(this.#file.nodes(), (row) => {
      if (!inPlan.has(row) && this.#plan.get(row.id)) this.#freshIds.set(row, newId());
    });
    this.#compareRoots();
    for (const edit of settings) {
      this.#note({ kind: 'changed', row: rootOf(this.#plan), inFile: rootOf(this.#file), edit });
    }
    const reordered = yield* this.#reordered();
    for (const row of this.#file.rows) {
      const match = inPlan.get(row);
      if (match) this.#compare(match, row, reordered.has(match));
      else this.#add(row);
      yield;
    }
    if (this.#codes.length > 0) this.#note({ kind: 'changed', row: anchor, codes: this.#codes });
    yield* this.#findRemoved(claimsUnmarked);
    if (this.#sides && !offersLaterEdits) yield* this.#dropLaterEdits();
    for (const kind of ['changed', 'moved'] as const) {
      yield* eachOf(this.changes[kind], ({ row }) => this.touched.add(row));
    }
  }

  /** A branch that the plan has deleted is still offered, if the file puts something into it. */
  *#dropLaterEdits(): Steps {
    const needed = new Set<RowChange>();
    yield* eachOf(this.changes.added.concat(this.changes.moved), ({ side, needs }) => {
      if (side === 'plan') return;
      for (let next = needs; next && !needed.has(next); next = next.needs) needed.add(next);
    });
    for (const kind of CHANGE_KINDS) {
      this.changes[kind] = yield* picked(this.changes[kind], (change) =>
        change.side !== 'plan' || needed.has(change) ? change : undefined,
      );
    }
  }

  #isRevised(row: TreeNode): boolean {
    const { exported, origins } = this.#matching;
    return exported?.prints.has(row.id) || (isFromFile(row) && origins.includes(originOf(row)));
  }

  #note(change: Omit<RowChange, 'key'>): RowChange {
    const { kind, row, inFile, edit } = change;
    const key = [kind, (inFile ?? row).id, edit?.part, edit?.field].join(' ');
    const noted = { key, ...(this.#sides?.judged(change) ?? change) };
    this.changes[kind].push(noted);
    if (noted.side === 'plan') this.laterEdits++;
    return noted;
  }

  #compareRoots(): void {
    const { anchor } = this.#matching;
    const inFile = rootOf(this.#file);
    const top = this.#values.translated(inFile);
    const hasAmount = this.#amountKeys().some((key) => isAmount(top.fields[key]));
    const edit = hasAmount && this.#values.amountEdit(anchor, top);
    if (edit) this.#note({ kind: 'changed', row: anchor, inFile, edit });
    const schedule = this.calendars.settings;
    if (schedule === projectOf(this.#plan).schedule) return;
    const project = { ...projectOf(this.#plan), schedule };
    const row = rootOf(this.#plan);
    this.#note({ kind: 'changed', row, inFile, edit: { part: 'project', content: { project } } });
  }

  #amountKeys(): string[] {
    return amountKeysOf(costKeyOf(projectOf(this.#plan)));
  }

  /** The fewest rows whose move puts each branch's rows in the file's order. */
  *#reordered(): Steps<Set<TreeNode>> {
    const reordered = new Set<TreeNode>();
    let seen = 0;
    for (const [branch, { id, children }] of this.#matching.inPlan) {
      if (++seen % ROWS_PER_STEP === 0) yield;
      if (branch.children.length < 2) continue;
      const wanted = yield* picked(branch.children, (child) => {
        const row = this.#plan.get(this.idInPlan(child) ?? '');
        return row?.parent === id ? row.id : undefined;
      });
      yield;
      let next = 0;
      for (const child of children) if (child === wanted[next]) next++;
      if (next === wanted.length) continue;
      const staying = yield* unmoved(children, wanted);
      yield* eachOf(
        wanted,
        (child) => staying.has(child) || reordered.add(nodeAt(this.#plan, child)),
      );
    }
    return reordered;
  }

  #rowsAbove(inFile: TreeNode): NodeId[] {
    const siblings = this.#file.parentOf(inFile)?.children ?? [];
    return siblings.slice(0, siblings.indexOf(inFile.id)).flatMap((id) => this.idInPlan(id) ?? []);
  }

  /** A new percentage of an appended file would otherwise take in the rows that it lands among. */
  #ownBase(inFile: TreeNode): Pick<TreeNode, 'percentOf'> {
    if (!hasPercentage(inFile) || inFile.percentOf || this.#sides) return {};
    const home = this.#plan.get(this.idInPlan(inFile.parent) ?? '');
    const isGuest = Boolean(this.#matching.origins[0]) && home && !this.#isRevised(home);
    const percentOf = isGuest ? this.#rowsAbove(inFile) : [];
    return percentOf.length > 0 ? { percentOf } : {};
  }

  #add(inFile: TreeNode): void {
    const id = this.idInPlan(inFile.id) as NodeId;
    const row = { ...this.#values.translated(inFile), ...this.#ownBase(inFile), id };
    const needs = this.#additions.get(inFile.parent);
    const change = this.#note({ kind: 'added', row, inFile, ...(needs && { needs }) });
    if (inFile.children.length > 0) this.#additions.set(inFile.id, change);
  }

  #compare(row: TreeNode, inFile: TreeNode, isReordering: boolean): void {
    for (const edit of this.#values.editsOf(row, inFile)) {
      if (edit.part === 'code') this.#codes.push([row.id, edit]);
      else {
        const losesWork =
          edit.loss !== undefined || (edit.part === 'name' && this.#saysMore(row, inFile));
        this.#note({ kind: 'changed', row, inFile, edit, losesWork });
      }
    }
    if (!isReordering && this.#isUnder(row, this.idInPlan(inFile.parent))) return;
    const needs = this.#additions.get(inFile.parent);
    this.#note({ kind: 'moved', row, inFile, isReordering, ...(needs && { needs }) });
  }

  /** A name that holds the file's, and more, is likely the user's own. */
  #saysMore(row: TreeNode, inFile: TreeNode): boolean {
    return this.#matching.renamed.has(row) && holdsName(row, inFile);
  }

  /** A row that the user put into a group of their own is still where the file has it. */
  #isUnder(row: TreeNode, id: NodeId | undefined): boolean {
    const isOwnGroup = (branch: TreeNode): boolean =>
      !this.#sides && isFromFile(row) && !isFromFile(branch) && !this.#matching.inFile.has(branch);
    let above = this.#plan.parentOf(row);
    while (above && above.id !== id && isOwnGroup(above)) above = this.#plan.parentOf(above);
    return above?.id === id;
  }

  /** The links that the file does not speak for, which a removal would break. */
  #noteOwnLinks(row: TreeNode): void {
    const isOwn = !this.#isRevised(row);
    for (const id of isOwn ? (row.percentOf ?? []) : []) this.#linked.add(id);
    if (!isOwn && this.#columns.has('dependencies')) return;
    for (const { on } of row.dependencies ?? []) this.#linked.add(on).add(row.id);
  }

  #hasOwnWork({ id, fields, notes, description, sources, evidence, photos }: TreeNode): boolean {
    const project = projectOf(this.#plan);
    return Boolean(
      (notes && !this.#columns.has('notes')) ||
        (description && !this.#columns.has('description')) ||
        (sources.length > 0 && !this.#columns.has('sources')) ||
        Object.keys(fields).some((key) => !this.#columns.has(key) && !isOfLine({ key }, project)) ||
        this.#linked.has(id) ||
        evidence ||
        photos?.length,
    );
  }

  /** From the bottom up, so that each row knows what stays under it. */
  *#findRemoved(claimsUnmarked: boolean): Steps {
    const { anchor, section = anchor, inFile, origins } = this.#matching;
    const rows = yield* picked(this.#plan.under(section), (row) =>
      inFile.has(row) ? undefined : row,
    );
    const staying = new Map<NodeId | null, number>();
    const isBeyond = yield* this.#beyondOnlySection(rows);
    yield* eachOf(this.#plan.rows, (row) => this.#noteOwnLinks(row));
    yield* eachOf(rows.reverse(), (row) => {
      const holds = staying.get(row.id) ?? 0;
      const isUnrecorded = !isFromFile(row) && origins.includes(undefined);
      const isGone = this.#isRevised(row) || (isUnrecorded && claimsUnmarked);
      if (holds > 0 || !isGone) addOne(staying, row.parent, holds + Number(!isGone));
      if (isGone) this.#remove(row, holds, isBeyond(row));
      else if (isUnrecorded) this.#note({ kind: 'kept', row });
    });
    this.changes.removed.reverse();
    this.changes.kept.reverse();
  }

  /** A file of one section may be an extract, and say nothing of the other sections that it lacks. */
  *#beyondOnlySection(lacking: readonly TreeNode[]): Steps<(row: TreeNode) => boolean> {
    const only = onlySectionOf(this.#file);
    const section = only && !this.#sides && this.#matching.inPlan.get(only);
    if (!section) return () => false;
    const inside = new Set<TreeNode>();
    yield* eachOf(this.#plan.under(section), (row) => inside.add(row));
    const lacksSection = yield* someOf(
      lacking,
      (row) => row.children.length > 0 && !inside.has(row) && this.#isRevised(row),
    );
    return (row) => lacksSection && !inside.has(row);
  }

  /** Over rows that stay, it stays as their heading, and only its amount goes. */
  #remove(row: TreeNode, holds: number, isBeyondFile: boolean): void {
    const amounts = this.#amountKeys().filter((key) => isAmount(row.fields[key]));
    const values = new Map(amounts.map((key) => [key, undefined]));
    const kind = holds > 0 && values.size === 0 ? 'kept' : 'removed';
    const losesWork = holds === 0 && this.#hasOwnWork(row);
    this.#note({ kind, row, holds, losesWork, isBeyondFile, edit: { part: 'amount', values } });
  }
}

export function* compareWithFile(
  planTree: Tree,
  fileTree: Tree,
  options: CompareOptions = {},
): Steps<Revision> {
  const { columns, selected, exported, sameRows } = options;
  const plan = yield* Listing.of(planTree);
  const file = yield* Listing.of(fileTree);
  const isOfPlan = exported?.ids.get(file.rootId) === plan.rootId;
  const matching = yield* exported && isOfPlan
    ? matchExported(plan, file, exported, sameRows)
    : matchRows(plan, file, selected, sameRows);
  const comparison = new Comparison(plan, file, matching, columns ?? (yield* columnsInUse(file)));
  yield* comparison.run(options);
  const { changes, touched } = comparison;
  const matched = matching.inPlan.size - 1;
  for (const top of [matching.anchor, nodeAt(plan, plan.rootId)]) touched.delete(top);
  return {
    ...matching,
    plan,
    file,
    idInPlan: (id) => comparison.idInPlan(id),
    changes: ([] as RowChange[]).concat(...CHANGE_KINDS.map((kind) => changes[kind])),
    byKind: changes,
    unchanged: matched - touched.size,
    laterEdits: comparison.laterEdits,
    isStranger: !isOfPlan && changes.removed.length > matched,
    newOrigin: comparison.newOrigin,
    calendars: comparison.calendars.settings?.calendars ?? [],
  };
}

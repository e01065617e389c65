// The one patch that takes some of a revision's changes.

import { addTo } from '../../common/records';
import { eachOf, type Steps } from '../../common/steps';
import { hasPercentage } from '../../estimate/percentages';
import { keepDocuments } from '../../tree/documents';
import { Draft } from '../../tree/draft';
import { createNode, type NodeId, type TreeNode } from '../../tree/node';
import type { Change, Patch } from '../../tree/patch';
import { DEFAULT_CALENDAR, type ScheduleSettings } from '../../tree/timing';
import { nodeAt, projectOf, type TreeReader } from '../../tree/tree';
import { isWithin } from '../../tree/walk';
import { type Extras, equipProject } from '../extras';
import type { Revision, RowChange } from './compare';
import { picked } from './listing';
import { codeOf, isFromFile, originOf } from './origin';
import { withEdit } from './values';

/** In rows. One that is both changed and moved counts twice. */
export interface UpdateCounts {
  added: number;
  changed: number;
  moved: number;
  removed: number;
}

export interface Update {
  readonly patch: Patch;
  readonly counts: UpdateCounts;
  /** The rows that were added, changed or moved. */
  readonly touched: readonly NodeId[];
}

/** Unlike a `Draft`, it writes each list of children once, however many rows come and go. */
class Taking implements TreeReader {
  readonly rootId: NodeId;
  readonly counts: UpdateCounts = { added: 0, changed: 0, moved: 0, removed: 0 };
  readonly touched = new Set<NodeId>();
  readonly #revision: Revision;
  readonly #edited = new Map<NodeId, TreeNode | null>();
  /** Rows that take the place that the file gives them. */
  readonly #placed = new Set<NodeId>();
  /** Branches whose children change. */
  readonly #reshaped = new Set<NodeId>();
  /** The file's row for each branch that is added. */
  readonly #newBranches = new Map<NodeId, TreeNode>();
  /** The rows that the file would add, ticked or not. */
  readonly #offered = new Set<NodeId>();
  readonly #newOrigin: string;
  #originOfAdded: string;

  constructor(revision: Revision) {
    this.#revision = revision;
    this.rootId = revision.plan.rootId;
    this.#newOrigin = revision.newOrigin;
    this.#originOfAdded = revision.newOrigin;
  }

  get(id: NodeId): TreeNode | undefined {
    const edited = this.#edited.get(id);
    return edited === undefined ? this.#revision.plan.get(id) : (edited ?? undefined);
  }

  *run(changes: readonly RowChange[], extras: Extras): Steps<Change[]> {
    const { origins, isStranger, byKind } = this.#revision;
    yield* eachOf(byKind.added, ({ row }) => this.#offered.add(row.id));
    const removals = changes.filter(({ kind }) => kind === 'removed');
    // A file that is taken beside the earlier one's rows, and not in their place, is a second file.
    const isSecondFile = isStranger && removals.length === 0;
    if (!isSecondFile) this.#originOfAdded = origins[0] ?? this.#newOrigin;
    yield* eachOf(changes, (change) => {
      if (change.kind === 'changed') this.#change(change);
      else if (change.kind === 'added') this.#add(change);
      else if (change.kind === 'moved') this.#move(change);
    });
    yield* eachOf(changes.find(({ codes }) => codes)?.codes ?? [], ([id, edit]) => {
      this.#edited.set(id, withEdit(nodeAt(this, id), edit));
    });
    for (const removal of removals.reverse()) {
      this.#remove(removal);
      yield;
    }
    if (this.#edited.size === 0) return [];
    for (const id of this.#reshaped) {
      yield* this.#arrange(id);
      yield;
    }
    yield* eachOf(this.touched, (id) => this.#dropLooseLinks(id));
    yield* eachOf(this.#revision.inPlan, ([row, match]) => this.#mark(match, row));
    if (this.touched.size > 0) this.#equip(extras);
    const patch: Change[] = [];
    yield* eachOf(this.#edited, ([id, after]) => {
      patch.push([this.#revision.plan.get(id) ?? null, after && Object.freeze(after)]);
    });
    return patch;
  }

  #set(id: NodeId, parts: Partial<TreeNode>): void {
    this.#edited.set(id, { ...nodeAt(this, id), ...parts });
  }

  #change({ row: { id }, edit, inFile }: RowChange): void {
    if (!edit) return;
    if (!this.touched.has(id)) this.counts.changed++;
    this.touched.add(id);
    this.#edited.set(id, withEdit(nodeAt(this, id), edit, inFile));
  }

  #parentFor({ inFile }: RowChange): NodeId {
    return this.#revision.idInPlan(inFile?.parent ?? null) as NodeId;
  }

  #place(id: NodeId, parent: NodeId): void {
    this.#placed.add(id);
    this.#reshaped.add(parent);
    this.touched.add(id);
  }

  #add(change: RowChange): void {
    const { children, pin: _pin, ...row } = change.row;
    if (children.length > 0) this.#newBranches.set(row.id, change.row);
    const parent = this.#parentFor(change);
    const fileKey = this.#originOfAdded + codeOf(row);
    this.#edited.set(row.id, createNode({ ...row, parent, fileKey }));
    this.#place(row.id, parent);
    this.counts.added++;
  }

  #move(change: RowChange): void {
    const { id, parent: from, children } = change.row;
    const parent = this.#parentFor(change);
    // Its new parent is still inside it where the move that takes that one out was left unticked.
    if (from === null || (children.length > 0 && isWithin(this, parent, id))) return;
    this.#set(id, { parent });
    this.#reshaped.add(from);
    this.#place(id, parent);
    this.counts.moved++;
  }

  /** A row under which any other stays loses its amount, and no more. */
  #remove({ row, edit }: RowChange): void {
    const { id, parent, children } = row;
    if (!children.some((child) => this.get(child)?.parent === id)) {
      this.#edited.set(id, null);
      if (parent !== null) this.#reshaped.add(parent);
    } else if (edit?.values?.size) this.#edited.set(id, withEdit(nodeAt(this, id), edit));
    else return;
    this.counts.removed++;
  }

  /** Each placed row follows the sibling that it follows in the file. */
  *#arrange(id: NodeId): Steps {
    const branch = this.get(id);
    if (!branch) return;
    const { plan, inFile, idInPlan } = this.#revision;
    const isHere = (child: NodeId): boolean => this.get(child)?.parent === id;
    const staying = yield* picked(branch.children, (child) =>
      isHere(child) && !this.#placed.has(child) ? child : undefined,
    );
    const present = plan.get(id);
    const inFileOrder = (present ? inFile.get(present) : this.#newBranches.get(id))?.children ?? [];
    const followers = new Map<NodeId | null, NodeId[]>();
    let first: NodeId | undefined;
    let last: NodeId | null = null;
    yield* eachOf(inFileOrder, (fileId) => {
      const child = idInPlan(fileId) as NodeId;
      if (!isHere(child)) return;
      if (this.#placed.has(child)) return addTo(followers, last, child);
      first ??= child;
      last = child;
    });
    // With no sibling to go by, they go above the percentages that close the branch.
    const start =
      first === undefined
        ? staying.findLastIndex((child) => !hasPercentage(nodeAt(this, child))) + 1
        : staying.indexOf(first);
    const children: NodeId[] = [];
    yield* eachOf((staying as (NodeId | null)[]).toSpliced(start, 0, null), (child) => {
      if (child !== null) children.push(child);
      for (const follower of followers.get(child) ?? []) children.push(follower);
    });
    this.#set(id, { children });
    if (branch.alternatives) this.touched.add(id);
  }

  /** A link to a row whose addition was left unticked, or a choice that is no longer a child. */
  #dropLooseLinks(id: NodeId): void {
    const row = this.get(id);
    if (!row) return;
    const { dependencies, percentOf, alternatives } = row;
    // Links to rows that were deleted stay, as everywhere.
    const exists = (other: NodeId): boolean =>
      Boolean(this.get(other) || !this.#offered.has(other));
    if (dependencies?.some(({ on }) => !exists(on))) {
      this.#set(id, { dependencies: dependencies.filter(({ on }) => exists(on)) });
    }
    if (percentOf && !percentOf.every(exists))
      this.#set(id, { percentOf: percentOf.filter(exists) });
    if (alternatives?.chosen && this.get(alternatives.chosen)?.parent !== id) {
      this.#set(id, { alternatives: { chosen: null } });
    }
  }

  /** A row takes the code that it has now. One of another file, or of an export, keeps its own. */
  #mark(match: TreeNode, row: TreeNode): void {
    const isExported = row.id === match.id || codeOf(row) === `id:${match.id}`;
    const { origins, exported } = this.#revision;
    if (exported || row.parent === null || (isExported && !origins.includes(undefined))) return;
    if (isFromFile(match) && !origins.includes(originOf(match))) return;
    const fileKey = (originOf(match) ?? this.#newOrigin) + (codeOf(row) || codeOf(match));
    if (fileKey !== match.fileKey) this.#set(match.id, { fileKey });
  }

  /** With the change of the project left unticked, a row still needs the calendar that it names. */
  #withNamedCalendars(): ScheduleSettings | undefined {
    const { schedule } = projectOf(this);
    const own = schedule?.calendars?.length ? schedule.calendars : [DEFAULT_CALENDAR];
    const lacking = this.#revision.calendars.filter(({ id }) => !own.some((one) => one.id === id));
    if (lacking.length === 0) return schedule;
    const named = new Set([...this.touched].map((id) => this.get(id)?.timing?.calendar));
    const needed = lacking.filter(({ id }) => named.has(id));
    return needed.length > 0 ? { ...schedule, calendars: [...own, ...needed] } : schedule;
  }

  #equip(extras: Extras): void {
    const draft = new Draft(this);
    equipProject(draft, extras, this.#withNamedCalendars());
    keepDocuments(draft, extras.documents, this.touched);
    const project = projectOf(draft);
    if (project !== projectOf(this)) this.#set(this.rootId, { project });
  }
}

/** `changes` are some of the revision's, in its order, each with the one that it needs. */
export function* takeChanges(
  revision: Revision,
  changes: readonly RowChange[],
  extras: Extras = {},
): Steps<Update> {
  const taking = new Taking(revision);
  const patch = { label: 'Update from file', changes: yield* taking.run(changes, extras) };
  return { patch, counts: taking.counts, touched: [...taking.touched] };
}

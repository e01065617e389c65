import { eachOf, runAtOnce, type Steps } from '../common/steps';
import { writeLine } from '../estimate/entry';
import { hasPercentage, indexForNewRows } from '../estimate/percentages';
import { costKeyOf } from '../estimate/totals';
import { isSameWork } from '../evidence/doi';
import { sameValue } from '../fields/values';
import { CalendarAdoption, isUnscheduled } from '../tree/calendars';
import { keepDocuments } from '../tree/documents';
import { Draft } from '../tree/draft';
import { marksAfter } from '../tree/drafted';
import type { NodeContent, NodeId, TreeNode } from '../tree/node';
import { PERCENT } from '../tree/patterns';
import { nodeAt, projectOf, rootOf, type TreeReader } from '../tree/tree';
import { childrenOf } from '../tree/walk';
import { addDependencies } from './dependencies';
import { destinationFor } from './destination';
import { equipProject } from './extras';
import { plainName } from './match/profile';
import {
  amountKeysOf,
  appendNotes,
  type Content,
  contentOf,
  differences,
  landed,
  NO_CONTENT,
  withRenewedRate,
} from './merge-rule';
import { canHoldOptions } from './needs';
import { openProject } from './opening';
import type { ImportOutcome, Preview, PreviewRow } from './preview-types';
import { GROUP_KEY, type Suggestion } from './proposal';
import { isFromFile, originAmong, originOf } from './revision/origin';
import { withNewRows } from './revision/values';
import { asUnratedRisk, isNoOption, landsAsRisk, outsideGroups } from './roles';

/** What the row makes of a node now. A value that has changed since the preview is left alone. */
function written(row: PreviewRow, content: Content, costKey: string): Content {
  const offered = differences(content, row.suggestion, costKey);
  const accepted = offered.filter(({ field, before, overwrites, rival }) => {
    const change = row.changes.find((candidate) => candidate.field === field);
    if (!change) return !overwrites && content === NO_CONTENT;
    const isAsShown =
      sameValue(before, change.before) && sameValue(rival?.value, change.rival?.value);
    return change.ticked && (!overwrites || isAsShown);
  });
  return landed(content, row.suggestion, offered.length, accepted);
}

function withResearchNotes(content: Content, researched: string | undefined): Content {
  if (!researched) return content;
  const lines = content.sources.map(({ title, url }) =>
    title && title !== url ? `Source: ${title} (${url})` : `Source: ${url}`,
  );
  lines.push(`Researched: ${researched}`);
  return { ...content, notes: appendNotes(content.notes, lines.join('\n')) };
}

const isPinnedToFile = (row: TreeNode): boolean => isFromFile(row) && row.percentOf !== undefined;

/** Writes a preview's rows into a draft. */
class Import {
  readonly #tree: TreeReader;
  readonly #preview: Preview;
  readonly #draft: Draft;
  readonly #costKey: string;
  readonly #became = new Map<string, NodeId>();
  readonly #added = new Set<NodeId>();
  readonly #touched = new Set<NodeId>();
  readonly #counts = { added: 0, updated: 0, unchanged: 0 };
  readonly #newcomers = new Map<NodeId, Map<string, NodeId>>();
  /** The row being written, and those that it is nested in. */
  readonly #path: PreviewRow[] = [];
  /** The rows of a file's headings that the plan had from elsewhere, by the heading's key. */
  readonly #joined = new Map<string, readonly Suggestion[]>();
  /** By depth: what the file's rows so far under the present heading have become. */
  readonly #rowsAbove: NodeId[][] = [];
  #destination: NodeId | undefined;
  #group: NodeId | undefined;
  #origin: string | undefined;
  #calendars: CalendarAdoption | undefined;

  constructor(tree: TreeReader, preview: Preview) {
    this.#tree = tree;
    this.#preview = preview;
    this.#draft = new Draft(tree);
    this.#costKey = costKeyOf(projectOf(tree));
  }

  *run(): Steps<ImportOutcome> {
    const { rows, proposal } = this.#preview;
    for (const row of rows) {
      this.#path.length = row.depth;
      this.#path.push(row);
      const count = this.#write(row);
      this.#noteJoined(row);
      if (count && !row.suggestion.heading) this.#counts[count]++;
      yield;
    }
    for (const row of rows) {
      this.#link(row);
      if (row.suggestion.distinct) this.#keepToFile(row);
      yield;
    }
    if (this.#touched.size > 0) equipProject(this.#draft, proposal, this.#calendars?.settings);
    if (this.#touched.size > 0 && proposal.opening)
      openProject(this.#draft, rootOf(this.#tree), proposal.opening);
    keepDocuments(this.#draft, proposal.documents, this.#touched);
    const sameAs: Record<string, NodeId> = Object.create(null);
    yield* eachOf(this.#became, ([key, id]) => {
      sameAs[key] = id;
    });
    const patch = yield* this.#draft.patchInSteps(proposal.label);
    return { patch, ...this.#counts, touched: [...this.#touched], sameAs };
  }

  #noteJoined({ key, match, suggestion: { isSum, children } }: PreviewRow): void {
    const heading = match && this.#tree.get(match.id);
    if (isSum && children && heading && originOf(heading) !== this.#fileOrigin())
      this.#joined.set(key, children);
  }

  #write(row: PreviewRow): 'added' | 'updated' | 'unchanged' | undefined {
    const known = row.repeats ? this.#became.get(row.repeats.key) : row.match?.id;
    if (known !== undefined && this.#draft.get(known)) return this.#update(row, known);
    if (!row.ticked) return undefined;
    const parent = isNoOption(row.suggestion)
      ? this.#besideOptions(row.depth)
      : this.#parentFor(row.depth);
    const newcomer = this.#newcomersOf(parent).get(plainName(row.suggestion.name));
    const isAnotherWork =
      isSameWork(row.suggestion, this.#tree.get(newcomer ?? '') ?? {}) === false;
    if (newcomer !== undefined && !isAnotherWork) return this.#update(row, newcomer);
    const found = written(row, NO_CONTENT, this.#costKey);
    const content = landsAsRisk(row.suggestion) ? asUnratedRisk(found) : found;
    this.#add(row, parent, withResearchNotes(content, this.#preview.proposal.researched));
    return 'added';
  }

  #add({ key, suggestion }: PreviewRow, parent: NodeId, content: Content): NodeId {
    const { name, timing, drafted, fileKey } = suggestion;
    const row = { name, ...content, ...(timing && { timing }), ...(drafted && { drafted }) };
    const id = this.#append(
      parent,
      fileKey === undefined
        ? row
        : { ...this.#fileCalendars().adopted(row), fileKey: this.#fileOrigin() + fileKey },
    );
    this.#became.set(key, id);
    this.#added.add(id);
    this.#touched.add(id);
    return id;
  }

  #fileCalendars(): CalendarAdoption {
    const settings = this.#preview.proposal.schedule;
    this.#calendars ??= new CalendarAdoption(projectOf(this.#tree).schedule, {
      settings,
      tag: this.#fileOrigin(),
      leads: settings !== undefined && isUnscheduled(this.#tree),
    }).adoptAll();
    return this.#calendars;
  }

  #fileOrigin(): string {
    this.#origin ??= originAmong(
      this.#preview.rows
        .filter(({ suggestion }) => !suggestion.children)
        .map(({ match }) => match && this.#tree.get(match.id)),
    );
    return this.#origin;
  }

  /** Only the plan's own percentages stay last, so that a file's rows keep their order. */
  #append(parent: NodeId, content: Partial<NodeContent>): NodeId {
    const before = this.#tree.get(parent);
    const last = before?.children.slice(indexForNewRows(this.#tree, parent)) ?? [];
    // An earlier quote's VAT stays with that quote's rows.
    const first = last.findIndex((id) => !isPinnedToFile(nodeAt(this.#tree, id)));
    const closing = first < 0 ? 0 : last.length - first;
    return this.#draft.add(parent, content, nodeAt(this.#draft, parent).children.length - closing);
  }

  #update(row: PreviewRow, id: NodeId): 'updated' | 'unchanged' {
    this.#became.set(row.key, id);
    if (!row.ticked) return 'unchanged';
    const node = nodeAt(this.#draft, id);
    const project = node.project && withRenewedRate(node.project, row.suggestion);
    if (project) {
      this.#draft.update(id, { project });
      return 'updated';
    }
    const content = written(row, node, this.#costKey);
    if (content === node) return 'unchanged';
    const drafted = marksAfter(node, { ...node, ...content }, row.suggestion.drafted);
    this.#draft.update(id, { ...contentOf(content), drafted });
    const amounts = amountKeysOf(this.#costKey)
      .filter((key) => content.fields[key] !== node.fields[key])
      .map((key) => [key, content.fields[key]]);
    if (amounts.length > 0) writeLine(this.#draft, id, Object.fromEntries(amounts));
    this.#touched.add(id);
    return 'updated';
  }

  /**
   * The nearest row above that is in the plan. One that holds alternatives is always made, but the
   * parts of an option that is left out do not become options.
   */
  #parentFor(depth: number): NodeId {
    if (depth === 0) return this.#preview.group ? this.#groupId() : this.#destinationId();
    for (let level = depth - 1; level >= 0; level--) {
      const row = this.#path[level] as PreviewRow;
      const id = this.#became.get(row.key);
      const isGroup = row.suggestion.alternatives !== undefined;
      if (isGroup && level < depth - 1)
        return (id && nodeAt(this.#draft, id).parent) || this.#parentFor(level);
      if (id !== undefined) return id;
      if (isGroup) return this.#add(row, this.#parentFor(level), NO_CONTENT);
    }
    return this.#besideGroup();
  }

  #besideGroup(): NodeId {
    return this.#tree.get(this.#preview.group?.id ?? '')?.parent ?? this.#destinationId();
  }

  #besideOptions(depth: number): NodeId {
    return outsideGroups(this.#draft, depth === 0 ? this.#besideGroup() : this.#parentFor(depth));
  }

  #destinationId(): NodeId {
    if (this.#destination !== undefined) return this.#destination;
    const { proposal, destination } = this.#preview;
    const { id, name } = destinationFor(this.#tree, proposal, destination.id);
    this.#destination = id ?? this.#append(this.#tree.rootId, { name });
    return this.#destination;
  }

  #groupId(): NodeId {
    if (this.#group !== undefined) return this.#group;
    const { id, name = '' } = this.#preview.group ?? {};
    const isFit = (node: NodeId | null | undefined): node is NodeId => {
      const found = this.#tree.get(node ?? '');
      return found !== undefined && canHoldOptions(found);
    };
    const made = (): NodeId => {
      const destination = this.#destinationId();
      const newcomer = this.#newcomersOf(destination).get(plainName(name));
      return isFit(newcomer) ? newcomer : this.#append(destination, { name });
    };
    this.#group = isFit(id) ? id : made();
    this.#became.set(GROUP_KEY, this.#group);
    this.#markAlternatives(this.#group, null);
    return this.#group;
  }

  #markAlternatives(id: NodeId, chosen: NodeId | null): void {
    if (!nodeAt(this.#draft, id).alternatives) this.#draft.update(id, { alternatives: { chosen } });
  }

  /** Children that arrived after the preview, by name, as when it is accepted a second time. */
  #newcomersOf(parent: NodeId): ReadonlyMap<string, NodeId> {
    const byName = this.#newcomers.get(parent) ?? new Map<string, NodeId>();
    const children = this.#tree.get(parent)?.children;
    const seen = this.#preview.childrenSeen.get(parent);
    if (!children || children === seen || this.#newcomers.has(parent)) return byName;
    const old = new Set(seen);
    for (const child of childrenOf(this.#tree, parent)) {
      if (!old.has(child.id)) byName.set(plainName(child.name), child.id);
    }
    this.#newcomers.set(parent, byName);
    return byName;
  }

  /** Dependencies and choices name suggestions, so they wait until every node has its id. */
  #link({ key, suggestion, ticked, status }: PreviewRow): void {
    const id = this.#became.get(key);
    if (id === undefined) return;
    const { alternatives, dependencies } = suggestion;
    const isEmptyNeed = !suggestion.distinct && !suggestion.children?.length;
    if (alternatives && !isEmptyNeed) this.#linkChoice(id, alternatives.chosen);
    if (suggestion.percentOf) this.#linkPercentage(id, suggestion.percentOf);
    if (!dependencies || (!ticked && status !== 'present')) return;
    const remapped = dependencies.flatMap((dependency) => {
      const inPlan = suggestion.distinct ? undefined : this.#tree.get(dependency.on)?.id;
      const on = this.#became.get(dependency.on) ?? inPlan;
      return on === undefined || on === id ? [] : [{ ...dependency, on }];
    });
    if (remapped.length === 0) return;
    if (this.#added.has(id)) this.#draft.update(id, { dependencies: remapped });
    else if (addDependencies(this.#draft, id, remapped)) this.#touched.add(id);
  }

  /** A row that was a percentage already goes on being of what it was. */
  #linkPercentage(id: NodeId, keys: readonly string[]): void {
    const isShare = (tree: TreeReader): boolean => tree.get(id)?.fields[PERCENT.key] !== undefined;
    if (isShare(this.#tree) || !isShare(this.#draft)) return;
    this.#draft.update(id, { percentOf: keys.flatMap((key) => this.#ownRows(key)) });
  }

  /** What a row has become. A heading that has joined another file's stands for its own rows alone. */
  #ownRows(key: string): NodeId[] {
    const ids: NodeId[] = [];
    const keys = [key];
    for (const next of keys) {
      const id = this.#became.get(next);
      const parts = this.#joined.get(next);
      if (parts) for (const part of parts) keys.push(part.key);
      else if (id !== undefined) ids.push(id);
    }
    return ids;
  }

  /** A file's percentage of the rows above it is of the file's rows, whatever else they land among. */
  #keepToFile({ key, depth, suggestion }: PreviewRow): void {
    const above = this.#rowsAbove[depth] ?? [];
    this.#rowsAbove.splice(depth, Infinity, above);
    const row = this.#draft.get(this.#became.get(key) ?? '');
    if (!row) return;
    if (hasPercentage(row) && !suggestion.percentOf && above.length > 0) {
      const isAmongOthers =
        !this.#added.has(row.parent ?? '') && rootOf(this.#tree).children.length > 0;
      const percentOf = this.#added.has(row.id)
        ? isAmongOthers && [...above]
        : withNewRows(row.percentOf, above, (id) => this.#added.has(id));
      if (percentOf) this.#draft.update(row.id, { percentOf });
    }
    for (const id of this.#ownRows(key)) above.push(id);
  }

  #linkChoice(id: NodeId, chosenKey: string | null): void {
    const before = this.#tree.get(id);
    const { children } = nodeAt(this.#draft, id);
    if (before && (!canHoldOptions(before) || children.length === 0)) return;
    const chosen = chosenKey === null ? undefined : this.#became.get(chosenKey);
    this.#markAlternatives(id, chosen !== undefined && children.includes(chosen) ? chosen : null);
  }
}

/** Builds the one patch that a preview's ticks ask for. The caller applies it. */
export function importInSteps(tree: TreeReader, preview: Preview): Steps<ImportOutcome> {
  return new Import(tree, preview).run();
}

export function applyPreview(tree: TreeReader, preview: Preview): ImportOutcome {
  return runAtOnce(importInSteps(tree, preview));
}

// How a row of the plan differs from the file's, in whatever the file has a column for.
import { getOwn } from '../../common/records';
import { eachOf, type Steps } from '../../common/steps';
import { amountOf, lineOf } from '../../estimate/line';
import { costKeyOf } from '../../estimate/totals';
import { isMoney } from '../../fields/money';
import { type FieldValue, isBlank, sameValue } from '../../fields/values';
import {
  type Dependency,
  evidenceOf,
  fieldOf,
  type NodeContent,
  type NodeId,
  type ProjectInfo,
  type TreeNode,
} from '../../tree/node';
import { DURATION, LIKELIHOOD, PERCENT, QUANTITY, TERM } from '../../tree/patterns';
import { riskAround } from '../../tree/risk';
import { sameData } from '../../tree/three-way';
import { projectOf } from '../../tree/tree';
import { amountKeysOf, appendNotes, isAmount, merged, NO_CONTENT } from '../merge-rule';
import type { Listing } from './listing';
import { codeOf } from './origin';

/** What a change is to, unless it is to one field. */
export type Part =
  | 'name'
  | 'description'
  | 'notes'
  | 'amount'
  | 'sources'
  | 'dependencies'
  | 'percentOf'
  | 'alternatives'
  | 'timing'
  | 'project'
  | 'rate'
  | 'budget'
  | 'code';

/** One thing that the file changes in a row. */
export interface Edit {
  readonly part: Part | 'field';
  /** Of the part 'field', or the currency of a 'rate'. */
  readonly field?: string;
  /** By field key. `undefined` clears the field. */
  readonly values?: ReadonlyMap<string, FieldValue | undefined>;
  readonly content?: Partial<NodeContent>;
  /** Several edits may each change something of the project. */
  readonly inProject?: (project: ProjectInfo) => ProjectInfo;
  /** What the user should know before they take it. */
  readonly loss?: 'citation' | 'text';
}

export interface Links {
  /** The id that a row of the file has, or will have, in the plan. */
  idInPlan(id: NodeId): NodeId | undefined;
  /** Whether the file speaks for this row of the plan. */
  isInFile(id: NodeId): boolean;
  withPlanCalendar(row: TreeNode): TreeNode;
  /** The ids in the plan of the siblings above a row of the file. */
  rowsAbove(row: TreeNode): NodeId[];
}

/** A scheduling tool's file speaks of these for every task, even where no task has any. */
const SCHEDULE_COLUMNS = ['dependencies', 'timing', DURATION.key, 'pmStartDate', 'pmDueDate'];

/** For a file that has no columns to say what it speaks of: whatever any of its rows uses. */
export function* columnsInUse(file: Listing): Steps<Set<string>> {
  const columns = new Set<string>();
  const hasSchedule = projectOf(file).schedule !== undefined;
  let isSchedule = false;
  yield* eachOf(file.rows, (row) => {
    const { fields, dependencies, timing } = row;
    for (const key in fields) if (!isBlank(fields[key])) columns.add(key);
    if (dependencies?.length) columns.add('dependencies');
    isSchedule ||= timing !== undefined || (hasSchedule && codeOf(row) !== '');
  });
  return isSchedule ? new Set([...columns, ...SCHEDULE_COLUMNS]) : columns;
}

const filled = (value: FieldValue | undefined): FieldValue | undefined =>
  isBlank(value) ? undefined : value;

/** A plain amount says nothing against a range or a tax basis, nor an empty box against none. */
function agrees(present: FieldValue | undefined, stated: FieldValue | undefined): boolean {
  if (present === false || stated === false) return !present && !stated;
  if (!isMoney(present) || !isMoney(stated)) return sameValue(present, stated);
  const range = stated.low === undefined && { low: present.low, high: present.high };
  return sameValue(present, { tax: present.tax, ...stated, ...range });
}

/** A section that is only named in the cells of its rows has no cells of its own to be empty. */
const isMereHeading = (row: TreeNode): boolean =>
  row.children.length > 0 &&
  codeOf(row) === '' &&
  row.description + row.notes === '' &&
  Object.keys(row.fields).length === 0;

/** A sheet's id or WBS code may be kept as a field too. */
const isCodeOf = (row: TreeNode, value: FieldValue | undefined): boolean =>
  value !== undefined && codeOf(row).endsWith(`:${value}`);

const hasSameEntries = <Entry>(a: readonly Entry[], b: readonly Entry[]): boolean =>
  a.length === b.length && a.every((entry) => b.some((other) => sameData(entry, other)));

/** Finish-to-start and no lag may be written out or left unsaid. */
const plainLink = ({ type, lagDays, extra: _extra, ...link }: Dependency): Dependency => ({
  ...link,
  type: type ?? 'FS',
  lagDays: lagDays ?? 0,
});

export class ValueComparer {
  readonly #plan: Listing;
  readonly #columns: ReadonlySet<string>;
  readonly #links: Links;
  readonly #costKey: string;
  readonly #fileCostKey: string;
  readonly #lineKeys: readonly string[];
  readonly #hasAmounts: boolean;

  constructor(plan: Listing, file: Listing, columns: ReadonlySet<string>, links: Links) {
    this.#plan = plan;
    this.#links = links;
    this.#costKey = costKeyOf(projectOf(plan));
    this.#fileCostKey = costKeyOf(projectOf(file));
    this.#columns = columns.has(this.#fileCostKey) ? new Set([...columns, this.#costKey]) : columns;
    this.#lineKeys = [...amountKeysOf(this.#costKey), QUANTITY.key, TERM.key];
    this.#hasAmounts = amountKeysOf(this.#costKey).some((key) => this.#columns.has(key));
  }

  /** A row of the file in the plan's terms: its ids, its calendar, and its field for what adds up. */
  translated(fileRow: TreeNode): TreeNode {
    const row = this.#links.withPlanCalendar(fileRow);
    const { dependencies, percentOf, alternatives } = row;
    const cost = this.#fileCostKey === this.#costKey ? undefined : row.fields[this.#fileCostKey];
    if (!dependencies && !percentOf && !alternatives && cost === undefined) return row;
    const { idInPlan } = this.#links;
    const { [this.#fileCostKey]: _cost, ...others } = row.fields;
    const links = dependencies?.flatMap((link) => {
      const on = idInPlan(link.on);
      return on === undefined ? [] : { ...link, on };
    });
    return {
      ...row,
      ...(cost !== undefined && { fields: { ...others, [this.#costKey]: cost } }),
      ...(links && { dependencies: links }),
      ...(percentOf && { percentOf: percentOf.flatMap((id) => idInPlan(id) ?? []) }),
      ...(alternatives && {
        alternatives: { chosen: idInPlan(alternatives.chosen ?? '') ?? null },
      }),
    };
  }

  editsOf(present: TreeNode, fileRow: TreeNode): Edit[] {
    const row = this.translated(fileRow);
    const isHeading = isMereHeading(row);
    const speaksOf = (key: string): boolean => !isHeading && this.#columns.has(key);
    const edits = [
      present.name.trim() !== row.name.trim() && { part: 'name', content: { name: row.name } },
      this.amountEdit(present, row),
      ...this.#fieldEdits(present, row, speaksOf),
      textEdit('description', present, row, speaksOf('description')),
      textEdit('notes', present, row, speaksOf('notes')),
      sourcesEdit(present, row),
      this.#linksEdit(present, row, speaksOf('dependencies')),
      this.#baseEdit(present, row),
      choiceEdit(present, row),
      (row.timing || speaksOf('timing')) &&
        !sameData(present.timing, row.timing) && {
          part: 'timing',
          content: { timing: row.timing },
        },
    ] satisfies (Edit | false | undefined)[];
    return edits.filter((edit) => !!edit);
  }

  /** The parts of a line go together, so that it is the file's amount that counts. */
  amountEdit(present: TreeNode, row: TreeNode): Edit | undefined {
    const keys = amountKeysOf(this.#costKey);
    const counting = keys.findIndex((key) => isAmount(row.fields[key]));
    const hasOwn = keys.some((key) => isAmount(present.fields[key]));
    if (counting < 0 && hasOwn && this.#isUnknownRisk(present)) return undefined;
    const isBrokenDown = this.#hasAmounts && counting < 0 && row.children.length > 0;
    const outranking = isBrokenDown ? keys : keys.slice(0, Math.max(0, counting));
    const values = new Map<string, FieldValue | undefined>();
    for (const key of this.#lineKeys) {
      const [held, stated] = [filled(present.fields[key]), filled(row.fields[key])];
      const isInTheWay = outranking.includes(key) && isAmount(held);
      const isSpokenOf = stated !== undefined || this.#columns.has(key) || isInTheWay;
      if (isSpokenOf && !agrees(held, stated)) values.set(key, stated);
    }
    if (values.size === 1 && this.#worksOut(present, values.get(this.#costKey))) return undefined;
    return values.size > 0 ? withLoss({ part: 'amount', values }, present) : undefined;
  }

  /** A file that knows no risks gives one no cost and no time, which says nothing of what it has. */
  #isUnknownRisk({ id }: TreeNode): boolean {
    return !this.#columns.has(LIKELIHOOD.key) && riskAround(this.#plan, id) !== undefined;
  }

  /** The user's own quantity and unit price come to the file's amount. */
  #worksOut(present: TreeNode, cost: FieldValue | undefined): boolean {
    const line = cost === undefined ? undefined : lineOf(this.#plan, present, this.#costKey);
    return line?.kind === 'product' && agrees(amountOf(line), cost);
  }

  #fieldEdits(present: TreeNode, row: TreeNode, speaksOf: (key: string) => boolean): Edit[] {
    const keys = new Set([...Object.keys(row.fields), ...Object.keys(present.fields)]);
    return [...keys].flatMap((field) => {
      const [held, stated] = [filled(fieldOf(present, field)), filled(fieldOf(row, field))];
      if (this.#lineKeys.includes(field) || agrees(held, stated)) return [];
      if (stated === undefined && !speaksOf(field)) return [];
      const takesNoTime = field === DURATION.key && !/[1-9]/.test(String(stated));
      if (takesNoTime && this.#isUnknownRisk(present)) return [];
      const isCode = field === 'wbs' || (isCodeOf(present, held) && isCodeOf(row, stated));
      const part = isCode ? 'code' : 'field';
      return withLoss({ part, field, values: new Map([[field, stated]]) }, present);
    });
  }

  /** Links to rows that the file does not have are the user's. */
  #linksEdit(present: TreeNode, row: TreeNode, hasColumn: boolean): Edit | undefined {
    const [held = [], stated = []] = [present.dependencies, row.dependencies];
    if (stated.length === 0 && (!hasColumn || held.length === 0)) return undefined;
    const links = [...stated, ...held.filter(({ on }) => !this.#links.isInFile(on))];
    if (hasSameEntries(held.map(plainLink), links.map(plainLink))) return undefined;
    return {
      part: 'dependencies',
      content: { dependencies: links.length > 0 ? links : undefined },
    };
  }

  /** A base stays unless the file names another, or has a column in which it names none. */
  #baseEdit(present: TreeNode, row: TreeNode): Edit | undefined {
    if (row.fields[PERCENT.key] === undefined) return undefined;
    const held = present.percentOf;
    if (!row.percentOf) {
      const isDropped = held && this.#columns.has('percentOf');
      if (isDropped) return { part: 'percentOf', content: { percentOf: undefined } };
      const percentOf =
        held && withNewRows(held, this.#links.rowsAbove(row), (id) => !this.#plan.get(id));
      return percentOf && { part: 'percentOf', content: { percentOf } };
    }
    const percentOf = [...row.percentOf, ...(held ?? []).filter((id) => !this.#links.isInFile(id))];
    return held && hasSameEntries(held, percentOf)
      ? undefined
      : { part: 'percentOf', content: { percentOf } };
  }
}

/** A base that has all of a file's rows above it takes in the file's new ones too. */
export function withNewRows(
  base: readonly NodeId[] | undefined,
  above: readonly NodeId[],
  isNew: (id: NodeId) => boolean,
): NodeId[] | undefined {
  const held = new Set(base);
  const lacking = above.filter((id) => !held.has(id));
  return base && lacking.length > 0 && lacking.every(isNew) ? [...base, ...lacking] : undefined;
}

function withLoss(edit: Edit, present: TreeNode): Edit {
  const isCited = [...(edit.values?.keys() ?? [])].some((key) => evidenceOf(present, key));
  return isCited ? { ...edit, loss: 'citation' } : edit;
}

/** Notes to which the user or research has added lines still say what the file says. */
function textEdit(
  part: 'description' | 'notes',
  present: TreeNode,
  row: TreeNode,
  hasColumn: boolean,
): Edit | undefined {
  const [held, stated] = [present[part].trim(), row[part].trim()];
  if (held === stated || (stated === '' && !hasColumn)) return undefined;
  if (part === 'notes' && stated !== '' && appendNotes(held, stated) === held) return undefined;
  const isLost = held !== '' && (stated === '' || (part === 'notes' && held.includes('\n')));
  return { part, content: { [part]: row[part] }, ...(isLost && { loss: 'text' }) };
}

function sourcesEdit(present: TreeNode, { sources, photos }: TreeNode): Edit | undefined {
  if (sources.length === 0 && !photos) return undefined;
  const held = { ...NO_CONTENT, sources: present.sources, photos: present.photos };
  const all = merged(held, { sources, photos }, []);
  if (all === held) return undefined;
  return { part: 'sources', content: { sources: all.sources, photos: all.photos } };
}

/** A file that has not chosen leaves the user's choice alone. */
function choiceEdit(
  { alternatives: held }: TreeNode,
  { alternatives }: TreeNode,
): Edit | undefined {
  if (!alternatives || (held && (alternatives.chosen ?? held.chosen) === held.chosen))
    return undefined;
  return { part: 'alternatives', content: { alternatives } };
}

/** A changed value loses its citation, and takes the file's if that has one for it. */
export function withEdit(
  present: TreeNode,
  { values, content, inProject }: Edit,
  row?: TreeNode,
): TreeNode {
  const edited: Record<string, unknown> = { ...present, ...content };
  if (inProject && present.project) edited.project = inProject(present.project);
  if (values) {
    const fields = new Map(Object.entries(present.fields));
    const evidence = new Map(Object.entries(present.evidence ?? {}));
    for (const [key, value] of values) {
      const cited = getOwn(row?.evidence, key);
      if (value === undefined) fields.delete(key);
      else fields.set(key, value);
      if (cited && sameValue(cited.value, value)) evidence.set(key, cited);
      else evidence.delete(key);
    }
    edited.fields = Object.fromEntries(fields);
    edited.evidence = evidence.size > 0 ? Object.fromEntries(evidence) : undefined;
    if (values.has(PERCENT.key) && !fields.has(PERCENT.key)) edited.percentOf = undefined;
  }
  const entries = Object.entries(edited).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries) as unknown as TreeNode;
}

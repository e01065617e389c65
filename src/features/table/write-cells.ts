// Writes pasted cells, and clears cells, so that no amount counts twice or stops following its line.

import { hasRefusals, setRefusal, setValue } from '../../app/fields/field-edit';
import { DEPENDS_ON, type Property, valueIn, writeTyped } from '../../app/fields/property';
import type { Project } from '../../app/project/project';
import defer * as links from '../../app/schedule/typed-links';
import { addTo, groupBy } from '../../common/records';
import { eachOf, type Steps } from '../../common/steps';
import { clip, counted } from '../../common/text';
import { formulaOf, lineBehind } from '../../estimate/line';
import { formatTotal } from '../../estimate/total';
import { isOfLine } from '../../estimate/totals';
import { isMoney } from '../../fields/money';
import { type FieldValue, formatValue, sameValue } from '../../fields/values';
import { Draft } from '../../tree/draft';
import { type NodeId, nameOf, type TreeNode } from '../../tree/node';
import type { Patch } from '../../tree/patch';
import { PERCENT } from '../../tree/patterns';
import { nodeAt, projectOf } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import type { PlacedCell } from './cell-block';
import { addsUp, agrees, computedIn, shownValue, showsTotal } from './cell-value';
import { isDateColumn, isFieldless } from './date-columns';
import { pasteLine, valuesOf, willBePercentage, withoutClashes } from './paste-line';
import { isVarianceColumn } from './variance-columns';

const MOST_ROWS_NAMED = 2;
const LONGEST_NAME = 40;

export interface Written {
  /** With those that were refused. */
  readonly cells: PlacedCell[];
  /** Of cells that were kept off totals, and of costs that overrule their lines. */
  readonly problems: string[];
  /** Of other rows that are now counted in another way. */
  readonly notes: string[];
}

type Sentences = Map<NodeId, string | undefined>;

const pastedValue = ({ reading }: PlacedCell): FieldValue | undefined =>
  'value' in reading ? reading.value : undefined;

/** Whether it holds the total or the computed cost that its place shows. */
function isAsShown(project: Project, cell: PlacedCell): boolean {
  const { id, property, text } = cell;
  const node = nodeAt(project.tree, id);
  if (agrees(computedIn(project, node, property), pastedValue(cell))) return true;
  if (text === '' || !addsUp(node, property)) return false;
  if (text === formatTotal(project.totalOf(id, property.key))) return true;
  return agrees(shownValue(project, id, property), pastedValue(cell));
}

/** One row's cells, by when they are written. */
interface PastedRow {
  readonly node: TreeNode;
  readonly plain: readonly PlacedCell[];
  readonly line: readonly PlacedCell[];
  /** Amounts that can be judged only against the totals that the other cells leave. */
  readonly late: readonly PlacedCell[];
}

function sortOut(project: Project, node: TreeNode, cells: readonly PlacedCell[]): PastedRow {
  const info = projectOf(project.tree);
  const { field } = project.totals();
  const all = withoutClashes(
    node,
    cells.filter(({ property }) => isOfLine(property, info)),
  );
  const values = valuesOf(all);
  const isShare = willBePercentage(node, values);
  const waits = (cell: PlacedCell): boolean =>
    addsUp(node, cell.property)
      ? cell.text !== '' || showsTotal(project, node.id, cell.property)
      : isShare && cell.property.key === field && isMoney(pastedValue(cell));
  const isNewShare = (values[PERCENT.key] ?? node.fields[PERCENT.key]) !== node.fields[PERCENT.key];
  const others = cells.filter(({ property }) => !isOfLine(property, info));
  return {
    node,
    plain: others.filter((cell) => !waits(cell)),
    line: all.filter((cell) => !waits(cell)),
    late: [...others, ...all].filter(
      (cell) => waits(cell) && (isNewShare || !isAsShown(project, cell)),
    ),
  };
}

/** A branch's total takes no amount, which would be added to the rows beneath and count twice. */
function placeLate(
  project: Project,
  late: readonly PlacedCell[],
): Record<'own' | 'keptOff', PlacedCell[]> {
  const own: PlacedCell[] = [];
  const keptOff: PlacedCell[] = [];
  const aboveOwn = new Set<string>();
  // From the bottom up, since a row that takes an amount gives those above it a total.
  for (const cell of late.toReversed()) {
    const { id, property, text } = cell;
    if (showsTotal(project, id, property) || aboveOwn.has(`${property.key} ${id}`)) {
      if (text !== '') keptOff.push(cell);
      continue;
    }
    const isHeld = sameValue(valueIn(nodeAt(project.tree, id), property), pastedValue(cell));
    const isLine = 'value' in cell.reading && cell.reading.line !== undefined;
    const isRefused = 'problem' in cell.reading;
    if (!isLine && !isRefused && (isHeld || isAsShown(project, cell))) continue;
    own.push(cell);
    if (text === '') continue;
    for (const above of pathTo(project.tree, id)) aboveOwn.add(`${property.key} ${above.id}`);
  }
  return { own: own.reverse(), keptOff: keptOff.reverse() };
}

function keptOffTotals(project: Project, [first, ...others]: PlacedCell[]): string[] {
  if (!first) return [];
  const more =
    others.length > 0 ? ` The same goes for ${counted(others.length, 'more cell')}.` : '';
  const name = nameOf(nodeAt(project.tree, first.id));
  return [
    `“${first.text}” was not pasted on ${name}, which shows the total of its rows. Type there to add an amount of its own.${more}`,
  ];
}

function keptOffComputed(
  project: Project,
  cells: readonly PlacedCell[],
  isComputed: (property: Property) => boolean,
  what: string,
): string[] {
  const unlike = cells.filter(
    ({ id, property, text }) =>
      isComputed(property) &&
      text !== '' &&
      project.tree.get(id) &&
      text !== formatValue(shownValue(project, id, property)),
  );
  return unlike.length > 0 ? [`Not pasted on ${what}: ${counted(unlike.length, 'cell')}.`] : [];
}

function aboutRows(project: Project, ids: readonly NodeId[], sentences: Sentences): string[] {
  const named = ids
    .slice(0, MOST_ROWS_NAMED)
    .map((id) => `${clip(nameOf(nodeAt(project.tree, id)), LONGEST_NAME)}: ${sentences.get(id)}`);
  const more = ids.length - named.length;
  return more > 0 ? [...named, `Likewise on ${counted(more, 'more row')}.`] : named;
}

const lostLine = (formula: string): string => `${formula} no longer counts.`;

function formulaBehindCost(project: Project, node: TreeNode, property: Property): string {
  const totals = project.totals();
  const isWorkedOut = property.key === totals.field && valueIn(node, property) === undefined;
  return isWorkedOut ? formulaOf(totals.lineOf(node)) : '';
}

/** Gives back the cells, with the reasons of those that were refused. */
function writeLinks(project: Project, cells: readonly PlacedCell[], step: object): PlacedCell[] {
  if (cells.length === 0) return [];
  const problems = links.typeLinksOf(
    project,
    new Map(cells.map(({ id, text }) => [id, text])),
    step,
  );
  return cells.map((cell) => {
    const problem = problems.get(cell.id);
    return problem ? { ...cell, reading: { problem } } : cell;
  });
}

/** The cells that need no total, drafted against the plan as it is. */
export interface DraftedCells {
  readonly patch: Patch;
  readonly all: readonly PlacedCell[];
  readonly drafted: readonly PlacedCell[];
  readonly late: readonly PlacedCell[];
  readonly sentences: Sentences;
}

function writeCell(
  draft: Draft,
  { id, property, reading }: PlacedCell,
  sentences: Sentences,
): void {
  const sentence = 'value' in reading && writeTyped(draft, id, property, reading);
  if (sentence) sentences.set(id, sentence);
}

/** Changes nothing. Computed dates take no cells. */
export function* draftCells(project: Project, all: readonly PlacedCell[]): Steps<DraftedCells> {
  const costKey = project.totals().field;
  const draft = new Draft(project.tree);
  const sentences: Sentences = new Map();
  const writeRow = ({ node, plain, line }: PastedRow): void => {
    for (const cell of plain) writeCell(draft, cell, sentences);
    const [cell, another] = line;
    if (!cell) return;
    // With no other cell of its line beside it, a blank clears a computed cost, as Delete does.
    const clears = !another && cell.text === '' && computedIn(project, node, cell.property);
    const formula = clears && formulaBehindCost(project, node, cell.property);
    if (formula) writeCell(draft, cell, sentences);
    const sentence = formula ? lostLine(formula) : pasteLine(draft, node, valuesOf(line), costKey);
    if (sentence) sentences.set(node.id, sentence);
  };
  const byRow = new Map<NodeId, PlacedCell[]>();
  yield* eachOf(all, (cell) => {
    if (!isFieldless(cell.property)) addTo(byRow, cell.id, cell);
  });
  const drafted: PlacedCell[] = [];
  const late: PlacedCell[] = [];
  for (const [id, cells] of byRow) {
    const node = project.tree.get(id);
    if (!node) continue;
    const row = sortOut(project, node, cells);
    writeRow(row);
    drafted.push(...row.plain, ...row.line);
    late.push(...row.late);
    yield;
  }
  return { patch: yield* draft.patchInSteps('Paste'), all, drafted, late, sentences };
}

/** Writes the cells as one undo step, which `step` may have begun. */
export function writeCells(project: Project, cells: DraftedCells, step = {}): Written {
  const { patch, all, drafted, late, sentences } = cells;
  const { tree } = project;
  const costKey = project.totals().field;
  project.commit(patch, step);
  const { own, keptOff } = placeLate(project, late);
  const writeLate = (draft: Draft): void => {
    for (const cell of own) writeCell(draft, cell, sentences);
  };
  project.edit('Paste', writeLate, step);

  const ofLinks = all.filter(({ property }) => property === DEPENDS_ON);
  const written = drafted.concat(own, writeLinks(project, ofLinks, step));
  for (const { id, property, reading } of hasRefusals(project) ? written : []) {
    if ('value' in reading) setRefusal(project, id, property);
  }
  const told = groupBy(sentences.keys(), (id) => {
    const node = nodeAt(tree, id);
    return isMoney(node.fields[costKey]) && formulaOf(lineBehind(tree, node, costKey)) !== '';
  });
  const unlike = keptOff.filter((cell) => !isAsShown(project, cell));
  return {
    cells: written,
    problems: [
      ...aboutRows(project, told.get(true) ?? [], sentences),
      ...keptOffTotals(project, unlike),
      ...keptOffComputed(project, all, isDateColumn, 'computed dates'),
      ...keptOffComputed(project, all, isVarianceColumn, 'the baseline’s columns'),
    ],
    notes: aboutRows(project, told.get(false) ?? [], sentences),
  };
}

/** Returns what to tell the user, where a cost took the line behind it along. */
export function clearCells(project: Project, ids: readonly NodeId[], property: Property): string {
  project.flush();
  if (isDateColumn(property) || isVarianceColumn(property)) return '';
  if (property === DEPENDS_ON) {
    links.typeLinksOf(project, new Map(ids.map((id) => [id, ''])));
    for (const id of ids) setRefusal(project, id, property);
    return '';
  }
  const sentences: Sentences = new Map();
  for (const id of ids) {
    const formula = formulaBehindCost(project, nodeAt(project.tree, id), property);
    if (formula) sentences.set(id, lostLine(formula));
  }
  setValue(project, ids, property, undefined);
  return aboutRows(project, [...sentences.keys()], sentences).join(' ');
}

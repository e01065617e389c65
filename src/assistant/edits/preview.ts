import { sumOf } from '../../common/numbers';
import { clip, counted, oneLine } from '../../common/text';
import { writeLine } from '../../estimate/entry';
import { formulaOf, lineOf } from '../../estimate/line';
import { hasPercentage, indexForNewRows } from '../../estimate/percentages';
import { exchangeOf, formatRate, rateProblem, withRate } from '../../estimate/rates';
import { costKeyOf, isOfLine } from '../../estimate/totals';
import { besideCurrency, isMoney } from '../../fields/money';
import {
  type FieldValue,
  formatValue,
  isBlank,
  readValue,
  shownValueIn,
} from '../../fields/values';
import defer * as links from '../../formats/dependency-text';
import { copyBranches } from '../../tree/copy';
import { addDependency, removeDependency } from '../../tree/dependencies';
import { Draft } from '../../tree/draft';
import { type Dependency, idsOf, type NodeId, type TreeNode } from '../../tree/node';
import type { Patch } from '../../tree/patch';
import { PERCENT } from '../../tree/patterns';
import { followTyped, isTimed } from '../../tree/timed';
import { nodeAt, projectOf, rootOf, type TreeReader } from '../../tree/tree';
import { ancestorsOf, branchOf, isWithin } from '../../tree/walk';
import { findField, spokenName, totalFieldOf } from '../field-finder';
import { named, quoted } from '../replies/reply';
import { valueIn } from '../replies/scope';
import { inDigits } from './measures';
import { readFor } from './values';

/** One change, by ids, as the grammar or a model reads it. It is stored with its button. */
export interface Edit {
  readonly action: keyof typeof MAKERS;
  readonly node?: NodeId;
  /** In place of `node`, where there may be many. */
  readonly nodes?: readonly NodeId[];
  /** The node to go under or beside, or to wait for. */
  readonly parent?: NodeId;
  readonly place?: 'before' | 'after' | 'first' | 'last';
  /** The id that a new node gets, so that later edits can name it. */
  readonly id?: NodeId;
  readonly name?: string;
  readonly children?: readonly string[];
  readonly field?: string;
  /** As typed into the field. Blank clears it. Of a link, its lag. */
  readonly value?: string;
  /** The branches that a new percentage row is of, if not the rows above it. */
  readonly percentOf?: readonly NodeId[];
  /** The day of an exchange rate. */
  readonly date?: string;
}

/** One edit in words, before it is made and after. */
interface Line {
  readonly todo: string;
  readonly done: string;
  /** What follows from it, in sentences. */
  readonly remark?: string;
}

/** Edits held against the tree as it is now. */
export interface EditPreview {
  readonly lines: readonly Line[];
  /** Why each of the other edits cannot be made. */
  readonly refusals: readonly string[];
  readonly patch: Patch;
  /** The tree as the edits leave it. */
  readonly draft: Draft;
}

interface Subjects {
  readonly nodes: readonly TreeNode[];
  readonly node: TreeNode;
  readonly parent?: TreeNode;
  /** An earlier edit made the node as a copy, so it still bears the name of its original. */
  readonly isCopy: boolean;
}

/** Makes one edit on the draft and describes it, or gives the reason why it cannot. */
type Maker = (draft: Draft, subjects: Subjects, edit: Omit<Edit, 'action'>) => Line | string;

const GONE = 'That node is no longer in the plan.';
const LONGEST_VALUE = 300;
const MOST_OLD_VALUES = 5;

const line = (todo: string, done: string, rest: string): Line => ({
  todo: `${todo} ${rest}`,
  done: `${done} ${rest}`,
});
const shown = (draft: Draft, value?: FieldValue): string =>
  isBlank(value)
    ? 'blank'
    : clip(oneLine(shownValueIn(value, projectOf(draft).currency)), LONGEST_VALUE);

function was(values: readonly string[]): string {
  const distinct = [...new Set(values)];
  if (distinct.length === 1) return ` (was ${distinct[0]})`;
  const more = values.length > MOST_OLD_VALUES ? ', …' : '';
  return ` (was ${values.slice(0, MOST_OLD_VALUES).join(', ')}${more})`;
}

/** A node inside another of them goes along with it. */
function outermost(tree: TreeReader, nodes: readonly TreeNode[]): TreeNode[] {
  const ids = new Set(idsOf(nodes));
  return nodes.filter(({ id }) => ![...ancestorsOf(tree, [id])].some((above) => ids.has(above)));
}

/** Where nodes go, among siblings that leave out the ones that are `moving`. */
function placeAt(
  draft: Draft,
  anchor: TreeNode,
  place: Edit['place'],
  moving: ReadonlySet<NodeId> = new Set(),
): { home: TreeNode; index?: number; words: string } {
  if (place === 'first')
    return { home: anchor, index: 0, words: `to the top of ${quoted(anchor)}` };
  if (place === 'last') return { home: anchor, words: `to the end of ${quoted(anchor)}` };
  if (!place || anchor.parent === null) {
    const above = anchor.children.slice(0, indexForNewRows(draft, anchor.id));
    const index = above.filter((id) => !moving.has(id)).length;
    const isPercentage = [...moving].some((id) => hasPercentage(nodeAt(draft, id)));
    return {
      home: anchor,
      index: isPercentage ? undefined : index,
      words: `under ${quoted(anchor)}`,
    };
  }
  const home = nodeAt(draft, anchor.parent);
  const index = home.children.filter((id) => !moving.has(id)).indexOf(anchor.id);
  const words = `${place} ${quoted(anchor)}, under ${quoted(home)}`;
  return { home, index: index + Number(place === 'after'), words };
}

const add: Maker = (draft, { parent }, { id, name = '', children = [], place, percentOf }) => {
  if (!parent || oneLine(name) === '' || (id && draft.get(id))) return GONE;
  const { home, index, words } = placeAt(draft, parent, place);
  const added = draft.add(
    home.id,
    { id, name: oneLine(name), ...(percentOf && { percentOf }) },
    index,
  );
  const inside = children.filter((child) => child.trim()).map((child) => ({ name: child }));
  for (const child of inside) draft.add(added, child);
  const along = inside.length > 0 ? `, holding ${named(inside, inside.length)}` : '';
  return line('Add', 'Added', `“${clip(oneLine(name), LONGEST_VALUE)}” ${words}${along}`);
};

const update: Maker = (draft, { nodes, node }, { field: label = '', value = '' }) => {
  const project = projectOf(draft);
  const field = findField(label, project);
  if (!field) return `This plan has no field “${label}”.`;
  const reading = value.trim() === '' ? undefined : readFor(value, field, project);
  if (reading && 'problem' in reading) return reading.problem;
  const { key } = field;
  const values = reading?.values ?? { [key]: undefined };
  const costKey = costKeyOf(project);
  const formula = (id: NodeId): string =>
    besideCurrency(formulaOf(lineOf(draft, nodeAt(draft, id), costKey)), project.currency);
  const old = (node: TreeNode): string =>
    (key === (isBlank(node.fields[key]) ? costKey : PERCENT.key) && formula(node.id)) ||
    shown(draft, valueIn(node, key));
  const before = was(nodes.map(old));
  const remarks = nodes.flatMap(({ id }) => {
    if (isOfLine(field, project)) return writeLine(draft, id, values) ?? [];
    if (key === 'description' || key === 'notes')
      draft.update(id, { [key]: formatValue(values[key]) });
    else draft.setField(id, key, values[key]);
    return (isTimed(field) && followTyped(draft, id, key)) || [];
  });
  const what = `the ${spokenName(field)} of ${named(nodes)}`;
  if (!reading) return line('Clear', 'Cleared', `${what}${before}`);
  const isOneValue = Object.keys(values).join() === key && key !== PERCENT.key;
  const now = isOneValue ? shown(draft, values[key]) : formula(node.id) || value;
  const remark = [...new Set(remarks)].slice(0, MOST_OLD_VALUES).join(' ');
  return { ...line('Set', 'Set', `${what} to ${now}${before}`), remark };
};

const budget: Maker = (draft, _, { value = '' }) => {
  const { budget: old, ...project } = projectOf(draft);
  const reading = value === '' ? undefined : readValue(value, totalFieldOf(project), project);
  if (reading && 'problem' in reading) return reading.problem;
  const amount = reading?.value;
  if (
    amount !== undefined &&
    (!isMoney(amount) || amount.per || amount.low !== undefined || amount.amount <= 0)
  ) {
    return 'A budget is one amount above 0, such as 60,000.';
  }
  draft.update(draft.rootId, { project: amount ? { ...project, budget: amount } : project });
  if (!amount) return line('Clear', 'Cleared', `the budget${was([shown(draft, old)])}`);
  return line('Set', 'Set', `the budget to ${shown(draft, amount)}${was([shown(draft, old)])}`);
};

const rate: Maker = (draft, _, { name: code = '', value, date = '' }) => {
  const project = projectOf(draft);
  const price = Number(value);
  const problem = rateProblem(project, code, price);
  if (problem) return problem;
  const old = exchangeOf(project).get(code);
  draft.update(draft.rootId, { project: withRate(project, code, { price, date }) });
  const before = was([old ? formatRate(code, old, project.currency) : 'blank']);
  return line('Set', 'Set', `the rate to ${formatRate(code, price, project.currency)}${before}`);
};

/** Adds a line to the notes or description, keeping what is there. */
const note: Maker = (draft, { nodes }, { field, value = '' }) => {
  const key = field === 'description' ? 'description' : 'notes';
  for (const node of nodes) {
    draft.update(node.id, { [key]: [node[key], value].filter(Boolean).join('\n') });
  }
  return line('Add', 'Added', `“${shown(draft, value)}” to the ${key} of ${named(nodes)}`);
};

const rename: Maker = (draft, { node, isCopy }, { name = '' }) => {
  if (oneLine(name) === '') return 'A node needs a name.';
  draft.update(node.id, { name: oneLine(name) });
  const called = `“${clip(oneLine(name), LONGEST_VALUE)}”`;
  if (isCopy) return line('Name', 'Named', `the copy ${called}`);
  return line('Rename', 'Renamed', `${quoted(node)} to ${called}`);
};

const move: Maker = (draft, { nodes: all, parent }, { place }) => {
  if (!parent) return GONE;
  const nodes = outermost(draft, all);
  const holder = nodes.find(({ id }) => isWithin(draft, parent.id, id));
  if (holder) return `${quoted(holder)} cannot move into itself.`;
  const { home, index, words } = placeAt(draft, parent, place, new Set(idsOf(nodes)));
  const homes = nodes.map((node) => `under ${quoted(nodeAt(draft, node.parent ?? node.id))}`);
  const staysHome = nodes.every((node) => node.parent === home.id);
  draft.moveAll(idsOf(nodes), home.id, index);
  return line('Move', 'Moved', `${named(nodes)} ${words}${staysHome ? '' : was(homes)}`);
};

const remove: Maker = (draft, { nodes: all }) => {
  const nodes = outermost(draft, all);
  if (nodes.some(({ parent }) => parent === null)) return 'The plan itself cannot be deleted here.';
  const below = sumOf(nodes, ({ id }) => branchOf(draft, id).length - 1);
  draft.removeAll(idsOf(nodes));
  const along = below > 0 ? `, with ${counted(below, 'node')} inside` : '';
  return line('Delete', 'Deleted', `${named(nodes)}${along}`);
};

const duplicate: Maker = (draft, { node }, { id }) => {
  if (node.parent === null) return 'To copy the whole plan, say “duplicate_project”.';
  const { home, index } = placeAt(draft, node, 'after');
  draft.graft(copyBranches(branchOf(draft, node.id), home.id, { firstId: id }), home.id, index);
  return line('Duplicate', 'Duplicated', quoted(node));
};

const link: Maker = (draft, { node, parent }, { value }) => {
  if (!parent) return GONE;
  const lag = value ? links.readLagText(inDigits(value), projectOf(draft).schedule) : {};
  if (!lag) return `“${value}” is no length of time.`;
  const gap = value ? `, with a lag of ${inDigits(value)}` : '';
  // The wording of a lag is "starts … after", whatever kind of link there was.
  const dependency: Dependency = value
    ? { on: parent.id, type: undefined, isElapsed: undefined, ...lag }
    : { on: parent.id };
  return (
    addDependency(draft, node.id, dependency) ?? {
      todo: `Make ${quoted(node)} depend on ${quoted(parent)}${gap}`,
      done: `${quoted(node)} now depends on ${quoted(parent)}${gap}`,
    }
  );
};

/** "between A and B" does not say which waits, so the link goes whichever way it points. */
const unlink: Maker = (draft, { node, parent: other }) => {
  if (!other) return GONE;
  const waits = (a: TreeNode, b: TreeNode): boolean =>
    a.dependencies?.some(({ on }) => on === b.id) ?? false;
  const [later, first] = waits(node, other) ? [node, other] : [other, node];
  if (!waits(later, first)) return `${named([node, other])} are not linked.`;
  removeDependency(draft, later.id, first.id);
  return {
    todo: `Stop ${quoted(later)} depending on ${quoted(first)}`,
    done: `${quoted(later)} no longer depends on ${quoted(first)}`,
  };
};

const choose: Maker = (draft, { node }) => {
  const group = nodeAt(draft, node.parent ?? node.id);
  if (node.parent === null || !group.alternatives) {
    return `${quoted(node)} is not among alternatives, so there is nothing to choose.`;
  }
  const before = draft.get(group.alternatives.chosen ?? '');
  draft.update(group.id, { alternatives: { chosen: node.id } });
  const old = was([before ? quoted(before) : 'undecided']);
  return line('Choose', 'Chose', `${quoted(node)} for ${quoted(group)}${old}`);
};

const alternatives: Maker = (draft, { node }) => {
  if (node.children.length === 0) return `There is nothing under ${quoted(node)} to choose among.`;
  draft.update(node.id, { alternatives: node.alternatives ?? { chosen: null } });
  return line('Mark', 'Marked', `the children of ${quoted(node)} as alternatives`);
};

const MAKERS = {
  add,
  update,
  note,
  rename,
  move,
  delete: remove,
  duplicate,
  link,
  unlink,
  choose,
  alternatives,
  budget,
  rate,
};

export const subjectsOf = ({ node, nodes }: Edit): readonly NodeId[] =>
  nodes ?? (node ? [node] : []);

export function previewEdits(edits: readonly Edit[], tree: TreeReader): EditPreview {
  const draft = new Draft(tree);
  const copies = new Set(edits.map(({ action, id }) => action === 'duplicate' && id));
  const outcomes = edits.map((edit) => {
    const nodes = subjectsOf(edit).flatMap((id) => draft.get(id) ?? []);
    const parent = draft.get(edit.parent ?? '');
    const isOfProject = edit.action === 'budget' || edit.action === 'rate';
    const node = isOfProject ? rootOf(draft) : edit.action === 'add' ? parent : nodes[0];
    if (!node) return GONE;
    return MAKERS[edit.action](draft, { nodes, node, parent, isCopy: copies.has(node.id) }, edit);
  });
  return {
    lines: outcomes.filter((outcome) => typeof outcome !== 'string'),
    refusals: outcomes.filter((outcome) => typeof outcome === 'string'),
    patch: draft.toPatch(labelOf(edits)),
    draft,
  };
}

const LABELS: Readonly<Record<Edit['action'], string>> = {
  add: 'Add',
  update: 'Set',
  note: 'Add note',
  rename: 'Rename',
  move: 'Move',
  delete: 'Delete',
  duplicate: 'Duplicate',
  link: 'Add dependency',
  unlink: 'Remove dependency',
  choose: 'Choose option',
  alternatives: 'Mark as alternatives',
  budget: 'Set budget',
  rate: 'Set rate',
};

function labelOf(edits: readonly Edit[]): string {
  const labels = new Set(
    edits.map(({ action, field = '', value }) =>
      action === 'update' ? `${value ? 'Set' : 'Clear'} ${field.toLowerCase()}` : LABELS[action],
    ),
  );
  return labels.size === 1 ? [...labels].join() : 'Apply changes';
}

import { pause } from '../../common/pause';
import { isRecord, sameJson } from '../../common/records';
import { counted, messageOf } from '../../common/text';
import type { NodeId } from '../../tree/node';
import { type Branch, buildTree } from '../build-tree';
import { danglingLinkWarnings } from '../link-warnings';
import { FileError, LIMITS, OWN_LIMITS, type PlanFile } from '../plan-file';
import type { Raw } from '../records';
import { BASELINES_KEY, Fingerprint, readBaselines } from './baselines';
import { CHILD_KEYS, isPlainValue } from './fields';
import { readId } from './links';
import { QuotedAmounts } from './quoted-amounts';
import { NodeReader } from './read-node';

const NO_CHILDREN: readonly unknown[] = [];

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = messageOf(error);
    throw new FileError(`The file is damaged or cut short: it is not valid JSON (${cause}).`);
  }
}

const hasName = (raw: Raw): boolean => typeof (raw.name ?? raw.title) === 'string';

function holdsNodes(list: unknown): boolean {
  if (!Array.isArray(list)) return false;
  return list.length === 0 || list.some((entry) => isRecord(entry) && hasName(entry));
}

/** Many replies and feeds have a list of `items`, so that key alone proves little. */
function isPlan(value: unknown): value is Raw {
  if (!isRecord(value)) return false;
  if (value.type === 'root' && hasName(value)) return true;
  const keys = CHILD_KEYS.filter((key) => holdsNodes(value[key]));
  const isMarked = value.id === 'root' || isRecord(value.treebeard) || value.pattern !== undefined;
  if (isMarked) return keys.length > 0 || (value.id === 'root' && hasName(value));
  if (keys.length === 0) return false;
  if (typeof value.name === 'string') return true;
  const lists = keys.map((key) => value[key] as unknown[]);
  if (keys.some((key) => key !== 'items')) return hasName(value) || lists.flat().length > 0;
  return hasName(value) && !('version' in value || 'kind' in value || '$schema' in value);
}

const labelOf = (node: unknown): unknown => (isRecord(node) ? (node.id ?? node.name) : node);

/** A node that stands unchanged in two of its parent's lists is one node. */
function union(first: readonly unknown[], second: readonly unknown[]): unknown[] {
  const known = new Map(first.map((node) => [labelOf(node), node]));
  return first.concat(second.filter((node) => !sameNode(known.get(labelOf(node)), node)));
}

const sameNode = (a: unknown, b: unknown): boolean => a !== undefined && sameJson(a, b);

function addList(children: readonly unknown[], list: unknown): readonly unknown[] {
  if (!Array.isArray(list) || list.length === 0) return children;
  return children.length === 0 ? list : union(children, list);
}

function childrenOf(raw: Raw): readonly unknown[] {
  const upper = addList(addList(NO_CHILDREN, raw.children), raw.items);
  return addList(addList(upper, raw.subItems), raw.subtasks);
}

export async function readJson(text: string, marksRows = false): Promise<PlanFile> {
  // Parsing cannot be sliced, so it gets a task to itself.
  await pause();
  return readParsed(parse(text), marksRows);
}

/** With `marksRows`, each row is marked as from this file, unless the plan says which rows are. */
export async function readParsed(file: unknown, marksRows = false): Promise<PlanFile> {
  if (!isPlan(file)) {
    throw new FileError(
      'The file is JSON, but it is not a plan. A plan is one object with a "name" and a list of "children", as TreeListy saves it.',
    );
  }
  const { [BASELINES_KEY]: writtenBaselines, ...root } = file;
  const fingerprint = writtenBaselines === undefined ? undefined : new Fingerprint();
  const reader = new NodeReader(root);
  // Only in our own files is a fold the user's choice: TreeListy saves most branches closed.
  const restoresFolds = isRecord(root.treebeard);
  // In our own files, an amount that is text was text in the plan.
  const amounts = isRecord(root.treebeard) ? undefined : new QuotedAmounts(reader.project);
  const folded: NodeId[] = [];
  const warnings: string[] = [];
  let missingIds = 0;
  let notNodes = 0;
  let hasLinks = false;
  // Baselines are taken against the rows as they were written.
  let isMarking = marksRows && writtenBaselines === undefined;
  let hasMarked = false;

  function read(source: unknown, depth: number): Branch<unknown> {
    const raw = isRecord(source) ? source : { name: source };
    const id = readId(raw.id);
    if (id === undefined) missingIds++;
    let children = childrenOf(raw);
    if (!children.every(isRecord)) {
      const readable = children.filter((child) => isRecord(child) || isPlainValue(child));
      notNodes += children.length - readable.length;
      children = readable;
    }
    if (restoresFolds && raw.expanded === false && id !== undefined) folded.push(id);
    const content = reader.read(raw, depth);
    amounts?.read(content);
    fingerprint?.add(raw, depth);
    hasLinks ||= content.dependencies !== undefined;
    if (content.fileKey !== undefined) isMarking = false;
    const isMarked = isMarking && depth > 0;
    hasMarked ||= isMarked;
    return { id, content, children, isMarked };
  }

  const limits = isRecord(root.treebeard) ? OWN_LIMITS : LIMITS;
  const tree = await buildTree<unknown>(root, read, warnings, () => reader.project, limits);
  if (hasMarked && !isMarking) return readParsed(file);
  if (missingIds > 0) warnings.push(`Repaired ${counted(missingIds, 'missing id')}.`);
  // Our own files keep the links to deleted nodes, which undo may bring back.
  if (hasLinks && !restoresFolds) warnings.push(...danglingLinkWarnings(tree));
  if (notNodes > 0) {
    warnings.push(
      `Left out ${counted(notNodes, 'value')} that stood among children but held no node.`,
    );
  }
  warnings.push(...(amounts?.notes.warnings ?? []));
  warnings.push(...reader.warnings);
  if (!fingerprint) return { tree, warnings, folded };
  const baselines = await readBaselines(writtenBaselines, { tree, root, fingerprint }, warnings);
  return { tree, warnings, folded, baselines };
}

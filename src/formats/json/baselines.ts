// The root's last key lists the baselines, the newest first. Each is followed by the nodes that it
// has otherwise than the one before it in the list, and the first otherwise than the file's plan.
import * as v from 'valibot';
import { TimeSlice } from '../../common/pause';
import { isRecord } from '../../common/records';
import { eachOf, runSliced, type Steps } from '../../common/steps';
import { hashOf } from '../../common/text';
import { type BaselineLink, byId, stepsBack } from '../../tree/baseline';
import { withKept, withoutKept } from '../../tree/kept-parts';
import { createNode, type NodeId, type TreeNode } from '../../tree/node';
import { type Change, changedId } from '../../tree/patch';
import { sameData } from '../../tree/three-way';
import { layOver, projectOf, rootOf, Tree } from '../../tree/tree';
import { isWholeTree } from '../../tree/whole-tree';
import { type Raw, without } from '../records';
import type { TextFile } from '../slices';
import { CHILD_KEYS } from './fields';
import { VERSION } from './own-keys';
import { NodeReader } from './read-node';
import { NodeWriter } from './write-node';

export const BASELINES_KEY = 'treebeardBaselines';

const WORTH_KEEPING = 200;
const NOT_CONTENT = [...CHILD_KEYS, 'expanded'];
const LATEST_DATE = 8.64e15;

/** Of a file's nodes as they are written. It tells whether another program has changed the plan. */
export class Fingerprint {
  value = '';

  add(record: Raw, depth: number): void {
    this.value = hashOf(`${this.value} ${depth} ${JSON.stringify(without(record, NOT_CONTENT))}`);
  }
}

interface Plan {
  readonly tree: Tree;
  readonly fingerprint: Fingerprint;
}

const headingSchema = v.object({
  baseline: v.object({
    id: v.string(),
    name: v.string(),
    savedAt: v.pipe(v.number(), v.minValue(0), v.maxValue(LATEST_DATE)),
  }),
  plan: v.string(),
  /** How many entries follow. */
  changes: v.number(),
});

const entrySchema = v.union([
  v.object({ without: v.string() }),
  v.object({
    id: v.string(),
    parent: v.nullable(v.string()),
    childIds: v.optional(v.array(v.string()), []),
    node: v.custom<Raw>(isRecord),
    kept: v.optional(v.unknown()),
  }),
]);

/** A quote's text that was removed from the plan must not leave with a baseline. */
function withoutRemovedTexts(record: TreeNode | null, root: TreeNode): TreeNode | null {
  if (!record?.documents) return record;
  const { documents, ...rest } = record;
  const held = documents.filter(({ id }) => root.documents?.some((one) => one.id === id));
  return held.length > 0 ? { ...rest, documents: held } : rest;
}

function entryFor(
  change: Change,
  root: TreeNode,
  planWriter: NodeWriter,
): v.InferInput<typeof entrySchema> {
  const [later = null, record] = change.map((one) => withoutRemovedTexts(one, root));
  if (!record) return { without: changedId(change) };
  const { own, kept } = withoutKept(record, later, WORTH_KEEPING);
  const writer = own.project ? new NodeWriter(own.project, VERSION) : planWriter;
  const childIds = own.children.length > 0 ? [...own.children] : undefined;
  const node = { ...writer.write(own), id: undefined };
  return { id: own.id, parent: own.parent, childIds, node, kept };
}

/** An entry a line. It also closes the root. */
export async function writeBaselines(
  file: TextFile,
  links: readonly BaselineLink[],
  { tree, fingerprint }: Plan,
): Promise<void> {
  const writer = new NodeWriter(projectOf(tree), VERSION);
  const root = rootOf(tree);
  const slice = new TimeSlice();
  let before = `"${BASELINES_KEY}":[\n`;
  for (const { baseline, changes } of await runSliced(stepsBack(tree.nodes(), links))) {
    const heading = { baseline, plan: fingerprint.value, changes: changes.length };
    file.write(`${before}${JSON.stringify(heading)}`);
    before = ',\n';
    for (const change of changes) {
      file.write(`,\n${JSON.stringify(entryFor(change, root, writer))}`);
      if (slice.isOver()) await slice.next();
    }
  }
  file.write('\n]}\n');
}

/** Throws where an entry is damaged. */
function* readRecords(
  entries: readonly unknown[],
  later: ReadonlyMap<NodeId, TreeNode>,
  planReader: NodeReader,
): Steps<Map<NodeId, TreeNode | null>> {
  const records = new Map<NodeId, TreeNode | null>();
  yield* eachOf(entries, (written) => {
    const entry = v.parse(entrySchema, written);
    if ('without' in entry) {
      records.set(entry.without, null);
      return;
    }
    const { id, parent, childIds, node, kept } = entry;
    const isRoot = parent === null;
    const reader = isRoot ? new NodeReader(node) : planReader;
    const content = reader.read(node, isRoot ? 0 : 1);
    if (reader.hasRejected) throw new Error('A value is invalid.');
    const place = { id, parent, children: childIds, ...(isRoot && { project: reader.project }) };
    records.set(id, withKept(createNode({ ...content, ...place }), kept, later.get(id)));
  });
  return records;
}

/** Takes `nodes` back to the baseline. `null` where that is damaged. */
async function readStep(
  entries: readonly unknown[],
  nodes: Map<NodeId, TreeNode>,
  { tree, root }: { tree: Tree; root: Raw },
): Promise<BaselineLink['records'] | null> {
  const reading = runSliced(readRecords(entries, nodes, new NodeReader(root)));
  const records = await reading.catch(() => null);
  if (!records) return null;
  const placeOf = (node?: TreeNode | null): unknown => node && [node.parent, node.children];
  const hasMoves = [...records].some(
    ([id, was]) => !sameData(placeOf(was), placeOf(nodes.get(id))),
  );
  await runSliced(layOver(nodes, records));
  return !hasMoves || (await isWholeTree(new Tree(tree.rootId, nodes))) ? records : null;
}

function describeDamage(rest: readonly unknown[]): string {
  const names = rest.flatMap((entry) =>
    v.is(headingSchema, entry) ? [`“${entry.baseline.name}”`] : [],
  );
  const listed = names.length > 0 ? `: ${names.slice(0, 10).join(', ')}` : '';
  return `A baseline in the file is damaged, or no longer fits the plan. It is left out, with any older ones${listed}. The plan itself is whole.`;
}

/** A fault in them adds a warning, and never keeps the plan from opening. */
export async function readBaselines(
  written: unknown,
  plan: Plan & { readonly root: Raw },
  warnings: string[],
): Promise<BaselineLink[]> {
  const list: readonly unknown[] = Array.isArray(written) ? written : [written];
  const nodes = await runSliced(byId(plan.tree.nodes()));
  const links = new Map<string, BaselineLink>();
  let isExact = true;
  for (let at = 0; at < list.length; ) {
    const { success, output: heading } = v.safeParse(headingSchema, list[at]);
    const entries = success ? list.slice(at + 1, at + 1 + heading.changes) : [];
    const isSound =
      success && entries.length === heading.changes && !links.has(heading.baseline.id);
    const records = isSound && (await readStep(entries, nodes, plan));
    if (!records) {
      warnings.push(describeDamage(list.slice(at)));
      break;
    }
    isExact &&= heading.plan === plan.fingerprint.value;
    const name = `${heading.baseline.name}${isExact ? '' : ' (approximate)'}`;
    links.set(heading.baseline.id, { baseline: { ...heading.baseline, name }, records });
    at += 1 + entries.length;
  }
  if (!isExact) {
    warnings.push(
      'Another program has changed the plan in this file. Its baselines may hold those changes too, so they are marked “approximate”.',
    );
  }
  return [...links.values()].reverse();
}

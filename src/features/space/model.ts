import type { Project } from '../../app/project/project';
import type { VisibleRows } from '../../app/project/visible-rows';
import { pause, TimeSlice } from '../../common/pause';
import { runSliced } from '../../common/steps';
import type { TotalLine } from '../../estimate/total';
import type { NodeId, TreeNode } from '../../tree/node';
import { nodeAt, projectOf } from '../../tree/tree';
import { type ConeLayout, layOutCones, type Shape } from './cone-layout';

interface Nodes extends Shape {
  readonly ids: readonly NodeId[];
  readonly indexOf: ReadonlyMap<NodeId, number>;
  /** -1 for the top. */
  readonly parents: Int32Array;
  /** Which of the top's children a node is under. -1 for the top. */
  readonly branches: Int32Array;
  readonly researched: Uint8Array;
  readonly folded: Uint8Array;
  /** A node's cost, or else the number of nodes under it. */
  readonly amounts: Float64Array;
}

/** The visible nodes as plain arrays, in breadth-first order. */
export interface SpaceModel extends Omit<Nodes, 'amounts'>, ConeLayout {
  /** From 0 to 1. */
  readonly sizes: Float32Array;
  /** The currency and unit of the costs that sizes show. Without costs they count nodes. */
  readonly sizedBy: Pick<TotalLine, 'currency' | 'per'> | null;
}

const NODES_PER_CLOCK_CHECK = 512;
const MOST_NODES_IN_ONE_TASK = 20_000;

const isResearched = ({ sources, evidence }: TreeNode): boolean =>
  sources.length > 0 || (evidence !== undefined && Object.keys(evidence).length > 0);

/** Amounts in different currencies cannot be compared, so one stands for the plan. */
function mainUnit(project: Project, top: NodeId): SpaceModel['sizedBy'] {
  const total = project.totalOf(top);
  const oneOff = total.filter((line) => !line.per);
  const { currency } = projectOf(project.tree);
  return oneOff.find((line) => line.currency === currency) ?? oneOff[0] ?? total[0] ?? null;
}

function costOf(project: Project, id: NodeId, unit: Pick<TotalLine, 'currency' | 'per'>): number {
  const line = project
    .totalOf(id)
    .find(({ currency, per }) => currency === unit.currency && per === unit.per);
  return Math.abs(line?.max ?? 0);
}

async function listNodes(
  project: Project,
  rows: VisibleRows,
  unit: SpaceModel['sizedBy'],
  isStale: () => boolean,
): Promise<Nodes | null> {
  const { count, top } = rows;
  const ids = [top];
  const indexOf = new Map<NodeId, number>();
  const parents = new Int32Array(count).fill(-1);
  const branches = new Int32Array(count).fill(-1);
  const firstChild = new Int32Array(count);
  const childCount = new Int32Array(count);
  const researched = new Uint8Array(count);
  const folded = new Uint8Array(count);
  const amounts = new Float64Array(count);
  const foldedIds = project.folded.peek();
  const slice = new TimeSlice();
  for (let index = 0; index < ids.length; index++) {
    if (index % NODES_PER_CLOCK_CHECK === 0 && slice.isOver()) {
      await slice.next();
      if (isStale()) return null;
    }
    const node = nodeAt(project.tree, ids[index] as NodeId);
    indexOf.set(node.id, index);
    researched[index] = Number(isResearched(node));
    if (unit) amounts[index] = costOf(project, node.id, unit);
    if (node.children.length === 0) continue;
    folded[index] = Number(index > 0 && foldedIds.has(node.id));
    if (!unit && folded[index]) amounts[index] = node.children.length;
    firstChild[index] = ids.length;
    for (const child of rows.childrenOf(node.id)) {
      parents[ids.length] = index;
      branches[ids.length] = index === 0 ? ids.length - 1 : (branches[index] as number);
      ids.push(child);
    }
    childCount[index] = ids.length - (firstChild[index] as number);
  }
  return { ids, indexOf, parents, branches, firstChild, childCount, researched, folded, amounts };
}

function addUpNodes(amounts: Float64Array, parents: Int32Array): void {
  for (let node = parents.length - 1; node > 0; node--) {
    const parent = parents[node] as number;
    amounts[parent] = (amounts[parent] as number) + (amounts[node] as number) + 1;
  }
}

/** A size is a radius, so the square root makes the area follow the amount. */
function sizesOf(amounts: Float64Array): Float32Array {
  const largest = amounts.reduce((most, amount) => Math.max(most, amount), 0) || 1;
  return new Float32Array(amounts.map((amount) => Math.sqrt(amount / largest)));
}

/** Works in short slices, and gives `null` if the rows change or `signal` aborts meanwhile. */
export async function buildModel(
  project: Project,
  signal: AbortSignal,
): Promise<SpaceModel | null> {
  const rows = project.rows.peek();
  const isStale = (): boolean => signal.aborted || project.rows.peek() !== rows;
  const sizedBy = mainUnit(project, rows.top);
  const listed = await listNodes(project, rows, sizedBy, isStale);
  if (!listed) return null;
  const isLarge = listed.ids.length > MOST_NODES_IN_ONE_TASK;
  if (isLarge) await pause();
  const { amounts, ...nodes } = listed;
  if (!sizedBy) addUpNodes(amounts, nodes.parents);
  const sizes = sizesOf(amounts);
  if (isLarge) await pause();
  const model = { ...nodes, ...(await runSliced(layOutCones(nodes))), sizes, sizedBy };
  if (isLarge) await pause();
  return isStale() ? null : model;
}

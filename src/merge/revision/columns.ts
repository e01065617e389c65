import { eachOf, type Steps } from '../../common/steps';
import type { ProjectInfo } from '../../tree/node';
import { NodeTable } from '../../tree/node-table';
import { projectOf, Tree } from '../../tree/tree';

interface Sheet {
  readonly tree: Tree;
  readonly columns?: ReadonlySet<string>;
}

/** By the key of a column that the file adds, that of the plan's column with its label and type. */
function knownColumns(
  file: ProjectInfo,
  plan: ProjectInfo,
  used: Set<string>,
): Map<string, string> {
  const free = new Set(plan.columns?.filter(({ key }) => !used.has(key)));
  const keys = new Map<string, string>();
  for (const { key, label, type } of file.columns ?? []) {
    if (plan.columns?.some((column) => column.key === key)) continue;
    const known = [...free].find((column) => column.label === label && column.type === type);
    if (known && free.delete(known)) keys.set(key, known.key);
  }
  return keys;
}

/** A reader gives each column of its own a new key, though the last version made that column. */
export function* inPlanColumns(sheet: Sheet, plan: ProjectInfo): Steps<Sheet> {
  const { tree, columns } = sheet;
  if (!plan.columns?.length) return sheet;
  const used = new Set<string>();
  yield* eachOf(tree.nodes(), ({ fields }) => {
    for (const key in fields) used.add(key);
  });
  const project = projectOf(tree);
  const keys = knownColumns(project, plan, used);
  if (keys.size === 0) return sheet;
  const keyOf = (key: string): string => keys.get(key) ?? key;
  const rekeyed = <Value>(record: Readonly<Record<string, Value>>): Record<string, Value> =>
    Object.fromEntries(Object.entries(record).map(([key, value]) => [keyOf(key), value]));
  const ownColumns = project.columns?.filter(({ key }) => !keys.has(key));
  const nodes = new NodeTable();
  yield* eachOf(tree.nodes(), (node) => {
    nodes.add({
      ...node,
      fields: rekeyed(node.fields),
      ...(node.evidence && { evidence: rekeyed(node.evidence) }),
      ...(node.project && { project: { ...project, columns: ownColumns } }),
    });
  });
  return {
    tree: new Tree(tree.rootId, nodes),
    ...(columns && { columns: new Set([...columns].map(keyOf)) }),
  };
}

import { formatTotal } from '../../tree/format-value';
import { evidenceOf, fieldOf, isMoney, type Money, type TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { patternFor } from '../../tree/patterns';
import { Totals } from '../../tree/totals';
import { DEFAULT_PROJECT, projectOf, type Tree, type TreeReader } from '../../tree/tree';
import { evidenceLines } from '../citations';
import { fieldsInUse } from '../columns';
import { dependencyText } from '../dependency-text';
import { plainValue } from '../json/fields';
import { eachInSlices, wholeOutline } from '../slices';
import type { TableCell } from './csv';
import { ALTERNATIVE_WORDS, HEADERS } from './header';
import { sourceLine } from './source-cells';

type Column = readonly [header: string, cell: (node: TreeNode, depth: number) => TableCell];

function fieldColumns({ key, label }: FieldDefinition, nodes: readonly TreeNode[]): Column[] {
  const money = (node: TreeNode): Money | undefined => [fieldOf(node, key)].find(isMoney);
  const source = (node: TreeNode): TableCell => {
    const evidence = evidenceOf(node, key);
    return evidence && [sourceLine(evidence.source), ...evidenceLines(evidence)].join('\n');
  };
  const companions: Column[] = [
    [`${label} currency`, (node) => money(node)?.currency],
    [`${label} per`, (node) => money(node)?.per],
    [`${label} source`, source],
  ];
  return [[label, (node) => plainValue(fieldOf(node, key) ?? '')], ...inUse(companions, nodes)];
}

function inUse(columns: readonly Column[], nodes: readonly TreeNode[]): Column[] {
  return columns.filter(([, cell]) => nodes.some((node) => cell(node, 0)));
}

function dependencyColumns(nodes: readonly TreeNode[]): Column[] {
  if (!nodes.some((node) => node.dependencies?.length)) return [];
  const numbers = new Map(nodes.map(({ id }, index) => [id, index + 1]));
  const predecessors = ({ dependencies = [] }: TreeNode): string =>
    dependencies
      .filter(({ on }) => numbers.has(on))
      .map((dependency) => dependencyText(String(numbers.get(dependency.on)), dependency))
      .join('; ');
  return [
    [HEADERS.id, ({ id }) => numbers.get(id)],
    [HEADERS.dependencies, predecessors],
  ];
}

function alternativeCell(tree: TreeReader, node: TreeNode): string {
  const isChosen = node.parent !== null && tree.get(node.parent)?.alternatives?.chosen === node.id;
  const words = [
    isChosen && ALTERNATIVE_WORDS.chosen,
    node.alternatives && ALTERNATIVE_WORDS.branch,
  ];
  return words.filter(Boolean).join('; ');
}

/** A header, then a row a node. The project itself is the row of level 0. */
export async function planRows(tree: Tree): Promise<TableCell[][]> {
  const placed = await wholeOutline(tree);
  const nodes = placed.map(({ node }) => node);
  const project = projectOf(tree);
  const totals = new Totals(tree, patternFor(project.pattern).totalField);
  const pattern = project.pattern === DEFAULT_PROJECT.pattern ? '' : project.pattern;
  const fields = fieldsInUse(nodes, project, Object.values(HEADERS));
  const columns: Column[] = [
    [HEADERS.level, (_, depth) => depth],
    [HEADERS.name, (node) => node.name],
    [HEADERS.description, (node) => node.description],
    [HEADERS.notes, (node) => node.notes],
    ...fields.flatMap((field) => fieldColumns(field, nodes)),
    [
      HEADERS.branchTotal,
      (node) => (node.children.length > 0 ? formatTotal(totals.of(node.id)) : ''),
    ],
    ...inUse([[HEADERS.alternatives, (node) => alternativeCell(tree, node)]], nodes),
    ...dependencyColumns(nodes),
    [HEADERS.sources, (node) => node.sources.map(sourceLine).join('\n')],
    ...inUse([[HEADERS.pattern, (node) => (node.parent === null ? pattern : '')]], nodes),
  ];
  const rows: TableCell[][] = [columns.map(([header]) => header)];
  await eachInSlices(placed, ({ node, depth }) => {
    rows.push(columns.map(([, cell]) => cell(node, depth)));
  });
  return rows;
}

import { formatTotal } from '../../estimate/total';
import { Totals } from '../../estimate/totals';
import type { Money } from '../../fields/money';
import { isMoney } from '../../fields/money';
import { FIELD_KINDS, isBlank, plainValue } from '../../fields/values';
import { evidenceOf, fieldOf, type TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { patternFor } from '../../tree/patterns';
import { DEFAULT_PROJECT, projectOf, rootOf, type Tree, type TreeReader } from '../../tree/tree';
import { evidenceLines } from '../citations';
import { fieldsInUse } from '../columns';
import { dependencyText } from '../dependency-text';
import { eachInSlices, wholeOutline } from '../slices';
import type { TableCell } from './csv';
import { ALTERNATIVE_WORDS, HEADERS } from './header';
import { sourceLine } from './source-cells';
import type { ColumnRole, Outline } from './write-xlsx';

type Column = readonly [
  header: string,
  cell: (node: TreeNode, depth: number) => TableCell,
  role?: ColumnRole,
];

/**
 * A currency without an amount, on the project's row, tells the reader that a 0 below is an amount:
 * version 1 wrote unfilled costs so too. Where that row has a value, a 0 is spelled "0 USD" instead.
 */
function valueColumns(
  { key, label, type }: FieldDefinition,
  tree: Tree,
  nodes: readonly TreeNode[],
): Column[] {
  const money = (node: TreeNode): Money | undefined => [fieldOf(node, key)].find(isMoney);
  const root = rootOf(tree);
  const namesCurrency = isBlank(fieldOf(root, key)) && nodes.some(money);
  const currency = (node: TreeNode): TableCell =>
    namesCurrency && node === root ? projectOf(tree).currency : money(node)?.currency;
  const companions: Column[] = [
    [`${label} currency`, currency],
    [`${label} per`, (node) => money(node)?.per],
  ];
  const value = (node: TreeNode): TableCell => {
    const isSpelled = !namesCurrency && money(node)?.amount === 0;
    return isSpelled ? `0 ${currency(node)}` : plainValue(fieldOf(node, key) ?? '');
  };
  return [
    [label, value, FIELD_KINDS[type].rollsUp === 'amounts' ? 'amount' : undefined],
    ...inUse(companions, nodes),
  ];
}

function sourceColumn({ key, label }: FieldDefinition): Column {
  const source = (node: TreeNode): TableCell => {
    const evidence = evidenceOf(node, key);
    return evidence && [sourceLine(evidence.source), ...evidenceLines(evidence)].join('\n');
  };
  return [`${label} source`, source];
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
  const chosen = node.parent === null ? null : tree.get(node.parent)?.alternatives?.chosen;
  const words = [
    chosen && (chosen === node.id ? ALTERNATIVE_WORDS.chosen : ALTERNATIVE_WORDS.passedOver),
    node.alternatives && ALTERNATIVE_WORDS.branch,
  ];
  return words.filter(Boolean).join('; ');
}

/** A header, then a row a node, with the figures before the long texts. The project is level 0. */
export async function planRows(tree: Tree): Promise<{ rows: TableCell[][]; outline: Outline }> {
  const placed = await wholeOutline(tree);
  const nodes = placed.map(({ node }) => node);
  const project = projectOf(tree);
  const totals = new Totals(tree, patternFor(project.pattern).totalField);
  const pattern = project.pattern === DEFAULT_PROJECT.pattern ? '' : project.pattern;
  const fields = fieldsInUse(nodes, project, Object.values(HEADERS));
  const columns: Column[] = [
    [HEADERS.level, (_, depth) => depth],
    [HEADERS.name, (node) => node.name, 'name'],
    [
      HEADERS.branchTotal,
      (node) => (node.children.length > 0 ? formatTotal(totals.of(node.id)) : ''),
      'amount',
    ],
    ...inUse([[HEADERS.alternatives, (node) => alternativeCell(tree, node)]], nodes),
    ...fields.flatMap((field) => valueColumns(field, tree, nodes)),
    ...dependencyColumns(nodes),
    [HEADERS.description, (node) => node.description],
    [HEADERS.notes, (node) => node.notes],
    ...inUse(fields.map(sourceColumn), nodes),
    [HEADERS.sources, (node) => node.sources.map(sourceLine).join('\n')],
    ...inUse([[HEADERS.pattern, (node) => (node.parent === null ? pattern : '')]], nodes),
  ];
  const rows: TableCell[][] = [columns.map(([header]) => header)];
  await eachInSlices(placed, ({ node, depth }) => {
    rows.push(columns.map(([, cell]) => cell(node, depth)));
  });
  const depths = placed.map(({ depth }) => depth);
  return { rows, outline: { roles: columns.map(([, , role]) => role), depths } };
}
